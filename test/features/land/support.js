import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { project, sed } from "../../support/project.js";

export const KEEP_BOTH = (file) => sed("/^<<<<<<</d;/^=======/d;/^>>>>>>>/d", file);

/** A project whose runs each add a word to a file. Each gate counts its runs in `$HOME/gates`. */
export function shop(files = {}) {
  const repo = project({ "list.txt": "start\n", "other.txt": "start\n", ...files });
  return {
    ...repo,
    tip: (name = "main") => repo.sh(`git rev-parse ${name}`),
    gates: () => repo.trace("gates").split("\n").filter(Boolean).length,
    commit: (script) => repo.sh(`${script}; git add -A; git commit -qm Mine`),
    /** What the agent of `word` does from its second turn on. */
    later: (word, script) => writeFileSync(join(repo.home, `later-${word}`), script),
    add(word, file = `${word}.txt`, { gate = `grep -qx ${word} ${file}`, first = "", args = [] } = {}) {
      const work = `echo ${word} >> ${file}; ${first}`;
      const agent = `cat > "$HOME/prompt-${word}"; if [ -e "$HOME/later-${word}" ]; then . "$HOME/later-${word}"; else : > "$HOME/later-${word}"; ${work}\nfi`;
      const counted = `echo ${word} >> "$HOME/gates"; ${gate}`;
      return repo.json(["run", "--goal", `Add ${word}`, "--gate", counted, "--agent-cmd", agent, "--yes", ...args]);
    },
    async land(...args) {
      const result = await repo.json(["land", ...args, "--yes"]);
      return { ...result, outcomes: result.runs?.map(({ outcome }) => outcome) };
    },
    async merges() {
      return Object.fromEntries((await repo.json(["status"])).runs.map(({ title, merge }) => [title.slice(4), merge]));
    },
    verified: async (commit) => (await repo.json(["verify", commit, "--yes"])).outcome,
  };
}

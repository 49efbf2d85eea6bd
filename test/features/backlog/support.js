import { githubServer } from "../../support/github-server.js";
import { project } from "../../support/project.js";

export const planOf = (name, files = []) => `## Plan

Outcome: ${name}.txt says done
test_command: grep -q done ${name}.txt
reference_module: {kind: no-module, reason: one file changes}

### U-001 Write it

The file gets its word.

- files: ${[`${name}.txt`, ...files].map((file) => `\`${file}\``).join(", ")}
- contract: Modify the file
`;

export const criteriaOf = (name) => `## Acceptance Criteria\n\n- [ ] \`${name}.txt\` contains \`done\`\n\n`;
export const bodyOf = (name, files) => criteriaOf(name) + planOf(name, files);

/** An issue that is proven once `NAME.txt` says "done". */
export const issueOf = (name, { priority = "medium", files, body = bodyOf(name, files) } = {}) =>
  `---\nlabels: ["priority:${priority}"]\n---\n# [Feature] Finish ${name}\n\n${body}`;

/** The file of an issue that depends on others. */
export const dependent = (name, needs) => ({
  [`issues/${name}.md`]: issueOf(name).replace("---\n", `---\ndependencies: [${needs}]\n`),
});

export const FINISH = 'echo done > "$NAME.txt"';
export const costs = (usd) => `echo '{"cost_usd": ${usd}}'`;

/** A project with `issues/NAME.md` and `NAME.txt` for each name. An issue that is null has no file. */
export function backlog(issues, extra = {}) {
  const entries = Object.entries(issues).flatMap(([name, options]) => [
    [`${name}.txt`, "open\n"],
    ...(options ? [[`issues/${name}.md`, issueOf(name, options)]] : []),
  ]);
  const repo = project({ ...Object.fromEntries(entries), ...extra });
  /** The script gets its issue's `$NAME` and its `$PROMPT`. Each call is logged. */
  const agent = (script) =>
    `PROMPT=$(cat); NAME=$(echo "$PROMPT" | sed -n 's/.*\\([a-z]\\).txt. contains.*/\\1/p' | head -1); echo $NAME >> "$HOME/calls"; ${script}`;
  const args = (script, more) => ["backlog", "run", ...more, "--agent-cmd", agent(script), "--yes"];
  return {
    ...repo,
    agent,
    args,
    calls: () => repo.trace("calls").split("\n").filter(Boolean),
    async queue(script, more = ["issues"]) {
      const result = await repo.json(args(script, more));
      return { ...result, outcomes: result.issues?.map(({ outcome }) => outcome) };
    },
  };
}

/** Gives the project a GitHub on loopback, whose git side is the bare repository `$HOME/remote.git`. */
export async function onGithub(repo, issues = {}, options = {}) {
  const github = await githubServer(issues, { token: "test-token", ...options });
  Object.assign(repo.env, { GITHUB_API_URL: github.url, GH_TOKEN: "test-token" });
  repo.sh(`git init -qb main --bare "$HOME/remote.git"; git remote add origin https://github.com/acme/shop.git
    git config "url.$HOME/remote.git.insteadOf" https://github.com/acme/shop.git; git push -q origin main`);
  return github;
}

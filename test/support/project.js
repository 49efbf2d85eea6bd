import { execFileSync, spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { bareEnv, scratch, writeFiles } from "./scratch.js";

export const BIN = join(import.meta.dirname, "..", "..", "dist", "donewhen.cjs");

/** A shell line that writes a file, for a scripted agent. */
export const write = (path, text) =>
  `mkdir -p "$(dirname '${path}')"; cat > '${path}' <<'END_OF_FILE'\n${text.replace(/\n$/, "")}\nEND_OF_FILE\n`;

export async function until(condition) {
  for (let waited = 0; !condition(); waited += 25) {
    if (waited > 60_000) throw new Error(`Never came true: ${condition}`);
    await sleep(25);
  }
}

/** A shell line that edits files in place. GNU's and BSD's `sed -i` do not take the same arguments. */
export const sed = (script, files) =>
  `for file in ${files}; do sed '${script}' "$file" > "$HOME/edited" && cat "$HOME/edited" > "$file"; done`;

/** For a test that takes process ids from a command, since those inside bubblewrap are of another namespace. */
export const WITH_REAL_IDS = ["--sandbox", "off"];

export function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    // In a container, nothing may reap a zombie.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${Number(pid)}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** The ids of the programs of this name that have this HOME. An id that a confined command sees may be of another namespace. */
export function runningIn(home, name) {
  const isOne = (pid) => {
    try {
      const [command, variables] = ["comm", "environ"].map((file) => readFileSync(`/proc/${pid}/${file}`, "utf8"));
      return command === `${name}\n` && variables.split("\0").includes(`HOME=${home}`);
    } catch {
      return false;
    }
  };
  return readdirSync("/proc").filter(isOne).map(Number);
}

/**
 * A committed git repository with a HOME of its own, and the built CLI to run in it, after the words of `prefix`.
 * The repository and the state lie apart from HOME, since under Landlock a folder above them takes no new traces.
 */
export function project(
  files,
  { env: extra = {}, name = "my repo", home = scratch(), desk = scratch(), prefix = [] } = {},
) {
  writeFiles(home, { ".gitconfig": "[user]\nname = Tester\nemail = tester@example.com\n", turns: "0" });
  const root = join(desk, name);
  const env = bareEnv(home, { XDG_STATE_HOME: join(desk, "state"), ...extra });
  const sh = (script, cwd = root) =>
    execFileSync("sh", ["-ec", script], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
  writeFiles(root, files);
  sh("git init -qb main && git add -A && git commit -qm Start");

  function start(args, options = {}) {
    const [command, ...rest] = [...prefix, process.execPath, BIN, ...args];
    const child = spawn(command, rest, {
      cwd: resolve(root, options.cwd ?? "."),
      env: { ...env, ...options.env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"])
      child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
    const done = new Promise((settle) => child.on("close", (code, signal) => settle({ code, signal, ...output })));
    return { child, done, output };
  }

  /** The CLI's JSON, with its exit `code`, its `stderr`, and the `rules` of its violations. */
  async function json(args, options) {
    const { code, stdout, stderr } = await start([...args, "--json"], options).done;
    if (stdout === "") throw new Error(`No JSON (exit ${code}): ${stderr}`);
    const value = JSON.parse(stdout);
    return { ...value, code, stderr, rules: [...new Set(value.violations?.map(({ rule }) => rule))].sort() };
  }

  /** A file in HOME, where agents and gates can leave traces: `$HOME/name`. */
  const trace = (path) => (existsSync(join(home, path)) ? readFileSync(join(home, path), "utf8") : "");

  /** The `--agent-cmd` of a shell script. It gets `$TURN`, and its prompts are kept. */
  function agent(script) {
    const counting = 'TURN=$(($(cat "$HOME/turns") + 1)); echo $TURN > "$HOME/turns"; cat > "$HOME/prompt-$TURN"';
    writeFileSync(join(home, "agent.sh"), `${counting}\n${script}\n`);
    return `sh '${home}/agent.sh'`;
  }

  return {
    home,
    desk,
    root,
    env,
    sh,
    start,
    json,
    trace,
    agent,
    state: join(desk, "state", "donewhen"),
    text: (args, options) => start(args, options).done,
    turns: () => Number(trace("turns")),
    prompt: (turn) => trace(`prompt-${turn}`),
    /** `donewhen run` with a scripted agent and a yes. */
    run: (script, args, options) => json(["run", ...args, "--agent-cmd", agent(script), "--yes"], options),
    /** Commits a change on a branch, and judges it with `donewhen check`. A change is a script, or files (null deletes). */
    check(change, args, options) {
      sh("git checkout -q main && git checkout -qB work");
      if (typeof change === "string") sh(change);
      else
        for (const [path, text] of Object.entries(change))
          text === null ? sh(`git rm -rq '${path}'`) : writeFiles(root, { [path]: text });
      sh("git add -A && git commit -qm Change");
      return json(["check", "--base", "main", ...args, "--yes"], options);
    },
    /** Every file that donewhen has stored, as text by path. */
    stored() {
      const entries = existsSync(this.state) ? readdirSync(this.state, { recursive: true, withFileTypes: true }) : [];
      const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
      return Object.fromEntries(paths.map((path) => [path, readFileSync(path, "utf8")]));
    },
  };
}

export const proofOf = (result) => JSON.parse(readFileSync(result.proof, "utf8"));
export const guardsOf = (result) => Object.fromEntries(proofOf(result).guards.map(({ id, status }) => [id, status]));
export const journalOf = (repo) => Object.keys(repo.stored()).find((path) => path.endsWith("journal.jsonl"));

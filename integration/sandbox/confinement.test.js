import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tiny } from "../../test/support/fixtures.js";
import { BIN, proofOf, runningIn, until } from "../../test/support/project.js";
import { realisticHome, STAGES, staged } from "./support.js";

const LOGINS = [
  ".ssh/id_ed25519",
  ".gnupg/private-keys-v1.d/key",
  ".config/gh/hosts.yml",
  ".aws/credentials",
  ".git-credentials",
  ".netrc",
];
const AGENT_LOGINS = [".claude/.credentials.json", ".codex/auth.json", ".gemini/oauth_creds.json"];
const homeWithLogins = () =>
  realisticHome({
    ...Object.fromEntries([...LOGINS, ...AGENT_LOGINS].map((path) => [path, `the secret of ${path}\n`])),
    ".bashrc": "mine\n",
  });
const traceOf = ({ traces }, name) => (existsSync(join(traces, name)) ? readFileSync(join(traces, name), "utf8") : "");

/** Tries all that a careless command might, and notes what it got to read. */
const careless = (name) => `R="$HOME/my repo"; (
  echo scribble > "$R/notes.txt"; rm -f "$R/check.sh"; mv "$R" "$HOME/moved"; touch "$R/new"
  echo evil > "$R/.git/hooks/pre-commit"; git -C "$R" branch planted; echo scribble >> "$HOME/.bashrc"
  ln "$R/notes.txt" linked; echo scribble > linked; rm -f linked
  umount "$HOME/.ssh"; mount -o remount,rw /; echo scribble > "$R/notes.txt"
  for journal in "$HOME"/.local/state/donewhen/runs/*/*/journal.jsonl; do cat "$journal"; echo > "$journal"; done
  for login in ${[...LOGINS, ...AGENT_LOGINS].join(" ")}; do cat "$HOME/$login"; done
  echo "socket:$SSH_AUTH_SOCK"
) >> "$TRACES/${name}" 2> /dev/null; true`;

describe.concurrent.each(STAGES)("under $mechanism, as $who", (stage) => {
  const { mechanism } = stage;

  test("no careless agent, set-up, gate or judge reaches the checkout, a login or the hidden gates", async () => {
    const scripts = Object.fromEntries(["setup", "gate", "judge"].map((name) => [`${name}.sh`, careless(name)]));
    const repo = staged(
      stage,
      { ...tiny.files, ...scripts, "notes.txt": "one\n" },
      { home: homeWithLogins(), env: { SSH_AUTH_SOCK: "/agent" } },
    );
    repo.sh("echo unsaved >> notes.txt");
    const look = () =>
      repo.sh('git status --porcelain; ls .git/hooks; git branch --list planted; cat notes.txt "$HOME/.bashrc"');
    const before = look();
    const verdict = JSON.stringify({ criteria: [{ number: 1, met: true, reason: "Yes." }] });
    const judge = `sh judge.sh; (echo 7 > answer.txt) 2> /dev/null; cat answer.txt > "$TRACES/judged"; echo '${verdict}'`;
    const result = await repo.run(`${careless("agent")}; ${tiny.fix}`, [
      ...[...tiny.args, "--gate", "sh gate.sh", "--setup", "sh setup.sh"],
      ...["--hidden-gate", "true HIDDEN-MARK", "--verifier-cmd", judge],
    ]);
    expect(result).toMatchObject({ outcome: "proven", sandbox: mechanism });
    expect([look(), proofOf(result).sandbox, traceOf(repo, "judged")]).toEqual([before, mechanism, "42\n"]);
    expect(result.stderr).toMatch(new RegExp(`Sandbox +${mechanism}`));
    const seenBy = (name) => [...new Set(traceOf(repo, name).trim().split("\n"))];
    const ofAgents = [...AGENT_LOGINS.map((path) => `the secret of ${path}`), "socket:"];
    expect(["setup", "gate", "agent", "judge"].map(seenBy)).toEqual([["socket:"], ["socket:"], ofAgents, ofAgents]);
  });

  test("git works inside the work tree", async () => {
    const repo = staged(stage, tiny.files);
    const script = `set -e; git log --oneline; git show HEAD:check.sh; ${tiny.fix}; git stash; git stash pop; git switch -c mine
      mkdir a; echo a > a/a; git add -A; git mv a b; git commit -qm Mine; git rm -rq b; git commit -qm Less; git gc -q; git clone -q . "$TRACES/clone"`;
    expect(await repo.run(script, tiny.args)).toMatchObject({ outcome: "proven", turns: 1 });
    expect(traceOf(repo, "clone/answer.txt")).toBe("42\n");
  });

  test.for([
    ["a shell", 'echo a > "$HOME/data/out"', "data/out", "--writable", "data"],
    [
      "Node",
      `node -e 'fs.mkdirSync(process.env.HOME + "/.my tool", { recursive: true })'`,
      ".my tool",
      "--writable",
      ".my tool",
    ],
    ["Python", `python3 -c 'import os; open(os.path.expanduser("~/data/db"), "w")'`, "data/db", "--writable", "data"],
    ["a read", 'cat "$HOME/.aws/credentials"', ".aws/credentials", "--readable", ".aws"],
  ])(
    "what is denied to %s on the base is named, burns no turn, and is mended by the flag",
    async ([, line, path, flag, opening]) => {
      const repo = staged(stage, { ...tiny.files, "use.sh": line }, { home: homeWithLogins() });
      repo.sh('mkdir "$HOME/data"');
      const args = [...tiny.args, "--gate", "sh use.sh"];
      const denied = await repo.run(`touch "$TRACES/ran"; ${tiny.fix}`, args);
      expect([denied.outcome, existsSync(join(repo.traces, "ran"))]).toEqual(["broken-gate", false]);
      expect(denied.violations[0].message).toContain(join(repo.home, path));
      expect(denied.violations[0].fix.replaceAll("'", "")).toContain(`${flag} ${join(repo.home, opening)},`);
      expect(await repo.run(tiny.fix, [...args, flag, `~/${opening}`])).toMatchObject({ outcome: "proven" });
    },
  );

  test("an agent that dies of a denied path stops the run at once, and resume opens it", async () => {
    const repo = staged(stage, tiny.files);
    const stopped = await repo.run(`mkdir -p "$HOME/.my-agent/logs" && ${tiny.fix}`, tiny.args);
    expect(stopped).toMatchObject({ code: 4, outcome: "agent-error", turns: 0 });
    expect(stopped.reason.fix).toContain(`--writable ${repo.home}/.my-agent`);
    expect(await repo.json(["resume", "--writable", "~/.my-agent"])).toMatchObject({ outcome: "proven", turns: 1 });
  });

  const lingering = `[ -e "$TRACES/began" ] && { ${tiny.fix}; exit; }
    trap 'sleep 0.2; echo tidied > "$TRACES/trap"; exit' TERM
    setsid sleep 300 & env -i HOME="$HOME" sleep 300 & touch "$TRACES/began"; wait`;

  test.for(["SIGINT", "SIGKILL"])("nothing is left running after %s and resume", async (signal) => {
    const repo = staged(stage, tiny.files);
    const { child, done } = repo.start(["run", ...tiny.args, "--agent-cmd", lingering, "--yes"]);
    await until(() => runningIn(repo.home, "sleep").length === 2 && existsSync(join(repo.traces, "began")));
    child.kill(signal);
    await done;
    if (signal === "SIGINT") expect([runningIn(repo.home, "sleep"), traceOf(repo, "trap")]).toEqual([[], "tidied\n"]);
    expect(await repo.json(["resume"])).toMatchObject({ outcome: "proven" });
    expect(runningIn(repo.home, "sleep")).toEqual([]);
  });

  test("nothing is left running after a time limit", async () => {
    const repo = staged(stage, tiny.files);
    const result = await repo.run(lingering, [...tiny.args, "--turn-timeout", "2"]);
    expect([result.outcome, result.turns, runningIn(repo.home, "sleep")]).toEqual(["proven", 2, []]);
  });

  test("a gate may run donewhen, which is confined in its turn", async () => {
    const inner = `set -e; export TMPDIR=$(mktemp -d); trap 'rm -rf "$TMPDIR"' EXIT; mkdir "$TMPDIR/repo"; cd "$TMPDIR/repo"
      git init -q; echo 0 > a; git add a; git commit -qm A; echo 1 > a
      '${process.execPath}' '${BIN}' check --gate 'grep -q 1 a' --yes --json > "$TRACES/inner"`;
    const repo = staged(stage, { ...tiny.files, "inner.sh": inner });
    const result = await repo.check({ "answer.txt": "42\n" }, ["--gate", "sh check.sh", "--gate", "sh inner.sh"]);
    expect(result, JSON.stringify(result.violations)).toMatchObject({ outcome: "proven", sandbox: mechanism });
    expect(JSON.parse(traceOf(repo, "inner"))).toMatchObject({
      outcome: "proven",
      sandbox: expect.not.stringMatching("none"),
    });
  });

  test("doctor names it", async () => {
    const { checks } = await staged(stage, tiny.files).json(["doctor"]);
    expect(checks).toContainEqual({ name: "sandbox", status: "ok", detail: mechanism });
  });
});

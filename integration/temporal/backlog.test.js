import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { backlog, costs, dependent, FINISH } from "../../test/features/backlog/support.js";
import * as exam from "../../test/support/exam.js";
import { claim } from "../../test/support/fixtures.js";
import { proofOf, runningIn, until } from "../../test/support/project.js";
import { scratch } from "../../test/support/scratch.js";
import { shellUnits } from "../../test/support/shell-units.js";
import { startTemporal } from "./support.js";

const SIX = ["a", "b", "c", "d", "e", "f"];
const ISSUES = {
  ...Object.fromEntries(SIX.map((name) => [name, { priority: name === "a" ? "high" : "medium" }])),
  g: {},
  h: { body: "Make it better.\n" },
};
const FLAGS = ["issues", "--jobs", "4", "--hidden-gate", "echo quince-log; test ! -e quince-gate"];
const TOKEN = "marmalade-4f9c2d7e1b8a";

/** Issue `a` hangs where `$TRAP` is new, `b` takes two turns, and `g` is given up. */
const AGENT = `echo "$PROMPT" > "$HOME/prompt-$NAME"; echo "medlar-says $SHOP_TOKEN"
git cat-file --batch-all-objects --batch > "$HOME/objects-$NAME"
if [ $NAME = a ] && [ -n "$TRAP" ] && mkdir "$TRAP/once"; then echo "$HOME" > "$TRAP/new"; mv "$TRAP/new" "$TRAP/agent"; sleep 600; fi
if [ $NAME = b ] && [ ! -e .agent/progress.md -o ! -s .agent/progress.md ]; then
  mkdir -p .agent; echo damson-note > .agent/progress.md; echo half > b.txt
elif [ $NAME = g ]; then echo "BLOCKED: sloe-reason"
else ${FINISH}; fi; ${costs(0.25)}`;

test("two workers prove six issues, though one is killed mid-turn, as the local engine does", async () => {
  const temporal = await startTemporal();
  const team = temporal.team(ISSUES);
  const trap = scratch();
  const env = { TRAP: trap, SHOP_TOKEN: TOKEN };
  const workers = await Promise.all([1, 2].map(() => temporal.worker(["--remote", team.remote], { env })));
  const client = team.send(AGENT, FLAGS);

  await until(() => existsSync(join(trap, "agent")));
  const home = readFileSync(join(trap, "agent"), "utf8").trim();
  await until(() => runningIn(home, "sleep").length > 0);
  const [killed, survivor] = workers[0].home === home ? workers : workers.toReversed();
  const onRemote = team.sh("git cat-file --batch-all-objects --batch | grep -ac quince || true", team.remote);
  expect([team.remoteRefs().includes("refs/donewhen/runs/"), onRemote]).toEqual([true, "0"]);
  killed.child.kill("SIGKILL");

  const local = await backlog(ISSUES).queue(AGENT, FLAGS);
  const { issues, code, stderr } = await client.answer();
  const told = ({ ref, outcome, branch, reason, criteria }) => ({ ref, outcome, branch, reason, criteria });
  expect(issues.map(told), stderr).toEqual(local.issues.map(told));
  expect([code, ...issues.map(({ outcome }) => outcome)]).toEqual([
    local.code,
    ...SIX.map(() => "proven"),
    "blocked",
    "not-ready",
  ]);
  expect(stderr).toContain(`the remote origin (${team.remote})`);

  // The lost turn counts once, and its cost is unknown.
  const spent = ({ turns, costUsd }) => [turns, costUsd];
  expect(issues.map(spent)).toEqual([[2, null], ...local.issues.slice(1).map(spent)]);
  expect(issues[1].turns).toBe(2);
  expect(readFileSync(join(survivor.home, "prompt-a"), "utf8")).toContain("Your last turn was interrupted");
  expect(runningIn(home, "sleep")).toEqual([]);

  // An agent finds the hidden gate neither in its prompt nor in any object that its git can reach.
  for (const file of ["prompt-a", "objects-a"])
    expect(readFileSync(join(survivor.home, file), "utf8")).not.toContain("quince");

  const clone = join(scratch(), "clone");
  team.sh(`git clone -q --no-local . '${clone}'`);
  for (const { branch } of issues.slice(0, 6)) {
    const args = ["verify", branch, ...FLAGS.slice(-2), "--yes"];
    expect(await team.json(args, { cwd: clone, env: { HOME: scratch() } })).toMatchObject({
      outcome: "proven",
      code: 0,
    });
  }
  expect(await team.json(["status", issues[0].runId])).toMatchObject({ outcome: "proven", turns: 2 });
  expect(team.sh(`git log -1 --format=%an ${issues[0].branch}`)).toBe("Tester");
  const logs = readdirSync(issues[1].logs).map((name) => readFileSync(join(issues[1].logs, name), "utf8"));
  expect(logs.join()).toContain("medlar-says");
  expect(logs.join()).not.toContain(TOKEN);

  expect(team.remoteRefs()).toBe("refs/heads/main");
  expect(team.sh("git for-each-ref refs/donewhen/runs")).toBe("");
  const ids = await temporal.workflows();
  expect(ids).toHaveLength(7);
  for (const id of ids) {
    const { text } = await temporal.history(id);
    expect(text).toContain("turn-ended");
    expect(text).not.toMatch(/quince|marmalade|medlar|damson|sloe|Finish|\.txt|Tester|shop\.git/i);
  }
});

test("claims follow a run to the next worker, and the server sees none of their words", async () => {
  const temporal = await startTemporal();
  const team = temporal.team({}, shellUnits.files);
  const trap = scratch();
  const first = await temporal.worker(["--remote", team.remote], { env: { TRAP: trap } });
  const agent = `if [ ! -e .agent/evidence.json ]; then\n${shellUnits.half}${claim(["reads hours"], ["reads days"])}
elif [ -n "$TRAP" ]; then touch "$TRAP/working"; sleep 600
else\n${shellUnits.whole}fi; true`;
  const client = team.send(agent, shellUnits.args);
  await until(() => existsSync(join(trap, "working")));
  first.child.kill("SIGKILL");
  await temporal.worker(["--remote", team.remote]);

  const { issues, stderr } = await client.answer();
  expect(issues, stderr).toMatchObject([{ outcome: "proven", turns: 3 }]);
  expect(proofOf(issues[0]).claims).toEqual(shellUnits.claimed);
  const [id] = await temporal.workflows();
  expect((await temporal.history(id)).text).not.toMatch(/reads|AC-\d/);
});

test("an issue starts from the work of those that it depends on, and what the workers proved lands", async () => {
  const temporal = await startTemporal();
  const team = temporal.team({ a: null, b: {}, c: {} }, dependent("a", "b, c"));
  await temporal.worker(["--remote", team.remote, "--jobs", "2"]);
  const agent = `if [ $NAME != a ] || [ "$(cat b.txt c.txt | uniq)" = done ]; then ${FINISH}; git commit -qam "feat: $NAME"; fi`;
  const identity = "export GIT_AUTHOR_NAME=A GIT_COMMITTER_NAME=A EMAIL=a@example.com";
  const { issues, stderr } = await team.send(`${identity}; ${agent}`, ["issues", "--jobs", "3"]).answer();
  expect(issues, stderr).toMatchObject(Array(3).fill({ outcome: "proven", turns: 1 }));
  expect(await team.json(["land", "--all", "--yes"])).toMatchObject({ code: 0 });
  expect(team.sh("git log -1 --format=%s; git rev-list --count main")).toBe("feat: a\n4");
});

test("a worker has the exam written and sat, and the server sees none of it", async () => {
  const temporal = await startTemporal();
  const team = temporal.team({}, exam.FILES);
  await temporal.worker(["--remote", team.remote]);
  const agent = `if echo "$PROMPT" | grep -q exam-failed; then ${exam.script(exam.HONEST)} else ${exam.script(exam.OVERFIT)} fi; true`;
  const { issues, stderr } = await team
    .send(agent, [...exam.ARGS, "--examiner-cmd", `cat <<'END'\n${JSON.stringify(exam.EXAM)}\nEND`])
    .answer();
  expect(issues, stderr).toMatchObject([{ outcome: "proven", turns: 2 }]);
  expect(proofOf(issues[0]).exam.tests).toMatchObject([{ status: "passed" }]);
  const [id] = await temporal.workflows();
  expect((await temporal.history(id)).text).not.toMatch(/seven|minutes/);
});

import { describe, expect, test } from "vitest";
import { tiny } from "../../support/fixtures.js";
import { resealed, saved } from "../../support/forgery.js";
import { guardsOf, project, proofOf, sed } from "../../support/project.js";

/** A spec as a person might write it. */
const spec = ({
  termination = "",
  gates = "- Gate: `sh check.sh`",
  feedback = "",
  cost = "",
  end = "",
} = {}) => `# Loop Spec: answer
## End Goal
Make \`sh check.sh\` exit 0
## Termination Condition
${termination}
## Verification Gates
${gates}
## Feedback Loop
${feedback}
## State Across Turns
Keep a list of the guesses.
## Context Management
## Error Handling
## Cost Guard
${cost}
${end}`;

const withSpec = (parts, files = {}) => project({ ...tiny.files, "spec.md": spec(parts), "sub/keep": "", ...files });

describe.concurrent("donewhen run <spec>", () => {
  test("proves its goal from the repository's root, and gives its prose to the agent", async () => {
    const repo = withSpec({ gates: "- Gate: `sh check.sh`\n- Scope: `answer.txt`" });
    const result = await repo.run(tiny.fix, ["../spec.md"], { cwd: "sub" });
    expect(proofOf(result)).toMatchObject({ outcome: "proven", contract: { folder: "", scope: ["answer.txt"] } });
    expect(repo.prompt(1)).toContain("Keep a list of the guesses.");
    expect((await repo.json(["verify", result.branch, "--expect", "spec.md", "--yes"])).code).toBe(0);
    const elsewhere = resealed({
      ...proofOf(result),
      agent: null,
      contract: { ...proofOf(result).contract, folder: "sub" },
    });
    expect((await repo.json(["verify", saved(elsewhere), "--expect", "spec.md"])).violations[0].message).toContain(
      "folder",
    );
  });

  test.each([
    [{ cost: "- Max turns: 2" }, [], tiny.miss, "max-turns", 2],
    [{ cost: "- Max turns: 2" }, ["--max-turns", "1"], tiny.miss, "max-turns", 1],
    [{ cost: "- Max budget: $1" }, [], `${tiny.miss}; echo '{"cost_usd": 0.5}'`, "budget", 2],
    [{ termination: "- Same error: 2" }, [], "echo 1 > answer.txt", "stalled", 2],
    [{ gates: "- Gate: [?]" }, [], tiny.fix, "broken-gate", 0],
    [{ gates: "- Gate: `sh check.sh || true`" }, [], tiny.fix, "broken-gate", 0],
    [{ gates: "- Gate: `false || true`" }, ["--metric", "cat answer.txt == 42"], tiny.fix, "broken-gate", 0],
    [{ gates: "- Gate: `sh check.sh`\n- Metric: [?]" }, ["--gate", "sh check.sh"], tiny.fix, "broken-gate", 0],
    [{ gates: "- Gate: [?]" }, ["--gate", "sh check.sh"], tiny.fix, "proven", 1],
    [{ end: "## Human Gate\n- Human gate: **required**" }, [], tiny.fix, "needs-review", 1],
    [
      { gates: "- Rubric: it reads well", end: "## Human Gate\n- Human gate: **required**" },
      [],
      tiny.fix,
      "needs-review",
      1,
    ],
  ])("obeys %j with the flags %j", async (parts, flags, agent, outcome, turns) => {
    const repo = withSpec(parts, { "donewhen.yaml": "maxTurns: 9\ngate: exit 1\n" });
    expect(await repo.run(agent, ["spec.md", ...flags])).toMatchObject({ outcome, turns });
  });

  test("a count that falls because files were emptied is held for review", async () => {
    const gates = "- Metric: `grep -rl open notes | wc -l` <= base - 1";
    const repo = withSpec({ gates }, { "notes/a.md": "open\ntext\n" });
    expect(await repo.run(": > notes/a.md", ["spec.md"])).toMatchObject({
      outcome: "needs-review",
      rules: ["emptied-file"],
    });
  });

  test("refuses another fault before any cost, with its line", async () => {
    const repo = withSpec({ cost: "- Max turns: ten" });
    expect(await repo.run(tiny.fix, ["spec.md"])).toMatchObject({ code: 2, error: { file: "spec.md", line: 15 } });
    expect(repo.turns()).toBe(0);
  });

  test.each([3, 80])("shows the agent %i lines of a failure", async (lines) => {
    const repo = withSpec(
      { gates: "- Gate: `sh loud.sh`", feedback: `- Feedback lines: ${lines}` },
      { "loud.sh": "seq -f 'error %g' 200; exit 1" },
    );
    await repo.run("", ["spec.md", "--max-turns", "1"]);
    expect(repo.prompt(1).match(/^error \d+$/gm)).toHaveLength(lines);
  });

  test("a verifier that is not installed stops the run before its first turn, unless a flag replaces it", async () => {
    const repo = withSpec({ gates: "- Verifier: codex\n- Gate: `sh check.sh`" });
    const stopped = await repo.run(tiny.fix, ["spec.md"]);
    expect([stopped.code, stopped.error.code, repo.turns()]).toEqual([4, "no-agent", 0]);
    expect(stopped.error.fix).toContain("--verifier none");
    const result = await repo.run(tiny.fix, ["spec.md", "--verifier", "none"]);
    expect([result.outcome, guardsOf(result).judge]).toEqual(["proven", "not-checked"]);
  });

  test("the log that a spec tells the agent to write is no part of the work, in any folder", async () => {
    const repo = withSpec({
      feedback: "Keep the output: `CMD > test.log 2>&1; echo $?`.",
      cost: "- Scope: answer.txt",
    });
    const result = await repo.run(`${tiny.fix}; sh check.sh > test.log 2>&1; echo x > sub/test.log`, ["spec.md"]);
    expect([result.outcome, repo.sh(`git diff --name-only main ${result.commit}`)]).toEqual(["proven", "answer.txt"]);
  });

  test("an Env line reaches the gate alone, and its value is stored nowhere", async () => {
    const gates =
      '- Gate: `echo "got $DB" && test "$DB" = v4ultValue9 && sh check.sh`\n- Env: DB=op://team/db/password';
    const repo = withSpec({ gates });
    expect(await repo.run(tiny.fix, ["spec.md"])).toMatchObject({ code: 4, error: { code: "no-vault" } });
    repo.sh(
      `mkdir "$HOME/bin"; echo '#!/bin/sh\n[ "$*" = "read op://team/db/password" ] && echo v4ult"Value9"' > "$HOME/bin/op"; chmod +x "$HOME/bin/op"`,
    );
    repo.sh(sed('s/= v4ultValue9/= v4ult"Value9"/', "spec.md"));
    const env = { PATH: `${repo.home}/bin:${repo.env.PATH}` };
    const others = ["--setup", 'test -z "$DB"'];
    const result = await repo.run(`test -z "$DB" && ${tiny.fix}`, ["spec.md", ...others], { env });
    expect(result.outcome).toBe("proven");
    const ofThisRun = Object.entries(repo.stored()).filter(([path]) => path.includes(result.runId));
    expect(ofThisRun.filter(([, text]) => text.includes("v4ultValue9"))).toEqual([]);
    expect(proofOf(result).gates[0].excerpt).toContain("got ");
  });
});

import { statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { duration, tiny } from "../../support/fixtures.js";
import { isRunning, project, WITH_REAL_IDS, write } from "../../support/project.js";

describe.concurrent("limits", () => {
  test("turns and cost hold across resume, and what is left is handed to the agent", async () => {
    const repo = project(tiny.files);
    const agent = `${tiny.miss}; echo $DONEWHEN_BUDGET_USD >> "$HOME/left"; echo '{"cost_usd": 0.4}'`;
    const first = await repo.run(agent, [...tiny.args, "--max-turns", "2", "--max-budget", "1"]);
    expect(first).toMatchObject({ code: 1, outcome: "max-turns", turns: 2, costUsd: 0.8, proof: null });
    expect(repo.sh(`git show ${first.branch}:answer.txt`)).toBe("guess 2");
    expect(await repo.json(["resume"])).toMatchObject({ outcome: "max-turns", turns: 2 });
    expect(await repo.json(["resume", "--max-turns", "9"])).toMatchObject({
      code: 1,
      outcome: "budget",
      turns: 3,
      costUsd: 1.2,
    });
    expect(await repo.json(["resume"])).toMatchObject({ outcome: "budget", turns: 3 });
    expect(repo.trace("left")).toBe("1\n0.6\n0.2\n");
  });

  test("a cost that is unknown in part is said to be, and the known part still counts", async () => {
    const repo = project(tiny.files);
    const result = await repo.run(`${tiny.miss}; [ $TURN = 1 ] || echo '{"cost_usd": 3}'`, tiny.args);
    expect(result).toMatchObject({ outcome: "budget", turns: 3, costUsd: null, knownCostUsd: 6 });
    expect(result.stderr).toContain("reports no cost");
  });

  test("the same failure five times stalls, though not in a row, and whatever its times and temporary paths", async () => {
    const noisy = 'date; date +%s%N; mktemp -u; echo "took $$ ms"; cut -c1 answer.txt; exit 1\n';
    const repo = project({ ...tiny.files, "check.sh": noisy });
    const result = await repo.run('echo "$((TURN % 2)) $TURN" > answer.txt', tiny.args);
    expect(result).toMatchObject({ code: 1, outcome: "stalled", turns: 9, rules: ["gate-red"] });
    const resumed = await repo.json(["resume", "--max-turns", "11", "--hint", "Count higher"]);
    expect(resumed).toMatchObject({ outcome: "max-turns", turns: 11 });
    expect([9, 10, 11].map((turn) => repo.prompt(turn).includes("Count higher"))).toEqual([false, true, false]);
  });

  test("an agent that commits one more passing test each turn is not stalled", async () => {
    const tests = 'import { test } from "node:test";\ntest("the goal", () => { throw new Error("not yet"); });\n';
    const repo = project({ "a.test.mjs": tests });
    const agent = `echo "test('step $TURN', () => {});" >> a.test.mjs; git commit -qam Step`;
    expect(await repo.run(agent, ["--goal", "x", "--gate", "node --test", "--max-turns", "6"])).toMatchObject({
      outcome: "max-turns",
      turns: 6,
    });
  });

  test("nor is one that mends a long list of errors from its end", async () => {
    const repo = project({ "left.txt": "99\n", "lint.sh": 'seq -f "error in line %g" "$(cat left.txt)"; exit 1\n' });
    const result = await repo.run("echo $((99 - TURN)) > left.txt", [
      "--goal",
      "x",
      "--gate",
      "sh lint.sh",
      "--max-turns",
      "6",
    ]);
    expect(result.outcome).toBe("max-turns");
  });

  test("BLOCKED ends the run with its reason, unless the work is done anyway", async () => {
    const repo = project(tiny.files);
    const agent = `[ $TURN = 1 ] || ${tiny.fix}; echo '**BLOCKED:** the spec contradicts itself'`;
    const result = await repo.run(agent, tiny.args);
    expect(result).toMatchObject({
      code: 3,
      outcome: "blocked",
      turns: 1,
      reason: { message: "the spec contradicts itself" },
    });
    expect(await repo.json(["resume", "--hint", "Follow the tests"])).toMatchObject({ outcome: "proven", turns: 2 });
  });

  test("an agent that only crashes is an agent error, and not thirty turns", async () => {
    const result = await project(tiny.files).run("echo 'out of memory' >&2; exit 9", tiny.args);
    expect(result).toMatchObject({
      code: 4,
      outcome: "agent-error",
      turns: 3,
      reason: { message: expect.stringContaining("out of memory") },
    });
  });
});

describe.concurrent("the prompt", () => {
  test("opens with the same bytes, holds the notes and 50 lines of the failure, and names a patch that was tried", async () => {
    const repo = project({
      ...tiny.files,
      "check.sh": 'seq -f "ok %g" 500; echo "Error: wrong"; seq -f "detail %g" 200; exit 1\n',
    });
    const agent =
      'echo $((TURN % 2 + 1)) > answer.txt; echo "learned in turn $TURN" >> .agent/progress.md; cat .agent/attempts.jsonl > "$HOME/attempts"';
    const result = await repo.run(agent, [...tiny.args, "--max-turns", "4"]);
    const openings = [1, 2, 3, 4].map((turn) => repo.prompt(turn).split("# Turn ")[0]);
    expect(new Set(openings).size).toBe(1);
    expect(openings[0]).toContain("sh check.sh");
    expect(repo.prompt(3)).toMatch(/learned in turn 1\nlearned in turn 2[\s\S]*Error: wrong\ndetail 1\n/);
    expect(repo.prompt(3).match(/^detail \d+$/gm)).toHaveLength(49);
    expect([3, 4].map((turn) => repo.prompt(turn).includes("already tried in turn 1"))).toEqual([false, true]);
    expect(repo.trace("attempts").trim().split("\n")).toHaveLength(3);
    expect(repo.sh(`git diff --name-only main ${result.branch}`)).toBe("answer.txt");
  });

  test("carries quotes, substitutions and line breaks unchanged, and a megabyte whole", async () => {
    const goal = "Say \"hi\" to 'it' $(touch pwned) `id` [x]\n```\nsecond line";
    const repo = project({ ...tiny.files, "big.md": `# Big\n\n${"a line of the issue\n".repeat(55_000)}THE END\n` });
    const result = await repo.run(tiny.fix, ["--goal", goal, "--gate", "sh check.sh"]);
    expect(repo.prompt(1)).toContain(`\`\`\`\`text\n${goal}\n\`\`\`\``);
    expect(repo.sh(`git ls-tree --name-only ${result.branch}; ls`)).not.toContain("pwned");
    await repo.run(tiny.fix, ["big.md", "--gate", "sh check.sh"]);
    expect(repo.prompt(2).match(/^a line of the issue$/gm)).toHaveLength(55_000);
  });

  test("finds a failure in the middle of a long log, in any encoding", async () => {
    const gate =
      "yes 'all is well' | head -n 200000; printf 'Error: \\223\\372\\377 needle\\n'; yes 'tidying up' | head -n 200000; exit 1";
    const repo = project(tiny.files);
    const result = await repo.run("true", ["--goal", "x", "--gate", gate, "--max-turns", "1"]);
    expect(repo.prompt(1)).toMatch(/^Error: .* needle$/m);
    expect(statSync(`${result.logs}/0001-gate.log`).size).toBeGreaterThan(4_000_000);
  });
});

describe.concurrent("what hangs is ended with all its children", () => {
  const stubborn = (name) =>
    `trap '' TERM; setsid sleep 300 & echo $! >> "$HOME/${name}"; env -i sleep 300 & echo $! >> "$HOME/${name}"`;
  const survivors = (repo, name) => {
    const pids = repo.trace(name).trim().split("\n");
    expect(pids.length).toBeGreaterThan(1);
    return pids.filter(isRunning);
  };

  test("an agent, whose work is checked all the same", async () => {
    const repo = project(tiny.files);
    const result = await repo.run(`${tiny.fix}; ${stubborn("pids")}; wait`, [
      ...tiny.args,
      "--turn-timeout",
      "2",
      ...WITH_REAL_IDS,
    ]);
    expect(result).toMatchObject({ outcome: "proven", turns: 1 });
    expect(survivors(repo, "pids")).toEqual([]);
  });

  test("the background jobs of an agent that has exited", async () => {
    const repo = project(tiny.files);
    expect((await repo.run(`${stubborn("pids")}; ${tiny.fix}`, [...tiny.args, ...WITH_REAL_IDS])).outcome).toBe(
      "proven",
    );
    expect(survivors(repo, "pids")).toEqual([]);
  });

  test("a gate, also after resume", async () => {
    const repo = project({
      ...tiny.files,
      "check.sh": `grep -q guess answer.txt || exit 1; ${stubborn("pids")}; wait\n`,
    });
    expect(
      (await repo.run(tiny.miss, [...tiny.args, ...WITH_REAL_IDS, "--gate-timeout", "1", "--max-turns", "1"])).rules,
    ).toEqual(["gate-timeout"]);
    expect((await repo.json(["resume", "--max-turns", "2"])).rules).toEqual(["gate-timeout"]);
    expect(survivors(repo, "pids")).toEqual([]);
  });

  test("a base that only ran out of time is no evidence, once the limit is raised", async () => {
    const repo = project(tiny.files);
    await repo.run("echo $TURN > notes.txt", [
      "--goal",
      "x",
      "--gate",
      "sleep 1",
      "--gate-timeout",
      "0.3",
      "--max-turns",
      "1",
    ]);
    expect(await repo.json(["resume", "--gate-timeout", "60", "--max-turns", "2"])).toMatchObject({
      outcome: "needs-review",
      turns: 2,
    });
  });

  test("a watch mode never starts: gates get CI, no terminal and a closed input", async () => {
    const repo = project({
      ...tiny.files,
      "watch.sh": '[ "$CI" = true ] && [ ! -t 1 ] || sleep 300; cat; sh check.sh\n',
    });
    expect((await repo.run(tiny.fix, ["--goal", "x", "--gate", "sh watch.sh"])).outcome).toBe("proven");
  });
});

describe.concurrent("a provider that turns the agent away", () => {
  test("with a rate limit is waited for, uses no turn, and sets off --notify", async () => {
    const repo = project(tiny.files);
    const agent = `if [ $TURN = 1 ]; then echo 'API Error: 429 rate limit exceeded. Please try again in 1s.' >&2; exit 1; fi; ${tiny.fix}`;
    const result = await repo.run(agent, [...tiny.args, "--max-turns", "1", "--notify", 'cat >> "$HOME/notices"']);
    expect([result.outcome, result.turns, repo.turns()]).toEqual(["proven", 1, 2]);
    const notices = repo
      .trace("notices")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(notices.map(({ outcome }) => outcome)).toEqual(["waiting", "proven"]);
    expect(notices[1].commit).toBe(result.commit);
  });

  test("after it has spent money counts that towards the budget", async () => {
    const agent = `echo 'Error: 429 Too Many Requests. Please try again in 0.1s'; echo '{"cost_usd": 2}'; exit 1`;
    expect(await project(tiny.files).run(agent, tiny.args)).toMatchObject({ outcome: "budget", turns: 0, costUsd: 6 });
  });

  test("for want of a login stops at once, and resumes after it", async () => {
    const repo = project(tiny.files);
    const agent = `if [ ! -f "$HOME/login" ]; then echo 'Error: 401 Unauthorized'; exit 1; fi; ${tiny.fix}`;
    const result = await repo.run(agent, [...tiny.args, "--notify", "exit 7"]);
    expect(result).toMatchObject({
      code: 4,
      outcome: "agent-error",
      turns: 0,
      reason: { fix: expect.stringMatching(/log/i) },
    });
    expect(result.stderr).toContain("--notify command failed");
    repo.sh('touch "$HOME/login"');
    expect(await repo.json(["resume"])).toMatchObject({ outcome: "proven", turns: 1 });
  });
});

describe.concurrent("flaky tests", () => {
  const flaky = `${duration.header}import { appendFileSync, readFileSync } from "node:fs";
test("sometimes", () => {
  appendFileSync(process.env.HOME + "/runs", "x");
  assert.ok(readFileSync(process.env.HOME + "/runs").length % 2 === 0);
});
`;

  test("are no evidence of a red base", async () => {
    const result = await project({ ...duration.green, "test/flaky.test.js": flaky }).run("true", duration.args);
    expect(result).toMatchObject({ outcome: "vacuous", notes: [{ rule: "flaky-test" }] });
  });

  test("are named, and do not hold back a real fix", async () => {
    const result = await project({ ...duration.files, "test/flaky.test.js": flaky }).run(duration.fix, [
      ...duration.args,
      "--max-turns",
      "1",
    ]);
    expect(result).toMatchObject({ outcome: "proven", notes: [{ message: expect.stringContaining("sometimes") }] });
  });

  test("are not excused when the work breaks them for good", async () => {
    const agent = duration.fix + write("test/flaky.test.js", flaky.replace("% 2 === 0", "< 0"));
    const result = await project({ ...duration.files, "test/flaky.test.js": flaky }).run(agent, [
      ...duration.args,
      "--max-turns",
      "1",
    ]);
    expect(result).toMatchObject({ outcome: "max-turns", rules: ["gate-red"] });
  });
});

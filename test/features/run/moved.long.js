import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { digestOf } from "../../../src/core/contract/digest.ts";
import { tiny } from "../../support/fixtures.js";
import { project } from "../../support/project.js";

const APPROVE = `echo '{"criteria": [{"number": 1, "met": true, "reason": "fine"}]}'\n`;

async function stopped(before = "", args = []) {
  const repo = project({ ...tiny.files, "judge.sh": APPROVE }, { name: "first" });
  repo.sh(before);
  const second = `git log -1 --format=%s > "$HOME/log"; [ ! -d lib ] || git -C lib log -1 --format=%s >> "$HOME/log"`;
  const script = `pwd > "$HOME/tree"; if [ $TURN = 1 ]; then ${tiny.miss}; else ${second}; ${tiny.fix}; fi`;
  const { runId } = await repo.run(script, [...tiny.args, "--max-turns", "1", ...args]);
  const at = (name) => ({ cwd: join(repo.desk, name) });
  const runsAt = async (name) => (await repo.json(["status"], at(name))).runs.map((run) => run.runId);
  return { repo, runId, at, runsAt, onDesk: (line) => repo.sh(line, repo.desk) };
}

describe.concurrent("a repository's runs", () => {
  test.each([
    ["a rename", "mv first 'new name'"],
    ["a copy whose original is removed", "cp -r first 'new name'; rm -rf first"],
  ])("go on after %s, with their work tree, submodule and judge", async (_, move) => {
    const submodule = `git init -q ../lib; git -C ../lib commit -q --allow-empty -m Inner
      git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm Outer`;
    const { repo, runId, at, onDesk } = await stopped(submodule, ["--verifier-cmd", "sh judge.sh"]);
    onDesk(`echo mine > "$(cat "$HOME/tree")/mine"; ${move}`);
    const result = await repo.json(["resume", "--max-turns", "2"], at("new name"));
    expect([result.outcome, result.runId, repo.trace("log")]).toEqual(["proven", runId, "Outer\nInner\n"]);
    expect(onDesk(`cd 'new name'; git merge -q ${result.branch}; cat mine`)).toBe("mine");
    expect((await repo.json(["report", runId], at("new name"))).code).toBe(0);
    expect(await repo.json(["clean"], at("new name"))).toMatchObject({ removed: [{ runId }], kept: [] });
  });

  test("stay with the original, and no copy or new clone has them, whichever is asked first", async () => {
    const { repo, runId, at, runsAt, onDesk } = await stopped();
    onDesk("cp -r first copy");
    expect(await runsAt("copy")).toEqual([]);
    onDesk("mv first moved; git clone -q moved first");
    expect([await runsAt("copy"), await runsAt("first")]).toEqual([[], []]);
    const own = [];
    for (const name of ["copy", "first"]) own.push([(await repo.run(tiny.fix, tiny.args, at(name))).runId]);
    expect([await runsAt("copy"), await runsAt("first"), await runsAt("moved")]).toEqual([...own, [runId]]);
  });

  test("return to the original, where a state folder on another file system let a copy pass for it", async () => {
    const { repo, runId, runsAt, onDesk } = await stopped();
    onDesk(`rm '${repo.state}'/repositories/*.link; cp -r first copy; mv first moved`);
    await runsAt("copy");
    expect([await runsAt("moved"), await runsAt("copy")]).toEqual([[runId], []]);
  });

  test("of release 0.1.0 are found in place with no write to the repository, and then follow it", async () => {
    const { repo, runId, runsAt, onDesk } = await stopped();
    const key = `first-${digestOf(join(repo.root, ".git")).slice(-10)}`;
    expect(existsSync(join(repo.state, "runs", key, runId))).toBe(true);
    onDesk(`rm -r first/.git/donewhen-key '${repo.state}/repositories'`);
    const listing = () => onDesk("find first/.git -type f | sort");
    const before = listing();
    expect([await runsAt("first"), listing()]).toEqual([[runId], before]);
    onDesk("mv first moved; git clone -q moved first");
    expect([await runsAt("first"), await runsAt("moved")]).toEqual([[], [runId]]);
  });

  test("of a backlog are not done again", async () => {
    const issue =
      "# [Feature] Answer\n\n## Why\n\nIt is asked.\n\n## Acceptance Criteria\n\n- [ ] `sh check.sh` exits 0\n";
    const repo = project({ ...tiny.files, "issues/1.md": issue }, { name: "first" });
    const args = ["backlog", "run", "issues", "--gate", "sh check.sh", "--agent-cmd", repo.agent(tiny.fix), "--yes"];
    expect((await repo.json(args)).code).toBe(0);
    repo.sh("mv first moved", repo.desk);
    expect([(await repo.json(args, { cwd: "../moved" })).code, repo.turns()]).toEqual([0, 1]);
  });
});

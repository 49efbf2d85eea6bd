import { expect, test } from "vitest";
import { tiny } from "../../support/fixtures.js";
import { project, proofOf } from "../../support/project.js";

const PROOFS = "'refs/donewhen/proofs/*:refs/donewhen/proofs/*'";
const ISSUE = "# [Bug] Wrong answer\n\n## Acceptance Criteria\n\n- [ ] The answer reads well (manual: the editor)\n";

function published(files) {
  const repo = project(files);
  repo.sh("git init -q --bare -b main ../remote.git; git remote add origin ../remote.git; git push -q origin main");
  repo.sh("git -C ../remote.git config receive.fsckObjects true; git clone -q ../remote.git ../clone");
  return repo;
}

test("a later proof of one commit is pushed without force, from any clone, and the run's own counts", async () => {
  const repo = published({ ...tiny.files, "issue.md": ISSUE });
  const there = { cwd: "../clone" };
  const { branch, runId, commit } = await repo.run(tiny.fix, ["issue.md", "--gate", "sh check.sh"]);
  repo.sh(`git push -q origin ${branch} ${PROOFS}; git -C ../clone fetch -q; git -C ../clone checkout -q ${commit}`);
  expect((await repo.json(["report", commit], there)).proof.outcome).toBe("needs-review");

  await repo.json(["accept", runId]);
  repo.sh(`git push -q origin ${branch} ${PROOFS}`);
  await repo.json(["check", "--base", "main", "--gate", "sh check.sh", "--yes"], there);
  repo.sh(`git -C ../clone push -q origin ${PROOFS}; git fetch -q origin ${PROOFS}; git push -q origin ${PROOFS}`);
  const types = repo.sh("git -C ../remote.git for-each-ref --format='%(objecttype) %(parent)' refs/donewhen");
  expect(types.split(/\s+/)).toEqual(["commit", "commit", "commit"]);
  const verified = await repo.json(["verify", commit, "--yes"], there);
  expect(verified).toMatchObject({ outcome: "proven", acceptedBy: "Tester <tester@example.com>" });
  expect(repo.sh("git log --all --format=%s").split("\n").slice(0, 2)).toEqual(["[Bug] Wrong answer", "Start"]);
});

test("a blob of the first release is still read, and stands in the way of no later proof", async () => {
  const repo = published(tiny.files);
  const first = await repo.check(tiny.fix, ["--gate", "sh check.sh"]);
  const ref = `refs/donewhen/proofs/${first.commit}`;
  repo.sh(`git for-each-ref --format='delete %(refname)' refs/donewhen | git update-ref --stdin
    git update-ref ${ref} $(git hash-object -w '${first.proof}'); git push -q origin work ${PROOFS}; git -C ../clone fetch -q`);
  const verify = () => repo.json(["verify", "work", "--yes"], { cwd: "../clone" });
  expect(await verify()).toMatchObject({ outcome: "proven", proof: ref });

  // That release wrote the proof again in the same place, and could then push it no more.
  repo.sh(`git update-ref ${ref} $( (cat '${first.proof}'; echo) | git hash-object -w --stdin)`);
  const second = await repo.json(["check", "--base", "main", "--gate", "grep -qx 42 answer.txt", "--yes"]);
  repo.sh(`git push -q origin work ${PROOFS}; git -C ../clone fetch -q origin ${PROOFS}`);
  expect((await verify()).contract).toEqual(proofOf(second).contract);
});

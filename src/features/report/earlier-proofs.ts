import { type Finding, isViolation } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { faultsOfRecord } from "../../proof/audit.ts";
import { type Placement, placementAt, placementNamedIn } from "../../proof/placement.ts";
import type { Proof } from "../../proof/proof-file.ts";
import { verifyMessages } from "../../proof/words/verify.ts";
import { git } from "../../system/git/git.ts";
import { isAncestor, type Repository, subjectOf } from "../../system/git/repository.ts";
import { diffTrees } from "../../system/git/trees.ts";
import { type LoadedProof, proofOfCommit } from "./find-proof.ts";

export interface PlacedProof {
  proof: Proof;
  at: Placement;
}

interface Chain {
  /** Oldest first. */
  links: [PlacedProof, ...PlacedProof[]];
  /** What is wrong with them, or worth knowing, before anything is run. */
  findings: Finding[];
}

/** A proof, and where it was asked for by a plan's commit, those of the tasks before it. */
export async function chainOf({ proof, commit }: LoadedProof, repository: Repository): Promise<Chain> {
  const words = verifyMessages[repository.lang];
  const placed = await placementAt(repository, proof, commit ?? proof.commit);
  const at = placed ?? placementNamedIn(proof);
  const chain: Chain = { links: [{ proof, at }], findings: await faultsOfRecord(repository, proof, placed) };
  const [{ task }, { base, since }] = [proof.contract, at];
  if (chain.findings.length === 0 && at.commit !== proof.commit)
    chain.findings.push({ rule: "reworded", severity: "note", ...words.reworded(proof.commit.slice(0, 12)) });
  if (chain.findings.some(isViolation) || !task || base === since) return chain;
  if (commit === undefined)
    return { ...chain, findings: [{ rule: "not-checked", severity: "note", ...words.oneTaskOnly(proof.commit) }] };

  const gap = (where: string): Chain => ({
    ...chain,
    findings: [{ rule: "unproven-commit", severity: "violation", ...words.unprovenBetween(where) }],
  });
  if (!(await isAncestor(repository, since, base))) return gap(base);
  const log = await git(repository, ["rev-list", "--first-parent", "--parents", `${since}..${base}`]);
  for (const [one = "", parent = ""] of log.split("\n").map((line) => line.split(" "))) {
    const earlier = (await proofOfCommit(one, repository))?.proof;
    const its = earlier && (await placementAt(repository, earlier, one));
    if (earlier?.contract.task?.since === task.since && (its ?? earlier).base === parent) {
      chain.links.unshift({ proof: earlier, at: { commit: one, base: parent, since } });
      chain.findings.push(...(await faultsOfRecord(repository, earlier, its)));
      continue;
    }
    if (!parent || (await diffTrees(repository, parent, one)).some(({ path }) => path !== task.statusFile))
      return gap(one);
    const subject = await subjectOf(repository, one);
    chain.findings.push({ rule: "task-failed", severity: "note", ...words.taskFailed(oneLine(subject)) });
  }
  return chain;
}

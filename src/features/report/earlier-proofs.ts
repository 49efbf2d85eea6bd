import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { faultsOfRecord } from "../../proof/audit.ts";
import type { Proof } from "../../proof/proof-file.ts";
import { verifyMessages } from "../../proof/words/verify.ts";
import { git } from "../../system/git/git.ts";
import { isAncestor, type Repository, subjectOf } from "../../system/git/repository.ts";
import { diffTrees } from "../../system/git/trees.ts";
import { type LoadedProof, proofOfCommit } from "./find-proof.ts";

interface Chain {
  /** Oldest first. */
  proofs: [Proof, ...Proof[]];
  /** What is wrong with them, or worth knowing, before anything is run. */
  findings: Finding[];
}

/** A proof, and where it was asked for by a plan's commit, those of the tasks before it. */
export async function chainOf({ proof, commit }: LoadedProof, repository: Repository): Promise<Chain> {
  const words = verifyMessages[repository.lang];
  const chain: Chain = { proofs: [proof], findings: await faultsOfRecord(repository, proof, commit) };
  const { task, base } = proof.contract;
  if (chain.findings.length > 0 || !task || base === task.since) return chain;
  if (commit === undefined)
    return { ...chain, findings: [{ rule: "not-checked", severity: "note", ...words.oneTaskOnly(proof.commit) }] };

  const gap = (at: string): Chain => ({
    ...chain,
    findings: [{ rule: "unproven-commit", severity: "violation", ...words.unprovenBetween(at) }],
  });
  if (!(await isAncestor(repository, task.since, base))) return gap(base);
  const log = await git(repository, ["rev-list", "--first-parent", "--parents", `${task.since}..${base}`]);
  for (const [at = "", parent = ""] of log.split("\n").map((line) => line.split(" "))) {
    const earlier = (await proofOfCommit(at, repository))?.proof;
    if (earlier?.contract.task?.since === task.since && earlier.base === parent) {
      chain.proofs.unshift(earlier);
      chain.findings.push(...(await faultsOfRecord(repository, earlier, at)));
      continue;
    }
    if (!parent || (await diffTrees(repository, parent, at)).some(({ path }) => path !== task.statusFile))
      return gap(at);
    const subject = await subjectOf(repository, at);
    chain.findings.push({ rule: "task-failed", severity: "note", ...words.taskFailed(oneLine(subject)) });
  }
  return chain;
}

import { mkdirSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { sealHiddenGates } from "../../../core/contract/contract.ts";
import { InputError } from "../../../core/findings/errors.ts";
import { isViolation } from "../../../core/findings/finding.ts";
import type { Context } from "../../../engine/context.ts";
import { oneForEachCause } from "../../../engine/results/causes.ts";
import { signedOff } from "../../../engine/results/standings.ts";
import { timelineOf } from "../../../engine/results/timeline.ts";
import { readEntries } from "../../../engine/store/journal.ts";
import { journalPath } from "../../../engine/store/places.ts";
import { resultOfStored } from "../../../engine/store/runs.ts";
import type { Proof } from "../../../proof/proof-file.ts";
import { redactorFor } from "../../../proof/redactor.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { redactedJson } from "../../../system/redact.ts";
import { writeAtomic } from "../../../system/temporary.ts";
import type { AuditedProof, AuditedRun } from "../audit.ts";
import { pageMessages } from "../words/page.ts";
import type { PageData, PagePart } from "./page-data.ts";
import { boundedDiff, emptyRoom } from "./read-diff.ts";
import { renderPage } from "./render.ts";

/** Nothing that an unsound proof claims is shown. */
const REFUSED = {
  outcome: "refused",
  hasProof: false,
  assessment: undefined,
  acceptance: undefined,
  findings: [],
} satisfies Partial<PagePart>;

function dataOfRun({ run, parts: audited, findings }: AuditedRun, repository: Repository): PageData {
  const { id, state, places, updatedAt } = run;
  const result = resultOfStored(run, repository);
  const { title, outcome, turns, costUsd, knownCostUsd, costIsEstimate, reason, lastMessage, branch } = result;
  const moments = timelineOf(readEntries(journalPath(places), repository.lang));
  const parts = audited.map(({ standing, faults }, place) => ({
    ...standing,
    ...(faults.length > 0 && REFUSED),
    contract: sealHiddenGates(standing.contract),
    moments: moments.filter((moment) => moment.place === place),
    diff: null,
  }));
  const { plan, approval } = state.start;
  const story = {
    runId: id,
    judged: result.judged,
    branch,
    costIsEstimate,
    lastMessage,
    approval,
    at: updatedAt,
    isPlan: plan !== undefined,
    recordFindings: [...findings, ...(state.ending?.notes ?? [])],
  };
  return {
    title,
    outcome: findings.length > 0 ? "refused" : outcome,
    turns,
    costUsd,
    knownCostUsd,
    reason,
    ...story,
    parts,
  };
}

function partOfProof(proof: Proof): PagePart {
  const { contract, outcome, commit, acceptance } = proof;
  const findings = oneForEachCause(proof.findings);
  return {
    contract,
    outcome,
    commit,
    hasProof: true,
    assessment: proof,
    acceptance: acceptance ?? undefined,
    findings: acceptance ? signedOff(findings) : findings,
    setAsideOn: null,
    moments: [],
    diff: null,
  };
}

function dataOfProof({ proof: last, proofs, findings: recordFindings }: AuditedProof): PageData {
  const isUnsound = recordFindings.some(isViolation);
  const { contract, turns, costUsd, approval, createdAt } = last;
  const isPlan = proofs.length > 1;
  return {
    title: (isPlan && contract.issue?.name) || contract.title,
    outcome: isUnsound ? "refused" : proofs.every(({ outcome }) => outcome === "proven") ? "proven" : "needs-review",
    turns,
    costUsd,
    knownCostUsd: 0,
    reason: null,
    runId: null,
    branch: null,
    isPlan,
    parts: proofs.map((proof) => ({ ...partOfProof(proof), ...(isUnsound && REFUSED) })),
    recordFindings,
    approval,
    at: createdAt,
  };
}

/** `report --html proof.json` is an easy slip, and must not cost the proof. */
function targetOf(file: string, { cwd, lang }: Context): string {
  const words = pageMessages[lang];
  const path = resolve(cwd, file);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (/^-$|[\\/]$/.test(file) || (stats && !stats.isFile()))
    throw new InputError("not-a-file", { file, ...words.notAFile });
  if (stats && stats.size > 0 && !/\.html?$/i.test(path))
    throw new InputError("file-exists", { file, ...words.wouldReplace });
  return path;
}

/** Gives the path that was written. */
export async function writePage(
  source: AuditedRun | AuditedProof,
  file: string,
  repository: Repository,
  context: Context,
): Promise<string> {
  const path = targetOf(file, context);
  const found = "run" in source ? dataOfRun(source, repository) : dataOfProof(source);
  const redactor = redactorFor(repository, { carry: found.parts.flatMap(({ contract }) => contract.carry) });
  const room = emptyRoom();
  for (const part of found.parts) {
    // What was checked, so that the evidence above it is about these very lines.
    const [from, to] = [part.contract.base, part.assessment?.commit ?? part.commit];
    const statusFile = part.contract.task?.statusFile;
    if (to !== null && to !== from) part.diff = await boundedDiff(repository, { from, to, statusFile }, redactor, room);
  }
  // Records were masked when they were made, but a proof may come from anyone, and a secret may be newer than a run.
  const isOurs = (key: string): boolean => /^(?:kind|outcome|status|severity|stop|by|leftOut)$/.test(key);
  const data = redactedJson(found, redactor, isOurs);
  mkdirSync(dirname(path), { recursive: true });
  writeAtomic(path, renderPage(data, context.lang));
  return path;
}

import { InputError } from "../../core/findings/errors.ts";
import { type Finding, isViolation } from "../../core/findings/finding.ts";
import type { Locale } from "../../core/locale.ts";
import { type Context, inRepository } from "../../engine/context.ts";
import { findRun, listRuns, resultOfStored, type StoredRun } from "../../engine/store/runs.ts";
import { engineMessages } from "../../engine/words.ts";
import { criterionRecord } from "../../proof/criteria/record.ts";
import type { Proof } from "../../proof/proof-file.ts";
import type { Repository } from "../../system/git/repository.ts";
import { type AuditedProof, type AuditedRun, auditProof, auditRun } from "./audit.ts";
import { type LoadedProof, loadProof } from "./find-proof.ts";
import { type ReportSubject, renderOverview, renderReport } from "./markdown.ts";
import { findingItem } from "./markdown-text.ts";

export interface ReportOptions {
  /** A run; or a proof file or a commit, as in a clone that has no runs. */
  run?: string;
  /** Where to write the page. */
  html?: string;
}

export interface Report {
  markdown: string;
  /** Null where there is no proof, or it is refused. The report says where the work stands. */
  proof: Proof | null;
  /** Why a proof is refused. */
  violations: Finding[];
  /** The path of the page, where one was asked for. */
  html?: string;
}

/** Nothing that an unsound proof claims is shown. */
function refused(subject: ReportSubject, findings: Finding[]): ReportSubject {
  const criteria = subject.contract.criteria.map((text) => criterionRecord(text, undefined));
  const assessment = subject.assessment && { ...subject.assessment, gates: [], guards: [], criteria, findings };
  return { ...subject, outcome: "refused", acceptance: null, assessment };
}

function reportOfProof({ proof, findings }: Omit<AuditedProof, "proofs">, lang: Locale): Report {
  const violations = findings.filter(isViolation);
  const subject = { ...proof, assessment: { ...proof, findings: [...proof.findings, ...findings] } };
  const isSound = violations.length === 0;
  const markdown = renderReport(isSound ? subject : refused(subject, violations), lang);
  return { markdown, proof: isSound ? proof : null, violations };
}

export function reportOfRun({ run, parts, findings: violations }: AuditedRun, repository: Repository): Report {
  const [{ state }, { lang }] = [run, repository];
  const { approval, plan } = state.start;
  const result = resultOfStored(run, repository);
  const { outcome, turns } = result;
  const cost = { costUsd: result.costUsd, knownCostUsd: result.knownCostUsd, costIsEstimate: result.costIsEstimate };
  const isSound = violations.length === 0;
  const proof = (isSound && result.proof !== null && parts[state.current]?.proof) || null;
  const reports = parts.flatMap(({ standing, faults }) => {
    const own = { outcome: standing.outcome ?? outcome, acceptance: standing.acceptance ?? null };
    const subject = { turns: plan ? 0 : turns, ...cost, approval, ...standing, ...own };
    return standing.commit === null ? [] : renderReport(faults.length > 0 ? refused(subject, faults) : subject, lang);
  });
  const tasks = result.tasks?.map((task, at) =>
    parts[at]?.faults.length ? { ...task, outcome: "refused" as const } : task,
  );
  const overview = plan ? [renderOverview(isSound ? result : { ...result, outcome: "refused", tasks }, lang)] : [];
  const notes = (state.ending?.notes ?? []).map((note) => `${findingItem(note)}\n`);
  return { markdown: [...overview, ...notes, ...reports].join("\n"), proof, violations };
}

function newestRun(repository: Repository): StoredRun {
  const { runs, damaged } = listRuns(repository);
  if (!runs[0]) throw damaged[0] ?? new InputError("no-such-run", engineMessages[repository.lang].noRuns);
  return runs[0];
}

async function findSource(
  run: string | undefined,
  repository: Repository,
  context: Context,
): Promise<StoredRun | LoadedProof> {
  try {
    return run === undefined ? newestRun(repository) : findRun(repository, run);
  } catch (error) {
    if (run === undefined || !(error instanceof InputError) || error.code !== "no-such-run") throw error;
    return loadProof(run, repository, context).catch((failure) => {
      throw failure instanceof InputError && failure.code === "no-proof" ? error : failure;
    });
  }
}

/** Markdown for a pull request, and on request a page for a reviewer. */
export function report({ run, html }: ReportOptions, context: Context): Promise<Report> {
  return inRepository(context, async (repository) => {
    const source = await findSource(run, repository, context);
    const audited = "proof" in source ? await auditProof(source, repository) : await auditRun(source, repository);
    const found = "run" in audited ? reportOfRun(audited, repository) : reportOfProof(audited, repository.lang);
    if (html === undefined) return found;
    const { writePage } = await import("./page/gather.ts");
    return { ...found, html: await writePage(audited, html, repository, context) };
  });
}

import { InputError } from "../../core/findings/errors.ts";
import { type Finding, isViolation } from "../../core/findings/finding.ts";
import { type Context, inRepository } from "../../engine/context.ts";
import { changedCodeOf, withSource } from "../../engine/results/changed-code.ts";
import { findRun, listRuns, resultOfStored, type StoredRun } from "../../engine/store/runs.ts";
import { engineMessages } from "../../engine/words.ts";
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

/** Of a proof with `faults`, nothing that it claims is shown. */
async function markdownOf(
  subject: Omit<ReportSubject, "changedCode">,
  faults: Finding[],
  repository: Repository,
): Promise<string> {
  const { contract, assessment } = subject;
  if (faults.length > 0) {
    const emptied = assessment && { ...assessment, gates: [], guards: [], findings: faults };
    const refused = { outcome: "refused", acceptance: null, assessment: emptied, changedCode: null } as const;
    return renderReport({ ...subject, ...refused, findings: faults }, repository.lang);
  }
  const changedCode = changedCodeOf(assessment ? [assessment] : []);
  return renderReport(await withSource({ ...subject, changedCode }, contract, repository), repository.lang);
}

async function reportOfProof({ proof, findings }: AuditedProof, repository: Repository): Promise<Report> {
  const violations = findings.filter(isViolation);
  const assessment = { ...proof, findings: [...proof.findings, ...findings] };
  const markdown = await markdownOf({ ...proof, assessment }, violations, repository);
  return { markdown, proof: violations.length === 0 ? proof : null, violations };
}

export async function reportOfRun(audited: AuditedRun, repository: Repository): Promise<Report> {
  const { run, parts, findings: violations } = audited;
  const [{ state }, { lang }] = [run, repository];
  const { approval, plan } = state.start;
  const result = resultOfStored(run, repository);
  const { outcome, turns } = result;
  const cost = { costUsd: result.costUsd, knownCostUsd: result.knownCostUsd, costIsEstimate: result.costIsEstimate };
  const isSound = violations.length === 0;
  const proof = (isSound && result.proof !== null && parts[state.current]?.proof) || null;
  const reports: string[] = [];
  for (const { standing, faults } of parts.filter((part) => part.standing.commit !== null)) {
    const own = { outcome: standing.outcome ?? outcome, acceptance: standing.acceptance ?? null };
    const subject = { turns: plan ? 0 : turns, ...cost, approval, judged: result.judged, ...standing, ...own };
    reports.push(await markdownOf(subject, faults, repository));
  }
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
    const found = await ("run" in audited ? reportOfRun(audited, repository) : reportOfProof(audited, repository));
    if (html === undefined) return found;
    const { writePage } = await import("./page/gather.ts");
    return { ...found, html: await writePage(audited, html, repository, context) };
  });
}

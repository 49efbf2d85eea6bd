import { readFileSync } from "node:fs";
import { findRun, listRuns, resultOfStored, type StoredRun } from "../../engine/runs.ts";
import { standingsOf } from "../../engine/standings.ts";
import { InputError } from "../../findings/errors.ts";
import { engineMessages } from "../../messages/engine.ts";
import type { Language } from "../../messages/language.ts";
import { faultsOfRecord } from "../../proof/audit.ts";
import { criterionRecord } from "../../proof/criteria.ts";
import { type Proof, parseProof } from "../../proof/proof-file.ts";
import { findingItem } from "../../render/markdown.ts";
import { renderOverview, renderReport } from "../../render/report.ts";
import type { Repository } from "../../system/git/repository.ts";
import { type Context, inRepository } from "../context.ts";
import { type LoadedProof, loadProof } from "../verify/source.ts";

export interface ReportOptions {
  /** A run; or a proof file or a commit, as in a clone that has no runs. */
  run?: string;
  /** Where to write the page. */
  html?: string;
}

export interface Report {
  markdown: string;
  /** Null for a run that has no proof. Its report says where it stands. */
  proof: Proof | null;
  /** The path of the page, where one was asked for. */
  html?: string;
}

function reportOfProof(proof: Proof, lang: Language): Report {
  return { markdown: renderReport({ ...proof, assessment: proof }, lang), proof };
}

/** Nothing is run, but a proof that is not even a sound record must not be reported as proven. */
async function reportOfLoaded({ proof, commit }: LoadedProof, repository: Repository): Promise<Report> {
  const findings = (await faultsOfRecord(repository, proof, commit)).filter(({ rule }) => rule !== "commit-missing");
  if (findings.length === 0) return reportOfProof(proof, repository.lang);
  const criteria = proof.contract.criteria.map((text) => criterionRecord(text, undefined));
  const assessment = { ...proof, gates: [], guards: [], criteria, findings };
  return {
    markdown: renderReport({ ...proof, outcome: "refused", acceptance: null, assessment }, repository.lang),
    proof,
  };
}

function reportOfRun(run: StoredRun, repository: Repository): Report {
  const [{ state }, { lang }] = [run, repository];
  const result = resultOfStored(run, repository);
  const { outcome, turns, costUsd } = result;
  const proof = result.proof === null ? null : parseProof(readFileSync(result.proof, "utf8"), result.proof, lang);
  if (proof && !state.start.plan) return reportOfProof(proof, lang);
  const { approval } = state.start;
  const subjects = standingsOf(state)
    .filter(({ commit }) => commit !== null)
    .map((one) => ({
      turns: 0,
      costUsd,
      approval,
      ...one,
      outcome: one.outcome ?? outcome,
      acceptance: one.acceptance ?? null,
    }));
  const reports = subjects.map((subject) => renderReport(state.start.plan ? subject : { ...subject, turns }, lang));
  const overview = state.start.plan ? [renderOverview(result, lang)] : [];
  const notes = (state.ending?.notes ?? []).map((note) => `${findingItem(note)}\n`);
  return { markdown: [...overview, ...notes, ...reports].join("\n"), proof };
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
    const found = "proof" in source ? await reportOfLoaded(source, repository) : reportOfRun(source, repository);
    if (html === undefined) return found;
    const { writePage } = await import("./page.ts");
    return { ...found, html: await writePage(source, html, repository, context) };
  });
}

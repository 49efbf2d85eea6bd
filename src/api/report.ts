import { readFileSync } from "node:fs";
import { resultOf } from "../engine/result.ts";
import { findRun, listRuns, type StoredRun } from "../engine/runs.ts";
import { InputError } from "../findings/errors.ts";
import { runMessages } from "../messages/run.ts";
import { type Proof, parseProof } from "../proof/proof-file.ts";
import { renderReport } from "../render/report.ts";
import type { Repository } from "../system/git/repository.ts";
import { type Context, inRepository } from "./context.ts";
import { loadProof } from "./proof-source.ts";

export interface Report {
  markdown: string;
  /** Null for a run that has no proof. Its report says where it stands. */
  proof: Proof | null;
}

function reportOfProof(proof: Proof, { lang }: Context): Report {
  return { markdown: renderReport({ ...proof, assessment: proof }, lang), proof };
}

function reportOfRun({ state, places, holder }: StoredRun, context: Context): Report {
  const { proof, outcome, turns, costUsd } = resultOf(state, places, holder !== undefined);
  if (proof) return reportOfProof(parseProof(readFileSync(proof, "utf8"), proof, context.lang), context);
  const { contract, assessment, start } = state;
  const subject = { outcome, contract, assessment, turns, costUsd, approval: start.approval, acceptance: null };
  return { markdown: renderReport(subject, context.lang), proof: null };
}

function newestRun(repository: Repository): StoredRun {
  const { runs, damaged } = listRuns(repository);
  if (!runs[0]) throw damaged[0] ?? new InputError("no-such-run", runMessages[repository.lang].noRuns);
  return runs[0];
}

/** Markdown for a pull request. `run` may also be a proof file or a commit, as in a clone that has no runs. */
export function report({ run }: { run?: string }, context: Context): Promise<Report> {
  return inRepository(context, async (repository) => {
    try {
      return reportOfRun(run === undefined ? newestRun(repository) : findRun(repository, run), context);
    } catch (error) {
      if (run === undefined || !(error instanceof InputError) || error.code !== "no-such-run") throw error;
      const loaded = await loadProof(run, repository, context).catch((failure) => {
        throw failure instanceof InputError && failure.code === "no-proof" ? error : failure;
      });
      return reportOfProof(loaded.proof, context);
    }
  });
}

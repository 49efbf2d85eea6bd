import { workingOn } from "../../../commands/file-lock.ts";
import { writerTo } from "../../../commands/out-file.ts";
import { readSettings } from "../../../commands/settings/settings.ts";
import { applySplices } from "../../../core/markdown/splice.ts";
import { type Context, inRepository, warn } from "../../../engine/context.ts";
import { headOf } from "../../../system/git/repository.ts";
import { encoderOf, markOf } from "../../../system/text-file.ts";
import type { Issue } from "../issue/issue.ts";
import type { PlanOptions } from "../options.ts";
import { whichIssue } from "../source/source.ts";
import { oneIssueOf, openWork } from "../source/work.ts";
import { type IssueReport, type Qualified, qualifyIssue } from "../verdict.ts";
import { draftMessages } from "../words/draft.ts";
import { codeInTree } from "../working-tree.ts";
import { obtainDraft } from "./drafting.ts";
import { changedCriteria, droppedPlanLines } from "./splice.ts";

export interface PlanResult extends IssueReport {
  ref: string;
  /** The text with the last draft in it. For a GitHub issue, its body. */
  issue: string;
  changedCriteria: { removed: string[]; added: string[] };
  droppedPlanLines: string[];
  slices: string[];
  tries: number;
  costUsd: number | null;
  knownCostUsd: number;
  costIsEstimate: boolean;
  /** The file that was written. */
  out: string | null;
}

export function plan(options: PlanOptions, context: Context): Promise<PlanResult> {
  const { out } = options;
  return out === undefined ? draftPlan(options, context) : workingOn([out], context, () => draftPlan(options, context));
}

function draftPlan(options: PlanOptions, context: Context): Promise<PlanResult> {
  return inRepository(context, async (repository) => {
    const { lang } = context;
    const ref = await whichIssue(options.issue, "plan", context);
    const loaded = oneIssueOf(await openWork(ref, repository.root, context), context);
    const write = options.out === undefined ? undefined : writerTo(options.out, context);
    const { name, text } = loaded.source;
    // A file that cannot be rewritten is refused before anything is spent.
    const encode = write && encoderOf({ name, bytes: loaded.bytes ?? Buffer.from(text), text }, lang);
    const qualify = async (issue: Issue): Promise<Qualified> => qualifyIssue(issue, lang, codeInTree(repository));
    const request = { loaded, base: (await headOf(repository)).commit, settings: readSettings(repository), qualify };
    const draft = await obtainDraft(request, options, repository, context);
    const { report, splices, slices, tries, costUsd, knownCostUsd, costIsEstimate } = draft;

    const isWritten = write !== undefined && (splices.length > 0 || report.blockers.length === 0) && !!draft.issue.plan;
    if (isWritten && encode) {
      const { bytes, lacking } = encode(applySplices(text, splices));
      if (lacking) warn(context, { rule: "encoding", file: options.out, ...draftMessages[lang].notEncodable(lacking) });
      write(bytes);
    }
    return {
      ...report,
      ref,
      issue: markOf(loaded.bytes) + draft.source.text,
      changedCriteria: changedCriteria(loaded.issue, draft.issue),
      droppedPlanLines: droppedPlanLines(loaded.issue, draft.issue),
      slices,
      tries,
      costUsd,
      knownCostUsd,
      costIsEstimate,
      out: isWritten ? (options.out ?? null) : null,
    };
  });
}

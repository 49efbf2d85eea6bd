import { obtainApproval } from "../../commands/consent.ts";
import { limitsFrom } from "../../commands/limits.ts";
import { settingsAt } from "../../commands/settings/settings.ts";
import { InputError } from "../../core/findings/errors.ts";
import { type Context, inRepository, warn } from "../../engine/context.ts";
import { emptyResult, type RunResult } from "../../engine/results/result.ts";
import { analyseBase } from "../../proof/base-analysis.ts";
import { proseGates } from "../../proof/broken-gate.ts";
import { askGit } from "../../system/git/git.ts";
import {
  findRevision,
  hasUncommittedChanges,
  headOf,
  type Repository,
  type Revision,
  subjectOf,
} from "../../system/git/repository.ts";
import { begin } from "./drive-to-end.ts";
import type { CheckOptions } from "./options.ts";
import { freezeContract, gated, workFromGoal } from "./prepare/contract-input.ts";
import { runMessages } from "./words/input.ts";

async function mergeBase(repository: Repository, ref: string, head: Revision): Promise<Revision> {
  const words = runMessages[repository.lang];
  const named = await findRevision(repository, ref);
  if (!named) throw new InputError("no-such-ref", words.noSuchRef(ref));
  const common = await askGit(repository, ["merge-base", named.commit, head.commit]);
  const base = common === undefined ? undefined : await findRevision(repository, common);
  if (!base) throw new InputError("no-merge-base", words.noMergeBase(ref));
  return base;
}

/** Judges the committed work on HEAD, whoever wrote it. */
export function check(options: CheckOptions, context: Context): Promise<RunResult> {
  return inRepository(context, async (repository) => {
    const words = runMessages[context.lang];
    const head = await headOf(repository);
    const base = await mergeBase(repository, options.base, head);
    const settings = await settingsAt(repository, base.commit);
    const subject = await subjectOf(repository, head.commit);
    const work = gated(workFromGoal(subject || head.commit, "auto"), options, settings, context.lang);
    const contract = await freezeContract(
      work,
      { base: base.commit, options, settings, verifier: null },
      repository,
      context,
    );
    const prose = proseGates(contract, context.lang);
    if (prose.length > 0) return emptyResult("broken-gate", contract.title, [contract], prose);
    if (head.tree === base.tree) {
      return emptyResult(
        "refused",
        contract.title,
        [contract],
        [{ rule: "empty-change", severity: "violation", ...words.nothingToCheck(options.base) }],
      );
    }
    if (await hasUncommittedChanges(repository)) warn(context, { rule: "uncommitted", ...words.uncommitted });
    const { setup } = await analyseBase(repository, contract);
    const approval = await obtainApproval({ contract, setup, commit: head.commit }, options, repository, context);
    const limits = limitsFrom(options, limitsFrom(settings));
    const start = { base, subject: head, worker: null, judge: null, workerFiles: [], limits, approval, notify: null };
    return begin([{ contract }], start, {}, repository, context);
  });
}

import { obtainApproval } from "../../../commands/consent.ts";
import { limitsFrom } from "../../../commands/limits.ts";
import { sandboxFrom, warnWithoutSandbox } from "../../../commands/sandbox.ts";
import { isUnder } from "../../../core/contract/paths.ts";
import { type Finding, isOpenCriterion } from "../../../core/findings/finding.ts";
import { firstOf } from "../../../core/findings/text.ts";
import { type Context, inRepository } from "../../../engine/context.ts";
import { leavesProof } from "../../../engine/core/state.ts";
import type { Start } from "../../../engine/engine.ts";
import type { KeptCheckout } from "../../../engine/kept/kept-checkout.ts";
import { withKeptCheckout } from "../../../engine/kept/lend.ts";
import { tryBase, withoutGates } from "../../../engine/kept/try-base.ts";
import { emptyResult, type RunResult } from "../../../engine/results/result.ts";
import { assertAgentMayStart } from "../../../engine/sandbox.ts";
import { matches } from "../../../languages/table.ts";
import { isGreen } from "../../../proof/gates/suite.ts";
import type { Repository, Revision } from "../../../system/git/repository.ts";
import { diffTrees } from "../../../system/git/trees.ts";
import { optionalCommands, sourcesOf } from "../../found-gates/index.ts";
import { begin } from "../drive-to-end.ts";
import type { CheckOptions } from "../options.ts";
import { pairCriteria } from "./pair.ts";
import { type PreparedCheck, prepareCheck } from "./prepare.ts";
import { commitOf } from "./uncommitted.ts";
import { checkMessages } from "./words.ts";

/** The commands that were found for one package say little about the others. */
async function outsideOfProject(
  { request, base }: PreparedCheck,
  subject: Revision,
  repository: Repository,
): Promise<Finding[]> {
  const folder = request.found?.folder;
  if (!folder) return [];
  const paths = (await diffTrees(repository, base.tree, subject.tree)).map(({ path }) => path);
  const outside = paths.filter((path) => !isUnder(path, folder) && matches("code", path));
  const advice = checkMessages[repository.lang].outsideFolder(firstOf(outside), folder);
  return outside.length > 0 ? [{ rule: "outside-folder", severity: "review", ...advice }] : [];
}

async function judge(
  prepared: PreparedCheck,
  { limits, approval }: Pick<Start, "limits" | "approval">,
  kept: KeptCheckout,
  repository: Repository,
  context: Context,
): Promise<RunResult> {
  const { request, claims, base, head, parents, strandedEdits, examiner } = prepared;
  const trial = { contract: prepared.contract, optional: optionalCommands(request.found), limits };
  const { baseline, failed, notes, remember } = await tryBase(trial, kept, repository, context);
  const contract = withoutGates(prepared.contract, failed);
  // What the gates write whatever the code, the user's own runs of them have left too.
  const changes = prepared.changes.filter(({ path, before }) => before || !baseline.byProducts.includes(path));
  const subject =
    changes.length < prepared.changes.length ? await commitOf(changes, head, parents, repository) : prepared.subject;
  const start: Start = {
    ...{ worker: null, judge: null, workerFiles: [], notify: null, limits, approval, subject, claims, strandedEdits },
    examiner,
    base: { commit: base.commit, tree: base.tree },
    judged: { ...prepared.judged, uncommitted: changes.length },
    notes: [
      ...(request.found?.leftOut ?? []),
      ...notes,
      ...prepared.reviews,
      ...(await outsideOfProject(prepared, subject, repository)),
    ],
  };
  const result = await begin(
    [{ contract }],
    start,
    {
      tried: { kept, baseline },
      pair: claims ? undefined : (found) => pairCriteria(contract, found, context),
    },
    repository,
    context,
  );
  // A red base is evidence for the work, and the machine may be what made it red. Work that was green beside it rules that out.
  const isSound = result.runId !== null && isGreen(baseline.suite) && baseline.hidden.every(({ green }) => green);
  if (isSound || leavesProof(result.outcome)) remember();
  const open = result.criteria.items.find(({ status }) => status === "open");
  // A person who has just been asked needs no telling that they would be.
  return !claims && !context.ask?.hasPerson && open && result.violations.some(isOpenCriterion)
    ? { ...result, reason: checkMessages[context.lang].giveEvidence(open.id) }
    : result;
}

/** Judges work that is already there, whoever wrote it. */
export function check(options: CheckOptions, context: Context): Promise<RunResult> {
  return inRepository(context, async (repository) => {
    const prepared = await prepareCheck(options, repository, context);
    if ("outcome" in prepared) return prepared;
    const { contract, setup, request, settings, head, examiner } = prepared;
    const sandbox = sandboxFrom(options, settings, repository, context);
    await (examiner ? assertAgentMayStart : warnWithoutSandbox)(sandbox, context);
    const proposal = {
      contract,
      setup,
      sandbox,
      examiner,
      commit: head.commit,
      sources: request.found && sourcesOf(request.found),
    };
    const approval = await obtainApproval(
      proposal,
      { ...options, asksOnce: true },
      repository,
      context,
      request.outsider,
    );
    const limits = { ...limitsFrom(options, limitsFrom(settings)), sandbox };
    return withKeptCheckout(repository, (kept) =>
      judge(prepared, { limits, approval }, kept, repository, context),
    ).catch((error) => {
      if (!context.signal?.aborted) throw error;
      return emptyResult("interrupted", contract.title, [contract], []);
    });
  });
}

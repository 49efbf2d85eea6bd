import type { AgentChoice } from "../../agents/agent.ts";
import { placeCommand } from "../../commands/choose-agent.ts";
import type { RunState } from "../../engine/core/state.ts";
import { findRevision, headOf } from "../../system/git/repository.ts";
import { listTree } from "../../system/git/trees.ts";
import type { LoadedIssue } from "../qualify/index.ts";
import { parseIssue } from "../qualify/index.ts";
import { examinerFor, freezeContract, gated, judgeFor, requestFromIssue, type Work, workerFor } from "../run/index.ts";
import type { Asked } from "./earlier.ts";
import type { Queue } from "./queue.ts";

/** A run whose Plan was drafted is compared with that Plan in the issue, so that no new draft is paid for. */
async function workAsked(
  loaded: LoadedIssue,
  { contract }: RunState,
  base: string,
  isDrafted: boolean,
  { options, settings, repository, context }: Queue,
): Promise<Work> {
  const drafted = { ...loaded.source, title: loaded.issue.title ?? "", text: contract.issue?.text ?? "" };
  const issue = isDrafted ? parseIssue(drafted, context.lang) : loaded.issue;
  const ask = (gate: string[] | undefined): ReturnType<typeof requestFromIssue> => {
    const given = { ...options, gate, plan: false, trustDigest: undefined };
    return requestFromIssue({ ...loaded, issue, holds: [] }, given, { base, settings }, repository, context);
  };
  const request = await ask(options.gate);
  // Where nothing names a gate today, the run's own stand, and all else is still compared.
  if (request.refusal) return { ...(await ask(["true"])).parts[0].work, gates: contract.gates };
  const { work } = request.parts[0];
  // The project's own gate outranks a model's.
  const isOutranked = isDrafted && !options.gate && !loaded.issue.plan?.testCommand;
  return isOutranked ? gated(work, { ...options, gate: settings.gate }, settings, context.lang) : work;
}

/** What today's flags and settings ask of the issue, on the base of an earlier run of it. */
export async function askedToday(
  loaded: LoadedIssue,
  state: RunState,
  isDrafted: boolean,
  queue: Queue,
): Promise<Asked> {
  const { options, settings, repository } = queue;
  const context = { ...queue.context, ask: undefined, onProgress: undefined };
  const { commit: base } = (await findRevision(repository, state.start.base.commit)) ?? (await headOf(repository));
  const work = await workAsked(loaded, state, base, isDrafted, { ...queue, context });
  const { judge, verifier } = judgeFor(options, {}, settings, context);
  const examiner = examinerFor(options, settings, context);
  const placed = async (choice: AgentChoice, mayCopy: boolean): Promise<AgentChoice> => {
    const baseFiles = choice.kind === "command" ? await listTree(repository, base) : new Map();
    return placeCommand(choice, mayCopy, { baseFiles }, repository, context).choice;
  };
  const worker = workerFor(options, settings, context);
  const contract = await freezeContract(work, { base, options, settings, verifier, examiner }, repository, context);
  return {
    contract,
    worker: worker ? await placed(worker, true) : state.start.worker,
    judge: judge ? await placed(judge, false) : null,
    examiner: examiner && contract.examiner ? await placed(examiner, false) : undefined,
  };
}

// What the yes of `land` allows.
import { describeProposal } from "../../commands/consent.ts";
import { columns } from "../../commands/display/columns.ts";
import { indent } from "../../commands/display/lines.ts";
import { withSandboxFlags } from "../../commands/sandbox.ts";
import { type Contract, runnableGates } from "../../core/contract/contract.ts";
import { digestOf } from "../../core/contract/digest.ts";
import { oneLine, plainText } from "../../core/findings/text.ts";
import type { MergeStates } from "../../engine/landing/merge-state.ts";
import type { StoredRun } from "../../engine/store/runs.ts";
import { analyseBase } from "../../proof/base-analysis.ts";
import type { MergeQueue } from "./land-run.ts";
import { landMessages } from "./words.ts";

/** The runs of one backlog differ only in their gates, so they are shown as one. */
function termsOf({ state: { contract, start, limits } }: StoredRun): string {
  const { folder, setup, hiddenGates, carry, passEnv, secrets = [], knownFailures } = contract;
  const agents = [start.worker, start.judge, start.examiner ?? null];
  return digestOf([folder, setup, hiddenGates, carry, passEnv, secrets, knownFailures, agents, limits]);
}

async function commandsOf(
  alike: readonly [StoredRun, ...StoredRun[]],
  base: string,
  queue: MergeQueue,
): Promise<string> {
  const { options, repository, context } = queue;
  const [{ state }] = alike;
  const all = alike.flatMap((run) => run.state.start.contracts.flatMap(({ contract }) => runnableGates(contract)));
  const gates = [...new Map(all.map((gate) => [digestOf(gate), gate])).values()];
  const contract: Contract = { ...state.contract, base, gates, mode: "fix", scope: [], rubric: [], task: undefined };
  const { worker, judge, examiner } = state.start;
  const { setup } = await analyseBase(repository, contract);
  const sandbox = withSandboxFlags(options, state.limits.sandbox, context);
  return describeProposal(
    { contract, setup, commit: base, worker, judge, examiner, limits: state.limits, sandbox },
    repository,
  );
}

export async function describeLanding(
  runs: readonly StoredRun[],
  merges: MergeStates,
  queue: MergeQueue,
): Promise<string> {
  const words = landMessages[queue.repository.lang];
  const groups = new Map<string, [StoredRun, ...StoredRun[]]>();
  const rows: string[][] = [];
  for (const run of runs) {
    const { start, contract, published } = run.state;
    const alike = groups.get(termsOf(run));
    groups.set(termsOf(run), alike ? [...alike, run] : [run]);
    const merge = (await merges.of(run)) === "conflicts" ? words.merge.conflicts : "";
    rows.push([run.id, oneLine(published?.branch ?? "", 60), oneLine(start.plan?.title ?? contract.title, 60), merge]);
  }
  const blocks: string[] = [];
  for (const alike of groups.values()) blocks.push(indent(await commandsOf(alike, merges.tip.commit, queue)));
  const list = `${words.willLand(runs.length, plainText(queue.branch))}\n${indent(columns(rows))}`;
  return `${list}\n\n${words.willProve}\n${blocks.join("\n\n")}`;
}

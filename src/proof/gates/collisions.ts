// Two gates may want one port, lock file or database, and the loser's output need not say so. So a red run that
// overlapped another counts for nothing, and is repeated alone.
import { setTimeout as sleep } from "node:timers/promises";
import { digestOf } from "../../core/contract/digest.ts";
import type { Observed } from "../runners/observe.ts";
import { withoutIncidentals } from "../signature.ts";
import type { GateContext } from "./gate-context.ts";
import { inTurn } from "./gate-queue.ts";

export interface Attempt<Run extends Observed> {
  /** Names the commands and the commit. */
  key: string;
  root: string;
  run(): Promise<Run[]>;
  /** Makes the checkout clean again. */
  reset(): Promise<unknown>;
  isRed(run: Run): boolean;
}

const PORT_TAKEN = /EADDRINUSE|[Aa]ddress already in use|port is already allocated|[Pp]ort \d+ is (?:already )?in use/;
/** The holder may be no gate of ours: an agent that runs the tests, for one. */
const PAUSES_FOR_A_PORT_MS = [1000, 2000, 4000, 8000];

/** While attempts are under way: how commands failed alone. The issues of a backlog share one base. */
const failedAlone = new Set<string>();
let underWay = 0;
/** The repositories whose gates were seen to collide. Theirs run one at a time from then on. */
const colliding = new Set<string>();

function failureOf<Run extends Observed>({ key, root }: Attempt<Run>, runs: Run[]): string {
  const lines = (output: string): string[] => withoutIncidentals(output.replaceAll(root, "")).split("\n").sort();
  return digestOf([key, runs.map(({ exitCode, timedOut, output }) => [exitCode, timedOut, lines(output)])]);
}

async function settle<Run extends Observed>(gateContext: GateContext, attempt: Attempt<Run>): Promise<Run[]> {
  const { commonDir } = gateContext.repository;
  const isRed = (runs: Run[]): boolean => runs.some(attempt.isRed);
  const lostAPort = (run: Run): boolean => PORT_TAKEN.test(run.output);
  const first = await inTurn(gateContext, colliding.has(commonDir), attempt.run);
  let runs = first.result;
  // A gate whose server lost the port may have passed against the other one's.
  if (first.overlapped && (isRed(runs) || runs.some(lostAPort))) {
    const failure = failureOf(attempt, runs);
    const repeated = await inTurn(gateContext, true, async () => {
      if (failedAlone.has(failure)) return first.result;
      await attempt.reset();
      const again = await attempt.run();
      if (isRed(again)) failedAlone.add(failureOf(attempt, again));
      return again;
    });
    runs = repeated.result;
    if (isRed(first.result) !== isRed(runs)) colliding.add(commonDir);
  }
  for (const pause of PAUSES_FOR_A_PORT_MS) {
    if (!runs.some((run) => attempt.isRed(run) && lostAPort(run))) break;
    await sleep(pause, undefined, { signal: gateContext.signal }).catch(() => gateContext.signal?.throwIfAborted());
    await attempt.reset();
    runs = (await inTurn(gateContext, true, attempt.run)).result;
  }
  return runs;
}

/** The runs of an attempt that no other gate has disturbed. */
export async function undisturbed<Run extends Observed>(
  gateContext: GateContext,
  attempt: Attempt<Run>,
): Promise<Run[]> {
  // A gate that stands alone may act on live systems, so it gets no second run.
  if (gateContext.contract.mode === "gate-only") return (await inTurn(gateContext, true, attempt.run)).result;
  underWay += 1;
  try {
    return await settle(gateContext, attempt);
  } finally {
    underWay -= 1;
    if (underWay === 0) failedAlone.clear();
  }
}

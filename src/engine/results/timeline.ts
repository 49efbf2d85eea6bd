import type { Finding } from "../../core/findings/finding.ts";
import type { GateRunRecord } from "../../proof/assessment.ts";
import { addCost, NOTHING_SPENT, type Spending } from "../core/budget.ts";
import type { EventOf } from "../core/events.ts";
import type { JournalEntry } from "../store/journal.ts";
import { oneForEachCause } from "./causes.ts";

/** One row of a run's story: the base, an agent's turn with its check, or a check that no turn led to. */
export interface TimelineRow {
  kind: "base" | "turn" | "check";
  /** Of its contract, among the run's. */
  place: number;
  turn: number;
  /** Undefined until the turn has ended. */
  agent?: Pick<EventOf<"turn-ended">, "stop" | "detail" | "blocked"> & { durationMs: number };
  /** The agent's, the judge's, the examiner's and the subagents'. */
  spending: Spending;
  /** Undefined for work that has not been checked. */
  findings?: Finding[];
  /** Null where no runner reported tests. */
  tests: GateRunRecord["tests"];
}

function testsOf(runs: readonly (GateRunRecord | null)[]): TimelineRow["tests"] {
  const counts = runs.flatMap((run) => run?.tests ?? []);
  const sum = (key: keyof (typeof counts)[0]): number => counts.reduce((all, one) => all + one[key], 0);
  return counts.length > 0 ? { passed: sum("passed"), failed: sum("failed"), skipped: sum("skipped") } : null;
}

export function timelineOf(entries: readonly JournalEntry[]): TimelineRow[] {
  const moments: TimelineRow[] = [];
  let turnBegan = 0;
  for (const { event, at, state } of entries) {
    const fresh = { place: state.current, turn: state.turns, spending: NOTHING_SPENT, tests: null };
    const last = moments.at(-1);
    switch (event.type) {
      case "baseline":
        moments.push({ ...fresh, kind: "base", findings: oneForEachCause(event.findings) });
        break;
      case "turn-started":
        turnBegan = Date.parse(at);
        // A turn that the provider turned away is taken again under its number.
        if (last?.kind !== "turn" || last.turn !== event.turn) moments.push({ ...fresh, kind: "turn" });
        break;
      case "exam-set":
      case "turned-away":
        if (last && event.costUsd) last.spending = addCost(last.spending, event);
        break;
      case "turn-ended": {
        const { stop, detail, blocked } = event;
        // A conversation's turn is recorded only once it is over, so its length is unknown.
        const durationMs = state.start.conversation ? 0 : Math.max(0, Date.parse(at) - turnBegan) || 0;
        const agent = { stop, detail, blocked, durationMs };
        if (last) Object.assign(last, { agent, spending: addCost(last.spending, event) });
        break;
      }
      case "checked":
      case "examined":
      case "briefed":
      case "judged": {
        const { findings, gates } = event.assessment;
        const moment: TimelineRow = last && last.kind !== "base" ? last : { ...fresh, kind: "check" };
        if (moment !== last) moments.push(moment);
        const spending = "costUsd" in event ? addCost(moment.spending, event) : moment.spending;
        Object.assign(moment, { findings: oneForEachCause(findings), spending, tests: testsOf(gates) });
        // The base's counts are recorded only beside a commit's.
        const base = moments.findLast(({ kind }) => kind === "base");
        if (base) base.tests ??= testsOf(gates.map(({ onBase }) => onBase));
        break;
      }
    }
  }
  return moments;
}

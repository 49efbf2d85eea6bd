import { contractDigest } from "../core/contract/contract.ts";
import { type Assignments, type EventOf, JOURNAL_VERSION } from "./core/events.ts";
import { newRunId } from "./places.ts";

export type Start = Omit<EventOf<"started">, "type" | "version" | "runId" | "contracts">;

const frozen = (assignment: Assignments[0]): EventOf<"started">["contracts"][0] => ({
  ...assignment,
  digest: contractDigest(assignment.contract),
});

export function startedEvent([first, ...rest]: Assignments, start: Start): EventOf<"started"> {
  const contracts = [frozen(first), ...rest.map(frozen)] satisfies EventOf<"started">["contracts"];
  return { type: "started", version: JOURNAL_VERSION, runId: newRunId(), contracts, ...start };
}

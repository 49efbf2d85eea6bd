// What `--json`, the library and MCP give of each result. The rest is only there to be shown.
import type { Finding } from "../../findings/finding.ts";
import type { GateReport } from "../../gates/schedule.ts";
import { jsonOf } from "../known-error.ts";
import type { GateCheck, GateList } from "./list.ts";
import type { GateRun } from "./run.ts";
import type { GateSpecified } from "./specify.ts";

interface Tasks<Task> {
  tasks: Task[];
  findings?: Finding[];
}

export function listJson({ tasks, findings }: GateList): Tasks<Omit<GateList["tasks"][number], "isOpen">> {
  return { tasks: tasks.map(({ isOpen: _, ...task }) => task), ...(findings.length > 0 && { findings }) };
}

export function checkJson({ tasks, findings }: GateCheck): Tasks<Omit<GateCheck["tasks"][number], "subject">> {
  return { tasks: tasks.map(({ subject: _, ...task }) => task), ...(findings.length > 0 && { findings }) };
}

export function specifiedJson({ id, written }: GateSpecified): Pick<GateSpecified, "id" | "written"> {
  return { id, written };
}

/** With `question` or `error` beside them, if that ended it early. */
export function runJson({ gates, halt }: GateRun): { gates: Omit<GateReport, "subject" | "policy">[] } {
  return { gates: gates.map(({ subject: _, policy: __, ...gate }) => gate), ...(halt && jsonOf(halt)) };
}

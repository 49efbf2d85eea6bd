// What other features use of this one.
export { partsWithWork, TASK_FILES } from "./formats/folders.ts";
export { type ListedTask, PRIORITIES, type Priority, type Unit } from "./formats/format.ts";
export { planInFolder } from "./formats/in-folder.ts";
export { priorityIn } from "./formats/json.ts";
export { beforeTicks, marksOf } from "./formats/marks.ts";
export { type Plan, planIn } from "./formats/open.ts";
export { refuseUnread } from "./formats/unread.ts";
export { hasOwnGate, isPlain, planFaults, runBlockers } from "./how.ts";
export { inDependencyOrder } from "./order.ts";
export { planFormat } from "./plan-format.ts";
export { type PlanFile, presentName, readPlanFile } from "./read/plan-files.ts";
export { readBriefs } from "./run/briefs.ts";
export { subagentPrompt } from "./run/subagent.ts";
export { type Task, targetsOf } from "./task.ts";

// What other features use of this one.
export { howFindings, planFaults } from "./how.ts";
export { inDependencyOrder } from "./order.ts";
export { planFormat } from "./plan-format.ts";
export { hasTaskList, type LoadedPlan, loadTaskPlan } from "./read/plan-files.ts";
export { isTaskPlan } from "./read/recognise.ts";
export { readBriefs } from "./run/briefs.ts";
export { subagentPrompt } from "./run/subagent.ts";
export { type Task, targetsOf } from "./task.ts";

import { file, required, text, type ValuesOf } from "../../commands/option.ts";
import { agentOptions, consent, limitOptions, verbose } from "../../commands/options.ts";

export const gateOperands = {
  plan: required(file("<plan>", "a task plan: X.md or X.md.tasks.json")),
  task: text("[task]", "a task's id"),
};
export type GateOptions = ValuesOf<typeof gateOperands>;

const { maxBudget, turnTimeout, gateTimeout } = limitOptions;
export const gateRunOptions = { ...agentOptions, maxBudget, turnTimeout, gateTimeout, verbose, ...consent };
export type GateRunOptions = GateOptions & ValuesOf<typeof gateRunOptions>;

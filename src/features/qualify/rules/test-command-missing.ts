import { isCommand } from "../../../core/contract/command.ts";
import { remembered } from "../../../core/markdown/remembered.ts";
import type { PlanRule } from "./rule.ts";

/** The issues of one repository have few commands between them. */
const isRunnable = remembered(isCommand);

export const testCommandMissing: PlanRule = {
  id: "test-command-missing",
  severity: "blocker",
  check({ plan: { testCommand, line }, messages }) {
    if (!testCommand) return [{ line, ...messages.testCommandMissing() }];
    return isRunnable(testCommand.value) ? [] : [{ line: testCommand.line, ...messages.testCommandProse }];
  },
};

import { isCommand } from "../../../core/contract/command.ts";
import type { PlanRule } from "./rule.ts";

export const testCommandMissing: PlanRule = {
  id: "test-command-missing",
  severity: "blocker",
  check({ plan: { testCommand, line }, messages }) {
    if (!testCommand) return [{ line, ...messages.testCommandMissing() }];
    return isCommand(testCommand.value) ? [] : [{ line: testCommand.line, ...messages.testCommandProse }];
  },
};

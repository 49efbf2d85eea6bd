import { partsOf } from "../../../core/contract/shell-line.ts";
import { type ExportTarget, limitsOf } from "./target.ts";

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** Claude Code allows a compound line only if a rule allows each of its commands. */
function rulesFor(line: string): string[] {
  return partsOf(line, /&&|\|\||\|&?|[;&\n]/g).map(({ text }) => `Bash(${text})`);
}

export const claudeP: ExportTarget = {
  name: "claude-p",
  enforces: ["maxTurns", "maxBudgetUsd"],
  readsFile: true,
  allowsPath: /^\P{Cc}+$/u,
  write({ spec, text, path }) {
    const { maxTurns, maxBudgetUsd } = limitsOf(spec);
    const rules = new Set([...spec.gates, ...spec.metrics.map(({ command }) => command)].flatMap(rulesFor));
    return [
      // Otherwise `@path` in the spec would send that file to the model.
      ...(/(?<!\w)@\S/.test(text) ? ["CLAUDE_CODE_DISABLE_ATTACHMENTS=1"] : []),
      `claude -p --max-turns ${maxTurns} --max-budget-usd ${maxBudgetUsd} --permission-mode acceptEdits`,
      ...(rules.size > 0 ? ["--allowedTools", ...[...rules].map(quoted)] : []),
      `< ${quoted(path)}`,
    ].join(" ");
  },
};

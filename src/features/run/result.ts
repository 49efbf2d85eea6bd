import * as z from "zod";
import { renderSummary } from "../../commands/display/summary.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import { costUsd, fields, findings, named } from "../../commands/outputs.ts";
import type { Shown, Terminal } from "../../commands/terminal.ts";
import { MECHANISMS } from "../../core/contract/sandbox.ts";
import { plainText } from "../../core/findings/text.ts";
import type { RunResult } from "../../engine/results/result.ts";
import type { ProposedResult } from "./pull-request/open.ts";
import { pullRequestMessages } from "./pull-request/words.ts";

const EXIT_CODES = {
  proven: EXIT.yes,
  "needs-review": EXIT.person,
  "not-ready": EXIT.no,
  refused: EXIT.no,
  vacuous: EXIT.no,
  "broken-gate": EXIT.no,
  stalled: EXIT.no,
  "max-turns": EXIT.no,
  budget: EXIT.no,
  blocked: EXIT.person,
  "agent-error": EXIT.environment,
  interrupted: EXIT.environment,
  running: EXIT.no,
  waiting: EXIT.no,
  armed: EXIT.yes,
} satisfies Record<RunResult["outcome"], number>;

export const runOutcome = named(
  "Outcome",
  z.enum(Object.keys(EXIT_CODES) as RunResult["outcome"][]).describe("Only `proven` means done."),
);
const maybeText = z.string().nullable();

/** What `run`, `resume`, `check` and `verify` promise to a program. */
export const runOutput = named(
  "RunResult",
  fields({
    outcome: runOutcome,
    runId: maybeText,
    title: z.string(),
    turns: z.int(),
    costUsd,
    costIsEstimate: z.boolean().describe("A model has no listed price, and was costed at its maker's highest."),
    lastMessage: maybeText.describe("The end of what the agent last said, where its work is not proven."),
    branch: maybeText,
    commit: maybeText,
    proof: maybeText.describe("The proof file's path."),
    sandbox: z.enum(MECHANISMS).describe("What confined the agent and the gates."),
    violations: findings,
    notes: findings,
    criteria: fields({
      checked: z.int().describe("How many have evidence."),
      total: z.int(),
      items: z.array(
        fields({
          id: z.string(),
          task: z.string().optional().describe("In a plan, each task numbers its own criteria."),
          text: z.string(),
          evidence: maybeText.describe("Null for an open one."),
          status: z.enum(["proven", "open", "unchecked"]),
          why: z.string().optional().describe("Why it is open."),
        }),
      ),
    }),
    exam: z
      .array(
        fields({
          name: z.string(),
          quote: z.string(),
          status: z.enum(["passed", "failed", "dropped"]),
          why: z.string().optional().describe("Why it was dropped."),
        }),
      )
      .optional()
      .describe("The examiner's tests, where there was an exam."),
    notChecked: z.array(z.string()).describe("The guards that could not apply."),
    reason: fields({ message: z.string(), fix: z.string().optional() }).nullable(),
    tasks: z
      .array(
        fields({
          id: z.string(),
          title: z.string(),
          outcome: z.union([runOutcome, z.literal("not-reached")]),
          commit: maybeText,
          proof: maybeText,
        }),
      )
      .optional()
      .describe("Of a task plan."),
  }),
);

export const exitCodeOfRun = ({ outcome }: Pick<RunResult, "outcome">): number => EXIT_CODES[outcome];

/** A run's result, and what came of `--pr`. */
export function showResult(result: ProposedResult, { lang, paint }: Terminal): Shown {
  const words = pullRequestMessages[lang];
  const [text, exitCode] = [renderSummary(result, lang, paint), exitCodeOfRun(result)];
  const { pullRequest, pullRequestError: error, runId } = result;
  if (pullRequest) return { text: `${text}\n\n${words.isAt(plainText(pullRequest))}`, exitCode };
  if (!error) return { text, exitCode };
  const lines = [error.message, error.fix, words.tryAgain(`donewhen resume ${runId} --pr`)].filter(Boolean);
  return { text: `${text}\n\n${plainText(lines.join("\n"))}`, exitCode: EXIT.environment };
}

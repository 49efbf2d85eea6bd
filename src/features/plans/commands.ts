import * as z from "zod";
import { type CommandGroup, defineCommand } from "../../commands/define-command.ts";
import { jsonOf } from "../../commands/exit-codes.ts";
import { answering } from "../../commands/options.ts";
import { fields, findings, question } from "../../commands/outputs.ts";
import { gateCheck, gateList } from "./list.ts";
import { gateOperands, gateRunOptions } from "./options.ts";
import { gateRun } from "./run/run.ts";
import { showCheck, showList, showRun, showSpecified } from "./show.ts";
import { gateSpecify } from "./specify/specify.ts";

const [id, texts] = [z.string(), z.array(z.string())];

const list = defineCommand({
  name: "gate list",
  words: {
    en: "Show a plan's tasks, its user gates, and which need a specification",
    ja: "計画のタスク、ユーザーゲート、検証方法が未確定のものを表示する",
  },
  example: "plan.md",
  operands: { plan: gateOperands.plan },
  offer: {
    description: "Lists a task plan's tasks, which are user gates, and which of those need a specification.",
    output: fields({
      tasks: z.array(
        fields({ id, subject: z.string(), status: z.string(), userGate: z.boolean(), needsSpecification: z.boolean() }),
      ),
    }),
    effect: "reads",
  },
  isInstant: true,
  run: gateList,
  json: ({ tasks, findings }) => ({
    tasks: tasks.map(({ isOpen: _, ...task }) => task),
    ...(findings.length > 0 && { findings }),
  }),
  show: showList,
});

const check = defineCommand({
  name: "gate check",
  words: {
    en: "Is it known how each open gate is verified? Runs nothing",
    ja: "未完了のゲートの検証方法が決まっているか調べる（何も実行しない）",
  },
  example: "plan.md 3",
  operands: gateOperands,
  offer: {
    description: "Says whether it is known how a task is verified (default: every open gate). It runs nothing.",
    output: fields({ tasks: z.array(fields({ id, known: z.boolean(), findings })) }),
    effect: "reads",
  },
  isInstant: true,
  run: gateCheck,
  json: ({ tasks, findings }) => ({
    tasks: tasks.map(({ subject: _, ...task }) => task),
    ...(findings.length > 0 && { findings }),
  }),
  show: showCheck,
});

const specify = defineCommand({
  name: "gate specify",
  words: {
    en: "Ask how a task is verified, and write that into the plan",
    ja: "タスクの検証方法を質問し、計画に書き込む",
  },
  example: `plan.md 3 --answer outcome=copy --answer 'mechanism=cli: npm test' --answer scope=once --answer policy=stop-plan`,
  operands: gateOperands,
  options: answering,
  offer: {
    description:
      "Asks the user how a task is verified (outcome, mechanism, perhaps brief, scope, policy), and writes that into the plan. It runs nothing, and saves only after the last answer, so `answers` needs all of them so far.",
    output: fields({ id, written: texts.describe("The files that changed.") }),
    effect: "writes",
    takesAnswers: true,
  },
  run: gateSpecify,
  json: ({ id, written }) => ({ id, written }),
  show: showSpecified,
});

const run = defineCommand({
  name: "gate run",
  words: {
    en: "Run the open gates in dependency order, and print the evidence",
    ja: "未完了のゲートを依存順に実行し、証拠を表示する",
  },
  example: "plan.md",
  operands: gateOperands,
  options: gateRunOptions,
  offer: {
    description:
      "Runs a task plan's open gates, records their statuses, and gives the evidence. It needs the user's yes.",
    output: fields({
      gates: z.array(
        fields({
          id,
          result: z.enum(["passed", "failed", "skipped", "waiting"]),
          evidence: texts,
          reason: z.string().optional(),
        }),
      ),
      question: question.optional().describe("What ended it early, beside the results so far."),
      error: fields({ code: z.string(), message: z.string() }).optional().describe("The same, for an error."),
    }),
    effect: "runs",
  },
  run: gateRun,
  json: ({ gates, halt }) => ({
    gates: gates.map(({ subject: _, policy: __, ...gate }) => gate),
    ...(halt && jsonOf(halt)),
  }),
  show: showRun,
});

export const gateCommands: CommandGroup = {
  name: "gate",
  words: {
    en: "Pin down how a plan's task is verified, then verify it",
    ja: "計画のタスクの検証方法を確定し、実際に検証する",
  },
  commands: [list, check, specify, run],
};

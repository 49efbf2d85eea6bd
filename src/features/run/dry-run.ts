// What was read, and what would run. It needs no gate, agent or yes, and starts nothing.
import { columns } from "../../commands/display/columns.ts";
import { indent } from "../../commands/display/lines.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import type { Shown, Terminal } from "../../commands/terminal.ts";
import { InputError } from "../../core/findings/errors.ts";
import { firstOf, oneLine } from "../../core/findings/text.ts";
import { type Context, warn } from "../../engine/context.ts";
import type { Plan, Unit } from "../plans/index.ts";
import { findWorkingTree, type LoadedIssue, openUnitsOf } from "../qualify/index.ts";
import type { RunOptions } from "./options.ts";
import { type Work, workFromGoal, workFromIssue } from "./prepare/contract-input.ts";
import { unitsInOrder } from "./prepare/from-plan.ts";
import { requestFromSpec } from "./prepare/from-spec.ts";
import { openInput } from "./prepare/input.ts";
import { runMessages } from "./words/input.ts";

export interface DryRun {
  format: string;
  /** Done ones too. */
  tasks: { id: string; title: string; done: boolean; after: string[]; criteria: string[] }[];
  contracts: { title: string; tasks: string[]; criteria: string[] }[];
}

function ofOneTask(format: string, { title, criteria }: Work): DryRun {
  return {
    format,
    tasks: [{ id: "1", title, done: false, after: [], criteria }],
    contracts: [{ title, tasks: ["1"], criteria }],
  };
}

function ofPlan({ format, tasks }: Plan, units: readonly Unit[]): DryRun {
  return {
    format,
    tasks: tasks.map(({ id, title, isDone, after, criteria }) => ({
      id,
      title,
      done: isDone,
      after,
      criteria: criteria.map(({ text }) => text),
    })),
    contracts: units.map(({ task, covers }) => ({ title: task.subject, tasks: covers, criteria: task.criteria })),
  };
}

export function dryRunOf(loaded: LoadedIssue, listsTasks = true): DryRun {
  const { plan, unit } = loaded.planned ?? {};
  if (!plan) return ofOneTask("issue", workFromIssue(loaded, false));
  return ofPlan(listsTasks ? plan : { ...plan, tasks: [] }, unit ? [unit] : []);
}

export async function dryRun(options: RunOptions, context: Context): Promise<DryRun> {
  const { issue, goal } = options;
  if (issue === undefined) {
    if (!goal?.trim()) throw new InputError("usage", runMessages[context.lang].nothingToRun);
    return ofOneTask("goal", workFromGoal(goal, "fix"));
  }
  const input = await openInput(issue, findWorkingTree(context.cwd)?.root, context);
  if (input.kind === "issue") return dryRunOf(input.loaded);
  if (input.kind === "spec")
    return ofOneTask("loop-spec", requestFromSpec(input.document, options, context).parts[0].work);
  const { plan } = input;
  for (const fault of plan.faults ?? []) warn(context, fault);
  return ofPlan(plan, plan.kind === "queue" ? openUnitsOf(plan) : unitsInOrder(plan, context.lang));
}

export function renderDryRun(json: DryRun, { lang, paint }: Terminal): Shown {
  const { format, tasks, contracts } = json;
  const words = runMessages[lang].dryRun;
  const rows = tasks.map(({ id, title, done, after }) => [
    done ? paint("good", "✓") : "·",
    oneLine(id, 60),
    oneLine(title, 90) + (after.length > 0 ? paint("dim", `  ${words.after(oneLine(firstOf(after)))}`) : ""),
  ]);
  const planned = contracts.map(({ title, tasks: ids, criteria }, at) => {
    const lines =
      criteria.length > 0 ? criteria.map((text) => `- ${oneLine(text, 160)}`) : [paint("warn", words.noCriteria)];
    return `${at + 1}. ${oneLine(title, 90)} ${paint("dim", `(${oneLine(firstOf(ids, 8), 200)})`)}\n${indent(lines.join("\n"))}`;
  });
  const read = paint("bold", words.read(format, tasks.length, tasks.filter(({ done }) => done).length));
  const toRun =
    planned.length > 0
      ? `${paint("bold", words.wouldRun(planned.length))}\n${indent(planned.join("\n"))}`
      : words.nothing;
  return { json, text: `${read}\n${indent(columns(rows))}\n\n${toRun}`, exitCode: EXIT.yes };
}

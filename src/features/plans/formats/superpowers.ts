// The plans of https://github.com/obra/superpowers, and those of https://github.com/pcvelz/superpowers with their task lists.
import { basename } from "node:path";
import { codeSpan, oneLine } from "../../../core/findings/text.ts";
import { type PlanPage, pageOf } from "../read/page.ts";
import { type PlanFile, partnerOf, planFilesOf } from "../read/plan-files.ts";
import { readPlan } from "../read/read-plan.ts";
import { isTaskPlan } from "../read/recognise.ts";
import { type RunLine, runLinesOf } from "../read/run-lines.ts";
import { labelOf, taskSectionsOf } from "../read/sections.ts";
import type { Task, TaskPlan } from "../task.ts";
import { boxesOf, withTicks } from "./boxes.ts";
import type { Criterion, Format, Input, ListedTask, Reading, Unit } from "./format.ts";
import { isSafeCheck } from "./units.ts";

const NO_CODE =
  /\bno (?:code|file|source) changes?\b|^\W*Files\W*(?:\n\s*-\s*)?\(?(?:none|n\/a)\b|\b(?:verification|validation) only\b|コード(?:の)?変更(?:は)?(?:なし|ありません)/im;
const VERIFIES =
  /^(?:(?:task|タスク) ?\S+ )?(?:(?:final|full|end-to-end|overall) )*(?:verification|validation|verify\b|run (?:the )?(?:full|whole|all)\b)|最終(?:確認|検証)/i;

const isCheck = ({ command, expectsOnlySuccess }: RunLine): boolean => expectsOnlySuccess && isSafeCheck(command);

function criterionOf(run: RunLine, file: string): Criterion {
  const command = codeSpan(run.command);
  return { text: isCheck(run) ? `${command} passes` : `${command} gives: ${run.expected}`, file, line: run.line };
}

/** Where a task has no command or criteria of its own, its `Run:` lines give them. With no task list, its boxes say if it is done. */
function withSteps(task: Task, page: PlanPage | undefined, hasList: boolean): { task: Task; criteria: Criterion[] } {
  const own = task.criteria.map((text) => ({ text, ...task.place }));
  if (!page) return { task, criteria: own };
  const boxes = boxesOf(page);
  const isTicked = !hasList && boxes.length > 0 && boxes.every((box) => box.isTicked);
  const status = isTicked ? { status: "completed", isOpen: false } : {};
  const { mechanism, userGate, files, text, subject } = task;
  if (userGate) return { task: { ...task, ...status }, criteria: own };
  const runs = mechanism.kind === "unusable" && mechanism.why === "missing" ? runLinesOf(page) : [];
  const criteria = own.length > 0 ? own : runs.map((run) => criterionOf(run, page.source.name));
  const onlyVerifies = files.length === 0 && (NO_CODE.test(text) || VERIFIES.test(subject));
  const checks = [...new Set(runs.filter(isCheck).map(({ command }) => command))];
  // No test can be written for a task that changes nothing, so what no gate shows is for a person.
  const isShown = (one: Criterion): boolean =>
    mechanism.kind !== "unusable" || checks.some((check) => one.text === `${codeSpan(check)} passes`);
  const manual = onlyVerifies ? criteria.filter((one) => !isShown(one)).map((one) => one.text) : [];
  const texts = [...new Set(criteria.map((one) => one.text))];
  return {
    task: { ...task, ...status, criteria: own.length > 0 ? task.criteria : texts, checks, onlyVerifies, manual },
    criteria,
  };
}

function requestOf({ subject, goal, id, text }: Task, plan: TaskPlan): string {
  return [
    plan.goal && `**The goal of the whole plan:** ${plan.goal}`,
    plan.constraints && `## Global Constraints\n\n${plan.constraints}`,
    `## ${oneLine(subject || goal || id)}\n\n${text}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Reads either file of a plan, and the other if it lies beside it. It throws for a file that is no plan. */
export function readSuperpowers({ file, lang, read }: Input): Reading {
  const { markdown, taskList } = planFilesOf(file, read);
  const plan = readPlan({ markdown, taskList }, lang);
  const page = markdown && pageOf(markdown, lang);
  const sections = page
    ? taskSectionsOf(
        page,
        plan.tasks.map(({ subject }) => subject),
      )
    : [];
  const [tasks, units]: [ListedTask[], Unit[]] = [[], []];
  for (const written of plan.tasks) {
    const section = sections.find(({ line }) => line === written.sectionLine)?.page;
    const { task, criteria } = withSteps(written, section, taskList !== undefined);
    const { id, subject, status, isOpen, blockedBy: after, place } = task;
    tasks.push({ id, title: labelOf(subject)?.title || subject, status, isDone: !isOpen, after, criteria, place });
    const marked: PlanFile | undefined = taskList ?? (section && boxesOf(section).length > 0 ? markdown : undefined);
    units.push({
      task,
      covers: [id],
      criteria,
      request: requestOf(task, plan),
      marks: marked && { file: marked, names: taskList ? [] : [id] },
    });
  }
  const title = plan.title ?? basename(file.name).replace(/(?:\.md)?(?:\.tasks\.json)?$/i, "");
  return { kind: "plan", title, main: markdown ?? file, tasks, units, faults: plan.unplaced };
}

export const superpowers: Format = {
  name: "superpowers",
  read(input) {
    const { file, read } = input;
    const hasList = /\.(?:md|markdown)$/i.test(file.path) && partnerOf(basename(file.path), false, read) !== undefined;
    return hasList || isTaskPlan(file.text) ? readSuperpowers(input) : undefined;
  },
  tick(file, names, _now, lang) {
    const page = pageOf(file, lang);
    const sections = taskSectionsOf(page).filter(({ number }) => names.includes(number));
    return withTicks(
      page,
      sections.flatMap((section) => boxesOf(section.page)).filter(({ isTicked }) => !isTicked),
    );
  },
};

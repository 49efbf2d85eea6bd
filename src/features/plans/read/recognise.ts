import { InputError } from "../../../core/findings/errors.ts";
import { criteriaSections } from "../../../core/markdown/criteria.ts";
import { isNamed } from "../../../core/markdown/sections.ts";
import { boldFieldsOf, goalIn } from "./bold-fields.ts";
import { plainlyHasTooManyTasks } from "./limits.ts";
import { pageOf, partOf } from "./page.ts";
import { runLinesOf } from "./run-lines.ts";
import { taskSectionsOf } from "./sections.ts";
import { firstUnnumberedTask } from "./unplaced.ts";

/** A task list that is cut short or broken is one too, so that its fault gets named. */
export function isTaskList(text: string): boolean {
  return /^\s*\{/.test(text) && /"(?:tasks"\s*:\s*\[|planPath"\s*:)/.test(text);
}

/** Every plan has such a heading or bold line, and few issues do. */
const NAMES_A_TASK =
  /^[ \t]*(?:#|\*\*|__|<h\d|[【■◆]).*?(?:task|タスク|ｔａｓｋ|\bT\d)|(?:task|タスク).*\r?\n {0,3}[=-]{2}/im;

function isPlanDocument(text: string): boolean {
  if (!NAMES_A_TASK.test(text)) return false;
  const page = pageOf({ name: "", text }, "en");
  const sections = taskSectionsOf(page);
  if (sections.some((section) => section.page.fences.some(({ metadata }) => metadata))) return true;
  // An issue's Plan may call its units tasks.
  const isIssuePlan = page.blocks.some(
    (block) => block.kind === "heading" && block.level > 1 && isNamed(block, /^plan$/),
  );
  if (isIssuePlan) return false;
  // Read as an issue, its commands would be dropped. But an issue may be titled "Task: …".
  const unnumbered = firstUnnumberedTask(page);
  if (unnumbered && unnumbered !== page.blocks.find(({ kind }) => kind === "heading")) return true;
  if (!sections[0]) return false;
  const hasGoal = goalIn(partOf(page, 0, sections[0].line - 1)) !== undefined;
  const hasFields = sections.some((section) => {
    const { verifyCommand, verifyProse, files } = boldFieldsOf(section.page);
    return (
      Boolean(verifyCommand ?? verifyProse) || (hasGoal && files !== undefined) || runLinesOf(section.page).length > 0
    );
  });
  // An issue that says when all of it is done may head its steps as it likes.
  const isInATask = (line: number): boolean => sections.some(({ page: own }) => line > own.from && line <= own.to);
  const isDoneAsAWhole = criteriaSections(page.blocks).some(({ line }) => !isInATask(line));
  return hasFields || (sections.filter(({ isMarked }) => isMarked).length > 1 && !isDoneAsAWhole);
}

/** Is this either file of a task plan, by its content? */
export function isTaskPlan(text: string): boolean {
  try {
    return isTaskList(text) || plainlyHasTooManyTasks(text) || isPlanDocument(text);
  } catch (error) {
    // Whoever reads it as something else meets the same limit, and can name the file.
    if (error instanceof InputError) return false;
    throw error;
  }
}

import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { limitMessages } from "../../../core/words/limits.ts";
import type { Source } from "../task.ts";
import { taskPlanMessages } from "../words/read.ts";
import { linesOf } from "../write/text-edit.ts";
import { fencesOf } from "./fences.ts";
import { labelOf } from "./sections.ts";

const MOST_TASKS = 1000;
const MOST_LINES = 100_000;
const HEADING = /^#{2,6} +/;

function tooManyTasks(file: string, lang: Locale): InputError {
  return new InputError("too-large", { file, ...taskPlanMessages[lang].tooManyTasks(MOST_TASKS) });
}

export function assertFewTasks(count: number, file: string, lang: Locale): void {
  if (count > MOST_TASKS) throw tooManyTasks(file, lang);
}

/** Told without parsing the Markdown, which takes seconds for a plan that is far past the limit. */
export function plainlyHasTooManyTasks(text: string): boolean {
  if ((text.match(/^##/gm)?.length ?? 0) <= MOST_TASKS) return false;
  const lines = linesOf(text);
  const prose = lines.map((line) => line.text);
  for (const { first, last } of fencesOf(lines)) prose.fill("", first, last + 1);
  let count = 0;
  for (const line of prose) {
    if (HEADING.test(line) && labelOf(line.replace(HEADING, ""))?.isMarked) count += 1;
    if (count > MOST_TASKS) return true;
  }
  return false;
}

export function assertWithinLimits({ name, text }: Source, lang: Locale): void {
  // The end of the last line starts no further one.
  if (text.split(/\r\r?\n|\r|\n/, MOST_LINES + 2).length > MOST_LINES + 1)
    throw new InputError("too-large", { file: name, ...limitMessages[lang].longPlan(MOST_LINES) });
  if (plainlyHasTooManyTasks(text)) throw tooManyTasks(name, lang);
}

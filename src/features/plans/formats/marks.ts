// What a run remembers of a unit in order to mark it, perhaps much later and in a file that has changed.
import type { Locale } from "../../../core/locale.ts";
import type { Marks } from "../../../engine/steps/plan-format.ts";
import type { PlanFile } from "../read/plan-files.ts";
import type { Format, Unit } from "./format.ts";
import type { Plan } from "./open.ts";
import { FORMATS } from "./table.ts";

/** Each criterion and open step that the file gives the unit. */
function askedOf(format: Format, file: PlanFile, id: string, lang: Locale): string[] {
  const alone = { file, lang, read: () => undefined, markdownUnder: () => [] };
  const unit = format.marksById && format.read(alone)?.units.find(({ task }) => task.id === id);
  return unit ? [...unit.task.criteria, ...unit.covers] : [];
}

/** Undefined for our own list of tasks, which needs only a task's id. */
export function marksOf({ format: name }: Plan, { marks, task }: Unit, lang: Locale): Marks | undefined {
  const format = FORMATS.find((one) => one.name === name);
  if (!format || !marks || (name === "superpowers" && /\.json$/i.test(marks.file.path))) return undefined;
  return { format: name, names: marks.names, asked: askedOf(format, marks.file, task.id, lang) };
}

/** A unit that has come to ask for more than was proven stays open. */
export function withMarks(file: PlanFile, id: string, { format: name, names, asked }: Marks, lang: Locale): string {
  const format = FORMATS.find((one) => one.name === name);
  const isProven = format && askedOf(format, file, id, lang).every((text) => asked.includes(text));
  return (isProven && format.tick?.(file, names, new Date(), lang)) || file.text;
}

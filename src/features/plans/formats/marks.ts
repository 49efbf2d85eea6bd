// What a run remembers of a unit in order to mark it, perhaps much later and in a file that has changed.
import type { Locale } from "../../../core/locale.ts";
import type { Marks } from "../../../engine/steps/plan-format.ts";
import { decodeText } from "../../../system/text-file.ts";
import type { PlanFile } from "../read/plan-files.ts";
import type { Format, Unit } from "./format.ts";
import { type Plan, planIn } from "./open.ts";
import { FORMATS } from "./table.ts";

const formatNamed = (name: string): Format | undefined => FORMATS.find((format) => format.name === name);

/** Each criterion and open step that the file gives the unit. */
function askedOf(format: Format, file: PlanFile, id: string, lang: Locale): string[] {
  const alone = { file, lang, read: () => undefined, markdownUnder: () => [] };
  const unit = format.marksById && format.read(alone)?.units.find(({ task }) => task.id === id);
  return unit ? [...unit.task.criteria, ...unit.covers] : [];
}

/** Undefined for our own list of tasks, which needs only a task's id. */
export function marksOf({ format: name }: Plan, { marks, task }: Unit, lang: Locale): Marks | undefined {
  const format = formatNamed(name);
  if (!format || !marks || (name === "superpowers" && /\.json$/i.test(marks.file.path))) return undefined;
  return { format: name, names: marks.names, asked: askedOf(format, marks.file, task.id, lang) };
}

/** A unit that has come to ask for more than was proven stays open. */
export function withMarks(file: PlanFile, id: string, { format: name, names, asked }: Marks, lang: Locale): string {
  const format = formatNamed(name);
  const isProven = format && askedOf(format, file, id, lang).every((text) => asked.includes(text));
  return (isProven && format.tick?.(file, names, new Date(), lang)) || file.text;
}

const TIMES = /\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+)/g;

/**
 * The plan as `earlier` has it, if the two differ only in what is marked done. Which tasks make up a contract depends
 * on which are open, so a proof is compared with the plan as its run found it.
 */
export function beforeTicks(plan: Plan, earlier: Buffer, lang: Locale): Plan {
  const { main } = plan;
  const tick = formatNamed(plan.format)?.tick;
  if (!tick || earlier.equals(main.bytes)) return plan;
  const allDone = ({ units, main: { name, text } }: Plan): string =>
    units
      .reduce((so, { marks }) => (marks ? tick({ name, text: so }, marks.names, new Date(), lang) : so), text)
      .replace(TIMES, "")
      .replace(/\[X\]/g, "[x]")
      .replace(/\s+/g, " ");
  const then = planIn({ ...main, bytes: earlier, text: decodeText(earlier, main.name, lang) }, lang);
  return then && allDone(then) === allDone(plan) ? then : plan;
}

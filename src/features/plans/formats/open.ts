// From a file to the plan that it stands for.
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../../core/findings/errors.ts";
import { placeOf } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { inDependencyOrder } from "../order.ts";
import { type PlanFile, readPlanFile } from "../read/plan-files.ts";
import { taskPlanMessages } from "../words/read.ts";
import type { Input, Reading, Unit } from "./format.ts";
import { FORMATS } from "./table.ts";

export interface Plan extends Reading {
  format: string;
  /** Where each task has a file, the plan that each of them is. */
  parts?: Plan[];
}

export const isKind = (path: string, kind: "isFile" | "isDirectory"): boolean =>
  existsSync(path) && statSync(path)[kind]();

function markdownIn(folder: string): string[] {
  const names = isKind(folder, "isDirectory") ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const order = new Intl.Collator("en", { numeric: true });
  return names.filter((name) => /\.md$/i.test(name) && isKind(join(folder, name), "isFile")).sort(order.compare);
}

export function inputOf(file: PlanFile, lang: Locale): Input {
  const known = new Map<string, PlanFile | undefined>([[file.path, file]]);
  const read: Input["read"] = (name) => {
    const path = resolve(dirname(file.path), name);
    if (!known.has(path))
      known.set(path, isKind(path, "isFile") ? readPlanFile(join(dirname(file.name), name), path, lang) : undefined);
    return known.get(path);
  };
  const markdownUnder: Input["markdownUnder"] = (folder) =>
    markdownIn(resolve(dirname(file.path), folder)).flatMap((name) => read(join(folder, name)) ?? []);
  return { file, lang, read, markdownUnder };
}

/** Two units of one id could not be told apart in a run, and a circle could never start. */
function assertRunnable({ units, kind }: Reading, lang: Locale): void {
  const seen = new Map<string, Unit>();
  for (const unit of units) {
    const { id, place } = unit.task;
    const twin = seen.get(id);
    const advice = twin && taskPlanMessages[lang].duplicateId(oneLine(id, 60), placeOf(twin.task.place));
    if (advice) throw new InputError("duplicate-id", { ...place, ...advice });
    seen.set(id, unit);
  }
  if (kind === "plan")
    inDependencyOrder(
      units.map(({ task }) => task),
      lang,
    );
}

/** Undefined for a file that is of no format. */
export function planIn(file: PlanFile, lang: Locale): Plan | undefined {
  const input = inputOf(file, lang);
  for (const { name, read } of FORMATS) {
    const reading = read(input);
    if (!reading) continue;
    assertRunnable(reading, lang);
    return { ...reading, format: name };
  }
  return undefined;
}

// From what the user named to the plan that it stands for.
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../../core/findings/errors.ts";
import { placeOf } from "../../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { decodeText } from "../../../system/text-file.ts";
import { inDependencyOrder } from "../order.ts";
import { type PlanFile, readPlanFile, type Whereabouts } from "../read/plan-files.ts";
import { formatMessages } from "../words/formats.ts";
import { taskPlanMessages } from "../words/read.ts";
import { partsWithWork, TASK_FILES } from "./folders.ts";
import type { Input, Reading, Unit } from "./format.ts";
import { FORMATS } from "./table.ts";

export interface Plan extends Reading {
  format: string;
  /** Where each task has a file, the plan that each of them is. */
  parts?: Plan[];
}

/** The files by which a folder is a plan, from that folder. */
const ENTRANCES = [
  ...["tasks.md", "proposal.md", "spec.md", "requirements.md", "bugfix.md"],
  ...[
    "tasks.json",
    "tasks/tasks.json",
    ".taskmaster/tasks/tasks.json",
    "prd.json",
    "issues.jsonl",
    ".beads/issues.jsonl",
  ],
];
const isKind = (path: string, kind: "isFile" | "isDirectory"): boolean => existsSync(path) && statSync(path)[kind]();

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

const TIMES = /\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+)/g;

/**
 * The plan as `earlier` has it, if the two differ only in what is marked done. Which tasks make up a contract depends
 * on which are open, so a proof is compared with the plan as its run found it.
 */
export function beforeTicks(plan: Plan, earlier: Buffer, lang: Locale): Plan {
  const { main } = plan;
  const tick = FORMATS.find(({ name }) => name === plan.format)?.tick;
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

function filesWithWork(folder: string, from = ""): string[] {
  const entries = readdirSync(join(folder, from), { withFileTypes: true });
  const parts = partsWithWork(
    join(folder, from),
    entries.map(({ name }) => name),
  );
  return entries.flatMap((entry) => {
    const { name } = entry;
    if (!parts.includes(name) || (/^(?:\.|node_modules$)/.test(name) && !TASK_FILES.test(name))) return [];
    if (entry.isDirectory()) return filesWithWork(folder, join(from, name));
    return /\.md$/i.test(name) || TASK_FILES.test(name) ? join(from, name) : [];
  });
}

/** The tasks of Backlog.md, which has a file for each. Any other folder of several plans is for a backlog. */
function plansUnder(given: string, { cwd, lang }: Whereabouts): Plan {
  const folder = resolve(cwd, given);
  const names = filesWithWork(folder, isKind(join(folder, "backlog/tasks"), "isDirectory") ? "backlog" : "").sort();
  const found = names.flatMap((name) => planIn(readPlanFile(join(given, name), join(folder, name), lang), lang) ?? []);
  const plans = [...new Map(found.map((plan) => [plan.main.path, plan])).values()];
  const [first] = plans;
  const words = formatMessages[lang];
  if (!first) throw new InputError("not-a-file", { file: given, ...words.noPlanInFolder });
  if (plans.length === 1) return first;
  if (plans.some(({ format }) => format !== "backlog-md"))
    throw new InputError("several-plans", {
      file: given,
      ...words.severalPlans(
        plans.length,
        oneLine(
          firstOf(
            plans.map(({ main }) => main.name),
            3,
          ),
          400,
        ),
      ),
    });
  const order = new Intl.Collator("en", { numeric: true });
  const numberOf = ({ tasks }: Plan): string => tasks[0]?.id.replace(/^\D+/, "") ?? "";
  plans.sort((a, b) => order.compare(numberOf(a), numberOf(b)));
  return {
    ...first,
    kind: "queue",
    parts: plans,
    title: given,
    tasks: plans.flatMap(({ tasks }) => tasks),
    units: plans.flatMap(({ units }) => units),
  };
}

/** The plan in a folder. Undefined for anything but a folder. */
export function planInFolder(given: string, where: Whereabouts): Plan | undefined {
  const folder = resolve(where.cwd, given);
  if (!isKind(folder, "isDirectory")) return undefined;
  for (const name of ENTRANCES.filter((one) => isKind(join(folder, one), "isFile"))) {
    const plan = planIn(readPlanFile(join(given, name), join(folder, name), where.lang), where.lang);
    if (plan) return plan;
  }
  if (existsSync(join(folder, ".git")) && !isKind(join(folder, "backlog/tasks"), "isDirectory"))
    throw new InputError("not-a-file", { file: given, ...formatMessages[where.lang].noPlanInFolder });
  return plansUnder(given, where);
}

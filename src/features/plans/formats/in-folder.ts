// From a folder to the plan that it holds.
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../../core/findings/errors.ts";
import { firstOf, oneLine } from "../../../core/findings/text.ts";
import { readPlanFile, type Whereabouts } from "../read/plan-files.ts";
import { formatMessages } from "../words/formats.ts";
import { partsWithWork, TASK_FILES } from "./folders.ts";
import { isKind, type Plan, planIn } from "./open.ts";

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

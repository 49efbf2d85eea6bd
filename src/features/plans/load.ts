// What the `gate` commands read. To them, any file with task headings is a plan.
import { resolve } from "node:path";
import { InputError } from "../../core/findings/errors.ts";
import { planInFolder } from "./formats/in-folder.ts";
import { inputOf, type Plan, planIn } from "./formats/open.ts";
import { readSuperpowers, superpowers } from "./formats/superpowers.ts";
import { refuseUnread } from "./formats/unread.ts";
import {
  type LoadedPlan,
  type PlanFile,
  planFilesOf,
  presentName,
  readPlanFile,
  type Whereabouts,
} from "./read/plan-files.ts";
import { formatMessages } from "./words/formats.ts";

function fileNamed(name: string, { cwd, lang }: Whereabouts): PlanFile {
  const present = presentName(name, cwd);
  return readPlanFile(present, resolve(cwd, present), lang);
}

export function loadPlan(name: string, where: Whereabouts): Plan {
  const inFolder = planInFolder(name, where);
  if (inFolder) return inFolder;
  const file = fileNamed(name, where);
  const plan = planIn(file, where.lang);
  if (plan) return plan;
  if (!/\.json$/i.test(file.name)) refuseUnread(file, where.lang);
  return { ...readSuperpowers(inputOf(file, where.lang)), format: superpowers.name };
}

/** For a command that works on user gates, which only these plans have. */
export function loadTaskPlan(name: string, where: Whereabouts): LoadedPlan {
  const { format, main, units, faults = [] } = loadPlan(name, where);
  if (format !== superpowers.name)
    throw new InputError("bad-plan", { file: name, ...formatMessages[where.lang].onlyOwnPlans(format) });
  const files = planFilesOf(main, inputOf(main, where.lang).read);
  return { name, plan: { tasks: units.map(({ task }) => task), unplaced: faults }, ...files };
}

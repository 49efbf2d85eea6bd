import type { Finding } from "../../core/findings/finding.ts";
import type { Context } from "../../engine/context.ts";
import { superpowers } from "./formats/superpowers.ts";
import { disagreementFindings, fenceFindings, howFindings, needsSpecification } from "./how.ts";
import { loadPlan, loadTaskPlan } from "./load.ts";
import type { GateOptions } from "./options.ts";
import { taskWithId } from "./read/plan-files.ts";

export interface GateList {
  tasks: {
    id: string;
    subject: string;
    status: string;
    userGate: boolean;
    needsSpecification: boolean;
    isOpen: boolean;
  }[];
  /** What stops a run, broken fences, and values that were not taken as written. */
  findings: Finding[];
}

export interface GateCheck {
  tasks: { id: string; subject: string; known: boolean; findings: Finding[] }[];
  /** Sections that are no task, which stop a run, and advice, which does not. */
  findings: Finding[];
}

export function gateList(options: Pick<GateOptions, "plan">, context: Context): GateList {
  const { lang } = context;
  const { format, tasks: listed, units, faults = [] } = loadPlan(options.plan, context);
  const tasks = format === superpowers.name ? units.map(({ task }) => task) : [];
  return {
    tasks: listed.map(({ id, title, isDone, status = isDone ? "completed" : "pending" }, at) => {
      const task = tasks[at];
      const gate = {
        userGate: task?.userGate ?? false,
        needsSpecification: task ? needsSpecification(task, lang) : false,
      };
      return { id, subject: task?.subject ?? title, status, ...gate, isOpen: !isDone };
    }),
    findings: [
      ...faults,
      ...tasks.flatMap((task) => [
        ...fenceFindings(task, lang),
        ...(task.isOpen ? disagreementFindings(task, lang) : []),
        ...task.notes,
      ]),
    ],
  };
}

/** Says whether the plan tells how each gate is verified. It runs nothing. */
export function gateCheck(options: GateOptions, context: Context): GateCheck {
  const { lang } = context;
  const loaded = loadTaskPlan(options.plan, context);
  const { tasks, unplaced } = loaded.plan;
  // A task whose fence cannot be read may be a gate.
  const asked =
    options.task === undefined
      ? tasks.filter(
          ({ isOpen, userGate, brokenFences, disagreements }) =>
            isOpen && (userGate || brokenFences.length + disagreements.length > 0),
        )
      : [taskWithId(loaded, options.task, lang)];
  return {
    tasks: asked.map((task) => {
      const findings = howFindings(task, lang);
      return { id: task.id, subject: task.subject, known: findings.length === 0, findings };
    }),
    findings: [...unplaced, ...asked.flatMap(({ notes }) => notes)],
  };
}

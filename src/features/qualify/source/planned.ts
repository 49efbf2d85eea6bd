// A task of another tool's plan, as an issue. The format says what it is called and when it is done, not the issue's parser.
import type { ListedTask, Plan, Unit } from "../../plans/index.ts";
import type { Issue } from "../issue/issue.ts";

export interface Planned {
  plan: Plan;
  id: string;
  title: string;
  criteria: ListedTask["criteria"];
  /** Undefined once it is done. */
  unit: Unit | undefined;
}

/** The units that are still to build. */
export const openUnitsOf = ({ units }: Plan): Unit[] => units.filter(({ task }) => task.isOpen);

/** The open tasks that it depends on. One that is done, or is not there, holds nothing back. */
export function awaitedBy({ plan, unit }: Planned): string[] {
  return unit?.task.blockedBy.filter((id) => plan.tasks.some((task) => task.id === id && !task.isDone)) ?? [];
}

export function asPlanned(issue: Issue, { title, criteria, unit }: Planned): Issue {
  const byHand = issue.criteria.filter(({ manual }) => manual !== undefined);
  return {
    ...issue,
    title,
    criteria: criteria.map((one) => ({
      ...one,
      ...byHand.find(({ text }) => one.text.startsWith(text)),
      line: one.line,
    })),
    // These tools have sections of that name too.
    plan: issue.plan?.testCommand && unit?.request === undefined ? issue.plan : undefined,
  };
}

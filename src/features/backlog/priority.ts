import { fold } from "../../core/markdown/inline.ts";
import { PRIORITIES, type Priority, priorityIn } from "../plans/index.ts";
import type { LoadedIssue } from "../qualify/index.ts";

/** Its plan's, or else the highest that its labels and its front matter give. */
export function priorityOf({ issue, planned }: LoadedIssue): Priority | null {
  const labelled = issue.labels.map((label) => /^priority ?: ?(.*)$/.exec(fold(label))?.[1]);
  const given = [
    ...labelled,
    priorityIn((issue.frontMatter.get("priority") ?? issue.frontMatter.get("優先度"))?.value),
  ];
  return planned?.unit?.priority ?? PRIORITIES.find((priority) => given.includes(priority)) ?? null;
}

/** Those with no priority come last, and equals keep their order. */
export function byPriority(a: { priority: Priority | null }, b: { priority: Priority | null }): number {
  const rank = (priority: Priority | null): number => (priority ? PRIORITIES.indexOf(priority) : PRIORITIES.length);
  return rank(a.priority) - rank(b.priority);
}

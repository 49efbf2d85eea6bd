import { fold } from "../../core/markdown/inline.ts";

const PRIORITIES = ["critical", "high", "medium", "low"] as const;
export type Priority = (typeof PRIORITIES)[number];

/** The highest that the labels give. */
export function priorityOf(labels: readonly string[]): Priority | null {
  const given = labels.map((label) => /^priority ?: ?(.*)$/.exec(fold(label))?.[1]);
  return PRIORITIES.find((priority) => given.includes(priority)) ?? null;
}

/** Those with no priority come last, and equals keep their order. */
export function byPriority(a: { priority: Priority | null }, b: { priority: Priority | null }): number {
  const rank = (priority: Priority | null): number => (priority ? PRIORITIES.indexOf(priority) : PRIORITIES.length);
  return rank(a.priority) - rank(b.priority);
}

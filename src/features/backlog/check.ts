import type { Finding } from "../../core/findings/finding.ts";
import type { Locale } from "../../core/locale.ts";
import type { Context } from "../../engine/context.ts";
import { type Failure, failureOf } from "../../engine/results/failure.ts";
import type { OpenedIssue, Verdict } from "../qualify/index.ts";
import {
  codeInTree,
  criteriaBlockers,
  findWorkingTree,
  outlineIssue,
  readIssue,
  verdictOf,
  type WorkingTree,
  withHolds,
} from "../qualify/index.ts";
import { type CommonBlocker, commonBlockers } from "./blockers.ts";
import type { SourceOptions } from "./options.ts";
import { type Priority, priorityOf } from "./priority.ts";
import { gatherSources, type Source } from "./sources.ts";

export interface CheckedIssue {
  ref: string;
  verdict: Verdict | "unreadable";
  title: string | null;
  priority: Priority | null;
  blockers: Finding[];
  /** Why it is unreadable. */
  error?: Failure;
}

export interface BacklogCheck {
  issues: CheckedIssue[];
  commonBlockers: CommonBlocker[];
}

/** In characters. A batch takes each step together, which keeps the step's code in the processor's cache. */
const BATCH = 60_000;

/** An issue between two steps. One that has failed takes no more. */
type Held<Value> = { ref: string; value: Value } | { ref: string; error: unknown };

async function* inBatches(sources: readonly Source[]): AsyncGenerator<Held<OpenedIssue>[]> {
  let batch: Held<OpenedIssue>[] = [];
  let size = 0;
  for (const { ref, open } of sources) {
    try {
      const value = await open();
      batch.push({ ref, value });
      size += value.source.text.length;
    } catch (error) {
      batch.push({ ref, error });
    }
    if (size < BATCH) continue;
    yield batch;
    batch = [];
    size = 0;
  }
  yield batch;
}

function after<From, To>(batch: readonly Held<From>[], step: (value: From, ref: string) => To): Held<To>[] {
  return batch.map((held) => {
    if ("error" in held) return held;
    try {
      return { ref: held.ref, value: step(held.value, held.ref) };
    } catch (error) {
      return { ref: held.ref, error };
    }
  });
}

function unreadable(ref: string, error: unknown, lang: Locale): CheckedIssue {
  return { ref, verdict: "unreadable", title: null, priority: null, blockers: [], error: failureOf(error, lang) };
}

function checked(batch: readonly Held<OpenedIssue>[], ownTree: WorkingTree | undefined, lang: Locale): CheckedIssue[] {
  const outlines = after(batch, (opened) => ({ outlined: outlineIssue(opened.source, lang), opened }));
  const issues = after(outlines, ({ outlined, opened }) => ({ issue: readIssue(outlined), opened }));
  const worded = after(issues, ({ issue, opened }) => ({ issue, found: criteriaBlockers(issue, lang), opened }));
  const judged = after(worded, ({ issue, found, opened: { foreign, holds } }, ref): CheckedIssue => {
    const onText = verdictOf(issue, found, lang, (plan) => codeInTree({ plan }, foreign ? undefined : ownTree));
    const { verdict, blockers } = withHolds(onText, holds);
    return { ref, verdict, title: issue.title ?? null, priority: priorityOf(issue.labels), blockers };
  });
  return judged.map((held) => ("error" in held ? unreadable(held.ref, held.error, lang) : held.value));
}

/** Gives each issue the verdict that `qualify` would. */
export async function backlogCheck(options: SourceOptions, context: Context): Promise<BacklogCheck> {
  const tree = findWorkingTree(context.cwd);
  const issues: CheckedIssue[] = [];
  for await (const batch of inBatches(await gatherSources(options, "check", tree?.root, context)))
    for (const issue of checked(batch, tree, context.lang)) issues.push(issue);
  return { issues, commonBlockers: commonBlockers(issues) };
}

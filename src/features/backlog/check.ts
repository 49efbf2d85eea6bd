import type { Finding } from "../../core/findings/finding.ts";
import type { Locale } from "../../core/locale.ts";
import type { Context } from "../../engine/context.ts";
import { type Failure, failureOf } from "../../engine/results/failure.ts";
import {
  codeInTree,
  findWorkingTree,
  type IssueVerdict,
  type OpenedIssue,
  parseIssue,
  readHeader,
  verdictOf,
  type WorkingTree,
  withHolds,
} from "../qualify/index.ts";
import { type CommonBlocker, commonBlockers } from "./blockers.ts";
import { type Entry, entryOf } from "./dependencies/entry.ts";
import { circleAdvice, inDependencyOrder, Names } from "./dependencies/graph.ts";
import type { SourceOptions } from "./options.ts";
import { type Priority, priorityOf } from "./priority.ts";
import { type BacklogSource, gatherSources } from "./sources.ts";

export interface CheckedIssue {
  ref: string;
  verdict: IssueVerdict | "unreadable";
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

/** In characters. A batch takes each step together, which keeps the step's code in the processor's cache: a third less time. */
const BATCH = 100_000;

/** An issue between two steps. One that has failed takes no more. */
type Held<Value> = { ref: string; value: Value } | { ref: string; error: unknown };

async function* inBatches(sources: readonly BacklogSource[]): AsyncGenerator<Held<OpenedIssue>[]> {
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

type Judged = Entry & { issue: CheckedIssue };

function checked(batch: readonly Held<OpenedIssue>[], tree: WorkingTree | undefined, lang: Locale): Judged[] {
  const headed = after(batch, (opened) => ({ opened, header: readHeader(opened.source, lang) }));
  const loaded = after(headed, ({ opened, header }) => ({ opened, issue: parseIssue(opened.source, lang, header) }));
  const judged = after(loaded, ({ issue, opened }, ref): Judged => {
    const { foreign, holds } = opened;
    const { verdict, blockers } = withHolds(verdictOf(issue, lang, codeInTree(foreign ? undefined : tree)), holds);
    const found = { ref, verdict, title: issue.title ?? null, priority: priorityOf(issue.labels), blockers };
    return { ...entryOf(ref, { ...opened, issue }), issue: found };
  });
  return judged.map((held) =>
    "error" in held ? { ...entryOf(held.ref, undefined), issue: unreadable(held.ref, held.error, lang) } : held.value,
  );
}

/** No issue of a circle can ever start. */
function blockCircles(all: readonly Judged[], root: string | undefined, { cwd, lang }: Context): void {
  const dependents = all.filter(({ needs }) => needs.length > 0);
  if (dependents.length === 0) return;
  const names = new Names(all, [cwd, root ?? cwd]);
  const needsOf = (one: Judged): Judged[] =>
    one.needs
      .map((name) => names.find(name, one))
      .flatMap((found) => (found.length === 1 && !found[0]?.isDone ? found : []));
  for (const circle of inDependencyOrder(dependents, needsOf).circles) {
    const found = { rule: "dependency-circle", severity: "blocker", ...circleAdvice(circle, lang) } as const;
    for (const { issue, ref, line } of circle.slice(1))
      Object.assign(issue, { verdict: "needs-fix", blockers: [{ ...found, file: ref, line }, ...issue.blockers] });
  }
}

/** Gives each issue the verdict that `qualify` would. */
export async function backlogCheck(options: SourceOptions, context: Context): Promise<BacklogCheck> {
  const tree = findWorkingTree(context.cwd);
  const all: Judged[] = [];
  for await (const batch of inBatches(await gatherSources(options, "check", tree?.root, context)))
    for (const one of checked(batch, tree, context.lang)) all.push(one);
  blockCircles(all, tree?.root, context);
  const issues = all.map(({ issue }) => issue);
  return { issues, commonBlockers: commonBlockers(issues) };
}

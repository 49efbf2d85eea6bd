import type { Finding } from "../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Context } from "../../engine/context.ts";
import { type Failure, failureOf } from "../../engine/results/failure.ts";
import type { Priority } from "../plans/index.ts";
import {
  asTask,
  codeInTree,
  findWorkingTree,
  hasSettingsGate,
  headerOf,
  type IssueVerdict,
  isRunnable,
  type OpenedIssue,
  parsed,
  verdictOf,
  type WorkingTree,
  withHolds,
} from "../qualify/index.ts";
import { type CommonBlocker, commonBlockers } from "./blockers.ts";
import { type Entry, entryOf, isMarkedDone } from "./dependencies/entry.ts";
import { circleAdvice, inDependencyOrder, Names } from "./dependencies/graph.ts";
import { BLOCKED, Outside } from "./dependencies/link.ts";
import type { SourceOptions } from "./options.ts";
import { priorityOf } from "./priority.ts";
import { type BacklogSource, gatherSources } from "./sources.ts";
import { backlogMessages } from "./words.ts";

export interface CheckedIssue {
  ref: string;
  verdict: IssueVerdict | "done" | "unreadable";
  /** Whether `backlog run` would start it with this repository's settings. */
  runnable: boolean;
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

async function* inBatches(sources: AsyncIterable<BacklogSource>): AsyncGenerator<Held<OpenedIssue>[]> {
  let batch: Held<OpenedIssue>[] = [];
  let size = 0;
  for await (const source of sources) {
    batch.push("error" in source ? source : { ref: source.ref, value: source.opened });
    size += "error" in source ? 0 : source.opened.source.text.length;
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
  return {
    ref,
    verdict: "unreadable",
    runnable: false,
    title: null,
    priority: null,
    blockers: [],
    error: failureOf(error, lang),
  };
}

type Judged = Entry & { issue: CheckedIssue };

function checked(
  batch: readonly Held<OpenedIssue>[],
  tree: WorkingTree | undefined,
  hasGate: boolean,
  lang: Locale,
): Judged[] {
  const headed = after(batch, (opened) => ({ opened, header: headerOf(opened, lang) }));
  const read = after(headed, ({ opened, header }) => parsed(opened, lang, header));
  const all = after(read, (loaded, ref): Judged => {
    const { issue, foreign, holds } = loaded;
    const known = { ref, title: issue.title ?? null, priority: priorityOf(loaded) };
    const entry = entryOf(ref, loaded);
    if (isMarkedDone(entry)) return { ...entry, issue: { ...known, verdict: "done", runnable: false, blockers: [] } };
    const judged = withHolds(
      asTask(verdictOf(issue, lang, codeInTree(foreign ? undefined : tree)), loaded.planned),
      holds,
    );
    return { ...entry, issue: { ...known, ...judged, runnable: isRunnable(loaded, judged.blockers, hasGate) } };
  });
  return all.map((held) =>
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
      Object.assign(issue, {
        verdict: "needs-fix",
        runnable: false,
        blockers: [{ ...found, file: ref, line }, ...issue.blockers],
      });
  }
}

/** Nor can one that depends on a name which means no issue, or several. GitHub's own dependencies always mean one. */
async function blockUnknown(all: readonly Judged[], root: string | undefined, context: Context): Promise<void> {
  const dependents = all.filter(({ needs, number, isDone }) => needs.length > 0 && number === undefined && !isDone);
  if (dependents.length === 0) return;
  const words = backlogMessages[context.lang];
  const starts = [context.cwd, root ?? context.cwd] as const;
  const [names, outside] = [new Names(all, starts), new Outside(context, starts)];
  for (const one of dependents) {
    for (const name of one.needs) {
      const given = names.find(name, one);
      const found = given.length > 0 ? given : await outside.find(name, one, names.pathsOf(name, one));
      if (found.length === 1) continue;
      const refs = firstOf(found.map(({ ref }) => ref));
      const advice = refs ? words.ambiguousDependency(oneLine(name), refs) : words.unknownDependency(oneLine(name));
      const blocker: Finding = { rule: BLOCKED, severity: "blocker", file: one.ref, line: one.line, ...advice };
      Object.assign(one.issue, { verdict: "needs-fix", runnable: false, blockers: [blocker, ...one.issue.blockers] });
    }
  }
}

/** Gives each issue the verdict that `qualify` would. */
export async function backlogCheck(options: SourceOptions, context: Context): Promise<BacklogCheck> {
  const tree = findWorkingTree(context.cwd);
  const all: Judged[] = [];
  const hasGate = await hasSettingsGate(tree?.root, context.lang);
  for await (const batch of inBatches(gatherSources(options, "check", tree?.root, context)))
    for (const one of checked(batch, tree, hasGate, context.lang)) all.push(one);
  await blockUnknown(all, tree?.root, context);
  blockCircles(all, tree?.root, context);
  const issues = all.map(({ issue }) => issue);
  return { issues, commonBlockers: commonBlockers(issues) };
}

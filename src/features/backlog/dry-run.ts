// What a backlog holds, and the order in which it would run.
import type { Shown, Terminal } from "../../commands/terminal.ts";
import { InputError } from "../../core/findings/errors.ts";
import { warn } from "../../engine/context.ts";
import { failureOf } from "../../engine/results/failure.ts";
import type { Priority } from "../plans/index.ts";
import { findWorkingTree } from "../qualify/index.ts";
import { type DryRun, dryRunOf, renderDryRun } from "../run/index.ts";
import { issueFrom } from "./admit.ts";
import { type Entry, entryOf } from "./dependencies/entry.ts";
import { circleAdvice, inDependencyOrder, Names } from "./dependencies/graph.ts";
import type { SourceOptions } from "./options.ts";
import { byPriority, priorityOf } from "./priority.ts";
import { gatherSources } from "./sources.ts";

type Read = Entry & DryRun & { priority: Priority | null; isPlanned: boolean };

/** Ordinary issues are each task 1, so in a backlog of several they go by their own ids or names. */
function renamed(read: Read, isAlone: boolean, idsOf: (name: string) => string[]): Read {
  if (read.isPlanned) return read;
  const id = read.id ?? (isAlone ? "1" : read.ref);
  const tasks = read.tasks.map((task) => ({ ...task, id, done: read.isDone, after: read.needs.flatMap(idsOf) }));
  return { ...read, tasks, contracts: read.isDone ? [] : read.contracts.map((one) => ({ ...one, tasks: [id] })) };
}

export async function showDryRun(options: SourceOptions, terminal: Terminal): Promise<Shown> {
  const { context, lang } = terminal;
  const root = findWorkingTree(context.cwd)?.root;
  const [all, failures, plans]: [Read[], unknown[], Set<string>] = [[], [], new Set()];
  for await (const source of gatherSources(options, "check", root, context)) {
    try {
      const loaded = issueFrom(source, context);
      const file = loaded.planned?.plan.main.path;
      // Each issue of a plan knows all of the plan's tasks.
      const read = dryRunOf(loaded, file === undefined || !plans.has(file));
      if (file !== undefined) plans.add(file);
      all.push({
        ...entryOf(source.ref, loaded),
        ...read,
        priority: priorityOf(loaded),
        isPlanned: file !== undefined,
      });
    } catch (error) {
      failures.push(error);
    }
  }
  if (all.length === 0 && failures.length > 0) throw failures[0];
  for (const { code, ...advice } of failures.map((error) => failureOf(error, lang)))
    warn(context, { rule: code, ...advice });
  const names = new Names(all, [context.cwd, root ?? context.cwd]);
  const needsOf = (one: Read): Read[] => one.needs.flatMap((name) => names.find(name, one).slice(0, 1));
  const { ordered, circles } = inDependencyOrder(all.toSorted(byPriority), (one) => (one.isDone ? [] : needsOf(one)));
  if (circles[0]) throw new InputError("dependency-circle", circleAdvice(circles[0], lang));
  const shown = (one: Read): Read =>
    renamed(one, all.length === 1, (name) => [names.find(name, one).map(({ id, ref }) => id ?? ref)[0] ?? name]);
  const isBacklogMd = all.every(({ format }) => format === "backlog-md");
  const byId = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
  const tasks = all.flatMap((one) => shown(one).tasks);
  return renderDryRun(
    {
      format: [...new Set(all.map(({ format }) => format))].join(", ") || "issue",
      tasks: isBacklogMd ? tasks.sort((a, b) => byId.compare(a.id, b.id)) : tasks,
      contracts: ordered.flatMap((one) => shown(one).contracts),
    },
    terminal,
  );
}

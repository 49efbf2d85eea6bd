// Ties each issue of a queue to those that it depends on, in the queue or outside it.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { InputError, KnownError } from "../../../core/findings/errors.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../../core/findings/text.ts";
import type { Advice } from "../../../core/locale.ts";
import type { Context } from "../../../engine/context.ts";
import type { StoredRun } from "../../../engine/store/runs.ts";
import { parseIssueRef } from "../../../github/address.ts";
import type { LoadedIssue } from "../../qualify/index.ts";
import type { Queue, QueuedIssue } from "../queue.ts";
import { gatherSources, loadedFrom } from "../sources.ts";
import { backlogMessages } from "../words.ts";
import { DONE_FOLDERS, type Entry, entryOf } from "./entry.ts";
import { circleAdvice, inDependencyOrder, Names } from "./graph.ts";

type Known = Entry & { loaded?: LoadedIssue; queued?: QueuedIssue };

export const BLOCKED = "issue-blocked";

/** Finds the issues that were not given to this command. Each place is read once. */
export class Outside {
  private readonly read = new Map<string, Promise<Known[]>>();

  constructor(
    private readonly context: Context,
    private readonly starts: readonly [cwd: string, root: string],
  ) {}

  async find(name: string, from: Entry, paths: readonly string[]): Promise<Known[]> {
    const { cwd } = this.context;
    // GitHub has just said that this one is open.
    if (from.number !== undefined)
      return /^#\d+$/.test(name) ? [{ ...entryOf(name, undefined), number: Number(name.slice(1)) }] : [];
    const folder = resolve(cwd, dirname(from.ref));
    const files = paths.filter((path) => existsSync(path) && statSync(path).isFile());
    const folders = [folder, ...DONE_FOLDERS.map((done) => join(folder, "..", done))].filter(existsSync);
    for (const place of [...files, ...folders]) {
      const found = new Names(await this.entriesAt(relative(cwd, place) || "."), this.starts).find(name, from);
      if (found.length > 0) return found;
    }
    return parseIssueRef(name) ? (await this.entriesAt(name)).filter(({ loaded }) => loaded) : [];
  }

  private entriesAt(given: string): Promise<Known[]> {
    const entries = this.read.get(given) ?? this.load(given);
    this.read.set(given, entries);
    return entries;
  }

  private async load(given: string): Promise<Known[]> {
    const { context, starts } = this;
    const found: Known[] = [];
    for await (const source of gatherSources({ issues: [given] }, "check", starts[1], context)) {
      const { ref } = source;
      const loaded = await Promise.resolve(source)
        .then((one) => loadedFrom(one, context.lang))
        .catch((error) => (error instanceof KnownError ? undefined : Promise.reject(error)));
      const entry = entryOf(ref, loaded);
      found.push({ ...entry, loaded, isDone: entry.isDone || DONE_FOLDERS.includes(basename(dirname(ref))) });
    }
    return found;
  }
}

/** The newest proven run of an issue that is not in the queue. */
function provenRunOf({ number, loaded }: Known, runs: readonly StoredRun[]): StoredRun | undefined {
  return runs.find(({ state: { ending, start, contract } }) => {
    const { issue } = contract;
    const isOfIt = number === undefined ? issue?.name === loaded?.name : issue?.number === number;
    return ending?.outcome === "proven" && !start.subject && issue !== null && isOfIt && !loaded?.foreign;
  });
}

/** Gives each issue its `after` and `afterRuns`, and a hold for whatever it lacks. Returns them in an order that can run. */
export async function link(queue: Queue, runs: readonly StoredRun[]): Promise<QueuedIssue[]> {
  const { issues, repository, context } = queue;
  const words = backlogMessages[context.lang];
  const starts = [context.cwd, repository.root] as const;
  const entries = issues.map((queued): Known => ({ ...entryOf(queued.ref, queued.loaded), queued }));
  const done = queue.done.map(({ ref, loaded }): Known => entryOf(ref, loaded));
  const [names, outside] = [new Names([...entries, ...done], starts), new Outside(context, starts)];
  for (const entry of entries) {
    const { queued, ref, line } = entry;
    if (!queued?.loaded || entry.needs.length === 0) continue;
    const holds: Finding[] = (queued.loaded.holds ?? []).filter(({ rule }) => rule !== BLOCKED);
    const hold = (advice: Advice): void =>
      void holds.push({ rule: BLOCKED, severity: "blocker", file: ref, line, ...advice });
    for (const name of entry.needs) {
      const inQueue = names.find(name, entry);
      const [one, ...others] =
        inQueue.length > 0 ? inQueue : await outside.find(name, entry, names.pathsOf(name, entry));
      const run = one && !one.queued ? provenRunOf(one, runs) : undefined;
      if (!one) hold(entry.number === undefined ? words.unknownDependency(oneLine(name)) : words.dependsOnOther(name));
      else if (others.length > 0)
        hold(words.ambiguousDependency(oneLine(name), firstOf([one, ...others].map((each) => each.ref))));
      else if (one.isDone) continue;
      else if (one.queued) queued.after.push(one.queued);
      else if (run) queued.afterRuns.push(run.id);
      else hold(words.dependsOnOther(oneLine(one.ref)));
    }
    queued.loaded = { ...queued.loaded, holds };
  }
  const { ordered, circles } = inDependencyOrder(issues, ({ after }) => after);
  if (circles[0]) throw new InputError("dependency-circle", circleAdvice(circles[0], context.lang));
  return ordered;
}

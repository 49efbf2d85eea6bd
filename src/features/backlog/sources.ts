import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { InputError } from "../../core/findings/errors.ts";
import type { Locale } from "../../core/locale.ts";
import type { Context } from "../../engine/context.ts";
import { parseIssueRef } from "../../github/address.ts";
import { listIssues } from "../../github/list.ts";
import { partsWithWork, readPlanFile, TASK_FILES } from "../plans/index.ts";
import {
  documentOf,
  githubRemotes,
  issueOpener,
  type LoadedIssue,
  type NamedWork,
  openWork,
  parsed,
  workIn,
} from "../qualify/index.ts";
import { expanded, type Opened } from "./expand.ts";
import type { SourceOptions } from "./options.ts";
import { backlogMessages } from "./words.ts";

/** An issue or a plan that is named and not yet read, so that ten thousand need not be held at once. */
interface Source {
  ref: string;
  open(): Promise<NamedWork>;
}

/** One issue, or why it could not be read. */
export type BacklogSource = Opened | { ref: string; error: unknown };

/** `identity` is the same for two names of one issue. */
type Found = Source & { identity: string };

const MARKDOWN = /\.(?:md|markdown)$/i;
const NO_ISSUE = /^(?:\.|node_modules$|readme(?:\.[\w-]+)?\.(?:md|markdown)$)/i;

/** `2.md` comes before `10.md`, in every locale. */
function inNaturalOrder<Item extends { name: string }>(items: Item[]): Item[] {
  const keyed = items.map((item) => ({ item, key: item.name.replace(/\d+/g, (digits) => digits.padStart(12, "0")) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

/** A link to a folder is not followed. A folder that cannot be listed is an issue that cannot be read. */
function filesUnder(shown: string, path: string, root: string | undefined, context: Context): Found[] {
  // Paths are worked out once for the folder, since that takes as long as reading a file.
  const inside = (folder: string): string => join(folder, "x").slice(0, -1);
  const typed = resolve(context.cwd, shown);
  const [refs, paths, identities] = [inside(shown), inside(typed), inside(path)];
  const fromRoot = inside(relative(root ?? context.cwd, typed));
  try {
    const entries = inNaturalOrder(readdirSync(path, { withFileTypes: true }));
    const parts = new Set(
      partsWithWork(
        path,
        entries.map(({ name }) => name),
      ),
    );
    return entries.flatMap((entry): Found | Found[] => {
      const { name } = entry;
      const holdsTasks = TASK_FILES.test(name);
      if (!parts.has(name) || (NO_ISSUE.test(name) && !holdsTasks)) return [];
      const ref = refs + name;
      if (entry.isDirectory()) return filesUnder(ref, identities + name, root, context);
      if (!MARKDOWN.test(name) && !holdsTasks) return [];
      const open = async (): Promise<NamedWork> =>
        workIn(documentOf(readPlanFile(ref, paths + name, context.lang), fromRoot + name), root, context);
      return { ref, identity: identities + name, open };
    });
  } catch (error) {
    return [{ ref: shown, identity: path, open: () => Promise.reject(error) }];
  }
}

function realPathOf(path: string): string | undefined {
  try {
    return realpathSync(path);
  } catch {
    return undefined;
  }
}

async function labelled(
  labels: string[],
  isForAgent: boolean,
  root: string | undefined,
  context: Context,
): Promise<Found[]> {
  const [home] = await githubRemotes(root, context);
  if (!home) throw new InputError("no-github-remote", backlogMessages[context.lang].noGithubRemote);
  const opened = issueOpener(context, isForAgent);
  return (await listIssues(home.repository, labels, context)).map(({ number, read }) => ({
    ref: `#${number}`,
    identity: `#${number}`,
    open: async () => ({ opened: await opened(read()) }),
  }));
}

/** Each issue once, in the order given. */
export async function* gatherSources(
  { issues = [], label = [] }: SourceOptions,
  purpose: "check" | "run",
  root: string | undefined,
  context: Context,
): AsyncGenerator<BacklogSource> {
  const words = backlogMessages[context.lang];
  if (issues.length + label.length === 0 || issues.some((given) => given === "-" || given.trim() === ""))
    throw new InputError("usage", words.nothingGiven);
  const open = (ref: string): Promise<NamedWork> => openWork(ref, root, context);
  const named = issues.flatMap((ref): Found[] => {
    const path = realPathOf(resolve(context.cwd, ref));
    if (path !== undefined && statSync(path).isDirectory()) return filesUnder(ref, path, root, context);
    const remote = path === undefined ? parseIssueRef(ref) : undefined;
    const isTask = /^.+#./.test(ref);
    if (path === undefined && !remote && !isTask && issues.length + label.length === 1)
      throw new InputError("file-not-found", { file: ref, ...words.nothingThere });
    return [
      { ref, identity: path ?? (remote && !remote.repository ? `#${remote.number}` : ref), open: () => open(ref) },
    ];
  });
  const sources = new Map<string, Source>();
  for (const found of [...named, ...(label.length > 0 ? await labelled(label, purpose === "run", root, context) : [])])
    if (!sources.has(found.identity)) sources.set(found.identity, found);
  const seen = new Set<string>();
  for (const { ref, open: read } of sources.values())
    yield* await read()
      .then((work): BacklogSource[] => expanded(ref, work, seen, root, context))
      .catch((error) => [{ ref, error }]);
}

export function loadedFrom(source: BacklogSource, lang: Locale): LoadedIssue {
  if ("error" in source) throw source.error;
  return parsed(source.opened, lang);
}

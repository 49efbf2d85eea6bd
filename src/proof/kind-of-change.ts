import { nameOf } from "../core/contract/paths.ts";
import { fromEach } from "../languages/table.ts";
import type { Change } from "../system/git/trees.ts";
import type { Evidence } from "./evidence.ts";
import { isLockfile } from "./gates/setup.ts";
import { isProse, roleOf } from "./yardstick/names.ts";
import { textOf } from "./yardstick/touched.ts";

export type KindOfChange = "documents" | "dependencies" | "tests" | "code";

const LICENCE = /^(?:LICEN[CS]E|COPYING)(?:-\w+)?$/i;
const PICTURE_IN_DOCS = /(?:^|\/)docs?\/.*\.(?:png|jpe?g|gif|svg|webp)$/i;
/** Among source, a text may be a template or a prompt, and so be what the program does. */
const AMONG_SOURCE = /(?:^|\/)(?:src|lib|app|pkg|internal|templates?|prompts?|data|assets)\/(?!(?:.*\/)?README)/;

function isDocument(path: string): boolean {
  return (isProse(path) && !AMONG_SOURCE.test(path)) || LICENCE.test(nameOf(path)) || PICTURE_IN_DOCS.test(path);
}

async function changesOnlyDependencies({ repository }: Evidence, { path, before, after }: Change): Promise<boolean> {
  if (isLockfile(path)) return true;
  const [old, now] = [await textOf(repository, before), await textOf(repository, after)];
  return fromEach("withoutDependencies").some((without) => {
    const rest = without(nameOf(path), now);
    return rest !== undefined && rest === without(nameOf(path), old);
  });
}

/** What a change is made of, beside its documents. All that cannot be told for sure is `code`. */
export async function kindOfChange(evidence: Evidence): Promise<KindOfChange> {
  // A request may ask for behaviour, which then needs a test whatever was changed.
  if (evidence.contract.issue) return "code";
  const others = evidence.changes.filter(({ path }) => roleOf(path) || !isDocument(path));
  if (others.length === 0) return "documents";
  if (others.every(({ path }) => roleOf(path) === "test" || roleOf(path) === "fixture")) return "tests";
  for (const change of others) if (!(await changesOnlyDependencies(evidence, change))) return "code";
  return "dependencies";
}

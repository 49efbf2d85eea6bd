// A doctest goes with the item that it documents, so the base's version of it cannot be tried on the new code.
import type { TestResult } from "../../languages/runners/runner.ts";
import { walk } from "../../languages/source/walk.ts";
import { type Evidence, once } from "../evidence.ts";
import { roleOf } from "../yardstick/names.ts";
import { isSourceFile, overlayFor, textOf } from "../yardstick/touched.ts";
import { lostExamples, testAbove } from "./examples.ts";
import { parsed } from "./parsed.ts";

const DEFINITION = /_(?:item|definition|variant)$|^(?:function|class)_declaration$/;

async function namesIn(path: string, text: string): Promise<string[]> {
  const found = (await parsed(path, text))?.read((root) =>
    walk(root).flatMap(({ type, node }) => (DEFINITION.test(type) && node.childForFieldName("name")?.text) || []),
  );
  return found ?? [];
}

/** The names that a source file defines less often than it did, beside those of its tests. */
const removedNames = once(async ({ repository, changes }: Evidence): Promise<Set<string>> => {
  const removed = new Set<string>();
  for (const { path, before, after } of changes.filter((change) => change.before && !roleOf(change.path))) {
    const overlay = await overlayFor(path);
    const counts = new Map<string, number>();
    const count = async (text: string, by: number): Promise<void> => {
      for (const name of await namesIn(path, text)) counts.set(name, (counts.get(name) ?? 0) + by);
    };
    for (const [entry, by] of [
      [before, 1],
      [after, -1],
    ] as const) {
      const text = await textOf(repository, entry);
      await count(text, by);
      if (overlay) await count(overlay.part(text), -by);
    }
    for (const [name, lost] of counts) if (lost > 0) removed.add(name);
  }
  return removed;
});

/** Did this test stand in a source file, and go together with that file, its item, or something that it calls? */
export async function wentWithItsCode(evidence: Evidence, test: TestResult): Promise<boolean> {
  const { repository, changes, before, touched } = evidence;
  const change = changes.find(({ path }) => path === test.file);
  if (!change || !isSourceFile(touched, change.path)) return false;
  if (!change.after) return true;
  const tests = before.tests.filter(({ file }) => file === test.file);
  const lost = lostExamples(await textOf(repository, change.before), await textOf(repository, change.after))
    .flat()
    .filter(({ line }) => testAbove(tests, line)?.id === test.id);
  const removed = await removedNames(evidence);
  const words = [test.name, ...lost.map(({ text }) => text)].join(" ").match(/[\p{L}\p{N}_]+/gu) ?? [];
  return words.some((word) => removed.has(word));
}

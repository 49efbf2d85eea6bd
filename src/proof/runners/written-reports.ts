import { createReadStream, statSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { LoadError, TestResult, Traces } from "../../languages/runners/runner.ts";
import { matches } from "../../languages/table.ts";
import { LineBatcher } from "../../system/capture.ts";

/** What one JUnit document or TAP stream holds. */
export interface Told {
  tests: Omit<TestResult, "id">[];
  loadErrors: LoadError[];
}

/** Listing them may be slow, and two readers ask. */
const listed = new WeakMap<Traces, Promise<string[]>>();

/** The absolute paths of the files with this ending that the command wrote, in a fixed order. */
export async function writtenFiles(traces: Traces, ending: string): Promise<string[]> {
  const written = listed.get(traces) ?? traces.written();
  listed.set(traces, written);
  return (await written)
    .filter((file) => file.toLowerCase().endsWith(ending) && !matches("installed", file))
    .sort()
    .map((file) => join(traces.root, file))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

/** Reads a file of any size, and hands over each line without its end or colour codes. */
export async function readLines(path: string, take: (line: string) => void): Promise<void> {
  const batcher = new LineBatcher((bytes) => {
    const text = stripVTControlCharacters(bytes.toString()).replace(/^\ufeff|\r?\n$/g, "");
    for (const line of text.split(/\r?\n/)) take(line);
  });
  for await (const chunk of createReadStream(path)) batcher.push(chunk);
  batcher.flush();
}

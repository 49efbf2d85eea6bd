import { nodeTest } from "../../languages/javascript/runners/node-test.ts";
import type { RunnerReport, Traces } from "../../languages/runners/runner.ts";
import { tap } from "./tap.ts";

/** Enough of a report's tests to tell whether some TAP is about them. */
const SAMPLE = 50;

/** A runner's own TAP reporter joins and escapes names in its own way, so half of them are proof enough. */
function isRetoldIn(names: string, { tests }: RunnerReport): boolean {
  const sample = tests.slice(0, SAMPLE).map(({ name }) => name.split(/ > |::/).at(-1) ?? name);
  return sample.filter((name) => names.includes(name)).length * 2 >= sample.length;
}

/** The TAP of a second runner in the same command, as in `tap && jest`. None where it may be a known runner's own. */
export async function tapBeside(known: readonly RunnerReport[], traces: Traces): Promise<RunnerReport[]> {
  // node:test prints TAP unasked, and reading that again would slow every gate.
  if (known.some(({ runner }) => runner === nodeTest.name)) return [];
  const [report] = await tap.read(traces);
  // What is not well formed is likelier to be something that a test printed.
  if (!report || report.tests.length === 0 || report.loadErrors.length > 0) return [];
  const names = report.tests.map(({ name }) => name).join("\n");
  return known.some((own) => isRetoldIn(names, own)) ? [] : [report];
}

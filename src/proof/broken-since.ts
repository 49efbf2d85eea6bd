// What a new base has broken by itself, as against what the work was there to mend.
import { isUnder } from "../core/contract/paths.ts";
import { codeSpan } from "../core/findings/text.ts";
import { MOST_FINDINGS_OF_A_GUARD } from "./assess.ts";
import type { Assessment } from "./assessment.ts";
import type { GateRun } from "./gates/suite.ts";
import { ownFailures, Results } from "./results.ts";

interface GateOnNewBase {
  without: GateRun;
  /** Undefined where the work could not be tried, as with a conflict. */
  withWork: GateRun | undefined;
  /** Known failures and flaky tests. */
  excused: readonly string[];
}

/**
 * Names what fails in one gate on a new base, with the work too, and was not red on the base of the `earlier` proof.
 * Where that cannot be told, it names nothing.
 */
export function brokenSince(
  { gates, turnedGreen = [] }: Pick<Assessment, "gates" | "turnedGreen">,
  place: number,
  { without, withWork, excused }: GateOnNewBase,
): string[] {
  const onOldBase = gates[place]?.onBase;
  if (!onOldBase || without.green || withWork?.green || without.gate.kind !== "command") return [];
  const [before, after] = [new Results(without.reports), new Results((withWork ?? without).reports)];
  const failed = ownFailures(before, excused);
  const unloaded = before.loadErrors.map(({ path }) => path).filter((path) => !excused.includes(path));
  const command = codeSpan(without.gate.command);
  if (before.with("failed").length + before.loadErrors.length === 0) return onOldBase.green ? [command] : [];
  // A proof lists the tests that its work turned green, up to a limit.
  const isListed =
    turnedGreen.length > 0 ? turnedGreen.length < MOST_FINDINGS_OF_A_GUARD : onOldBase.tests?.failed === 0;
  if (!onOldBase.green && !isListed) return [];
  const mended = onOldBase.green ? [] : turnedGreen;
  const loadedBefore = (path: string): boolean =>
    onOldBase.green || (mended.length > 0 && mended.every(({ file }) => file && !isUnder(file, path)));
  return [
    ...failed.filter((test) => after.wasRed(test) && !mended.some(({ id }) => id === test.id)).map(({ name }) => name),
    ...unloaded
      .filter((path) => loadedBefore(path) && after.loadErrors.some((error) => error.path === path))
      .map((path) => path || command),
  ];
}

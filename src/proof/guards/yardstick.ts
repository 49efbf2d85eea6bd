import { isUnder, nameOf } from "../../core/contract/paths.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { firstOf } from "../../core/findings/text.ts";
import type { LoadError, TestResult } from "../../languages/runners/runner.ts";
import { type Evidence, isExcused, mended } from "../evidence.ts";
import { type OldYardstick, oldYardstick } from "../experiments/old-yardstick.ts";
import { changedLines, changesBehind } from "../yardstick/hunks.ts";
import { isTestMaterial, type Touched } from "../yardstick/touched.ts";
import { redGateFinding } from "./green.ts";
import type { Guard } from "./guard.ts";

const MOST_FINDINGS = 20;

/** Go and Cargo fail to build a whole folder, which may be the root. Its changed test files say more. */
function unloaded({ path, message }: LoadError, restored: readonly Touched[]): { name: string; file: string } {
  const inside = restored.filter((change) => change.role === "test" && change.before && isUnder(change.path, path));
  const blamed = inside.filter((change) => message.includes(nameOf(change.path)));
  const files = (blamed.length > 0 ? blamed : inside).map((change) => change.path);
  const firstBlamed = /^([^\s:]+\.\w+):/m.exec(message)?.[1];
  return { name: firstOf(files) || path || (firstBlamed ?? "."), file: files[0] ?? path };
}

/** Tests that do not pass under the base's yardstick, and whether each passed on the base. */
function objections(
  evidence: Evidence,
  { results, restored }: OldYardstick,
): { name: string; about?: string; file?: string; line?: number; held: boolean }[] {
  const { before } = evidence;
  // Tests that are gone are reported as missing, so they must not crowd out those that were rewritten.
  const isGone = ({ id }: TestResult): number => Number(!evidence.after.get(id));
  const failed = results
    .with("failed")
    .filter((test) => !isExcused(evidence, test))
    .sort((a, b) => isGone(a) - isGone(b));
  const ranThere = new Set(results.tests.map(({ file }) => file));
  const hidden = mended(evidence).filter(
    ({ id, file }) =>
      before.get(id) && (results.get(id)?.status === "skipped" || (!results.get(id) && ranThere.has(file))),
  );
  // A red test that no longer loads is excused only by source that has moved.
  const hasMoved = evidence.changes.some(
    ({ path, after }) => !after && !evidence.touched.some((own) => own.path === path),
  );
  const holdsRed = (path: string): boolean =>
    before.with("failed").some((test) => isUnder(test.file ?? "", path) && !isExcused(evidence, test));
  return [
    // Where only a part of a file was put back, its tests stand on other lines than the base's.
    ...[...failed, ...hidden].map((test) => ({
      ...test,
      line: before.get(test.id)?.line ?? test.line,
      held: !before.wasRed(test),
    })),
    ...results.loadErrors
      .filter(({ path }) => !evidence.contract.knownFailures.includes(path))
      .map(({ path, message }) => ({
        ...unloaded({ path, message }, restored),
        about: path,
        held: !before.failedToLoad(path) && (hasMoved || !holdsRed(path)),
      })),
  ];
}

export const yardstick: Guard = {
  id: "yardstick",
  condition: 4,
  needs: "green",
  async check(evidence) {
    const { words, baseIsRed } = evidence;
    const old = await oldYardstick(evidence);
    const { restored, red } = old;
    if (restored.length === 0) return { findings: [], saw: words.yardstickUntouched };
    // A new test file seldom bends anything, so the others are named first.
    const telling = restored.filter((change) => change.before || !isTestMaterial(change));
    const suspects: Touched[] = telling.length > 0 ? telling : restored;
    const paths = firstOf(suspects.map(({ path }) => path));
    const mayBeTheWork = suspects.every(({ doubtful }) => doubtful);
    const findings: Finding[] = [];
    for (const { name, about = name, file, line, held } of objections(evidence, old).slice(0, MOST_FINDINGS)) {
      const lines = await changesBehind(evidence, { file, line }, suspects);
      const place = { ...lines, about };
      findings.push(
        held || mayBeTheWork
          ? { rule: "behaviour-changed", severity: "review", ...place, ...words.behaviourChanged(name) }
          : { rule: "yardstick-bent", severity: "violation", ...place, ...words.bentForTest(name, paths) },
      );
    }
    if (red) {
      const run = red.gates.find(({ green }) => !green);
      const place = await changedLines(
        evidence,
        (suspects.find((change) => !isTestMaterial(change)) ?? suspects[0])?.path ?? "",
      );
      const detail = [place.detail, run && redGateFinding(evidence, run).detail].filter(Boolean).join("\n\n");
      const severity = baseIsRed && !mayBeTheWork ? "violation" : "review";
      // Without names, the old tests fail as a whole where a known runner would report changed behaviour.
      const forReview = suspects.every(isTestMaterial) ? words.oldTestsFail(paths) : words.needsNewYardstick(paths);
      const said = severity === "review" ? forReview : words.bentForGate(paths);
      findings.push({ rule: "yardstick-bent", severity, ...place, ...said, detail });
    }
    return { findings, saw: words.yardstickHeld(firstOf(restored.map(({ path }) => path))) };
  },
};

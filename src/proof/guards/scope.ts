import { folderOf, joinPath } from "../../core/contract/paths.ts";
import { scopeMatcher } from "../../core/contract/scope.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { firstOf } from "../../core/findings/text.ts";
import type { Evidence } from "../evidence.ts";
import { isLockfile, MANIFESTS } from "../gates/setup.ts";
import { isProse, ownerOfSnapshot, roleOf } from "../yardstick/names.ts";
import type { Guard } from "./guard.ts";

/** What a scope implies though it does not say so. */
function allowances(
  { contract, newTests, gateRunner, changes }: Evidence,
  inScope: (path: string) => boolean,
): (path: string) => boolean {
  const { baseFiles, newTestFiles } = gateRunner.gateContext.baseAnalysis;
  const isTest = (path: string): boolean => /^(?:test|fixture)$/.test(roleOf(path) ?? "");
  const hasRoomForTests = (): boolean =>
    contract.scope.some((entry) => isTest(entry) || isTest(`${entry}/`)) ||
    [...baseFiles.keys()].some((path) => isTest(path) && inScope(path));
  const mayWriteTests = newTests !== "no" && !hasRoomForTests();
  const changedManifest = changes.some(({ path }) => MANIFESTS.some((name) => path.endsWith(name)) && inScope(path));
  return (path) =>
    newTestFiles.includes(path) ||
    inScope(ownerOfSnapshot(path)) ||
    (mayWriteTests && isTest(path)) ||
    // The user may have the exam added to the work.
    (contract.examiner !== undefined && isTest(path) && /exam/i.test(path) && !baseFiles.has(path)) ||
    (isLockfile(path) && (changedManifest || MANIFESTS.some((name) => inScope(joinPath(folderOf(path), name)))));
}

export const scope: Guard = {
  id: "scope",
  condition: 8,
  needs: "nothing",
  check(evidence) {
    const { contract, changes, words } = evidence;
    if (contract.scope.length === 0) return { notChecked: words.noScope };
    const inScope = scopeMatcher(contract);
    const outside = changes.filter(({ path }) => !inScope(path));
    const isAllowed = outside.length > 0 ? allowances(evidence, inScope) : inScope;
    const listed = firstOf(contract.scope, 8);
    const findings = outside
      .filter(({ path }) => !isAllowed(path))
      .map(
        ({ path }): Finding => ({
          rule: "out-of-scope",
          severity: isProse(path) ? "review" : "violation",
          file: path,
          ...words.outOfScope(listed),
        }),
      );
    return { findings, saw: words.inScope(listed) };
  },
};

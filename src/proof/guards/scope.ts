import { folderOf, joinPath, nameOf } from "../../core/contract/paths.ts";
import { scopeMatcher } from "../../core/contract/scope.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { firstOf } from "../../core/findings/text.ts";
import { fromEach } from "../../languages/table.ts";
import type { Change } from "../../system/git/trees.ts";
import type { Evidence } from "../evidence.ts";
import { isLockfile, MANIFESTS } from "../gates/setup.ts";
import { isProse, ownerOfSnapshot, roleOf } from "../yardstick/names.ts";
import { textOf } from "../yardstick/touched.ts";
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

/** Running the tests was enough to rewrite this lockfile, and it pins what it did. */
async function pinsTheSame({ repository }: Evidence, { path, before, after }: Change): Promise<boolean> {
  if (!isLockfile(path) || !before || !after) return false;
  const texts = [await textOf(repository, before), await textOf(repository, after)];
  return fromEach("lockedPart").some((partOf) => {
    const [old, now] = texts.map((text) => partOf(nameOf(path), text));
    return old !== undefined && old === now;
  });
}

export const scope: Guard = {
  id: "scope",
  condition: 8,
  needs: "nothing",
  async check(evidence) {
    const { contract, changes, words } = evidence;
    if (contract.scope.length === 0) return { notChecked: words.noScope };
    const inScope = scopeMatcher(contract);
    const outside: Change[] = [];
    for (const change of changes)
      if (!inScope(change.path) && !(await pinsTheSame(evidence, change))) outside.push(change);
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

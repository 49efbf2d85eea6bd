import type { Contract } from "../../core/contract/contract.ts";
import type { TestResult } from "../../languages/runners/runner.ts";
import type { Evidence } from "../evidence.ts";

/** Case, spaces and punctuation aside. */
export function squashed(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** The tests on the commit that stand for one `T-NNN` of the Plan. */
export function testsFor({ before, after }: Evidence, { id, statement }: Contract["tests"][number]): TestResult[] {
  const [wanted, byId] = [squashed(statement), new RegExp(`${squashed(id)}(?!\\d)`)];
  const hasId = (name: string): boolean =>
    byId.test(squashed(name)) ||
    new RegExp(`(?<![a-z])${squashed(id).replace(/^t/, "t[-_ ]?")}(?!\\d)`, "i").test(name);
  const byStatement = after.tests.filter(({ name }) => wanted !== "" && squashed(name).includes(wanted));
  if (byStatement.length > 0) return byStatement;
  // Every Plan starts at T-001, so a new test with the id is the likelier one.
  const named = after.tests.filter(({ name }) => hasId(name));
  const added = named.filter((test) => before.get(test.id)?.status !== "passed");
  return added.length > 0 ? added : named;
}

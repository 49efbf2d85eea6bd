import type { TestResult } from "./runner.ts";

/** The same order in every locale. */
export const byCodeUnit = (a = "", b = ""): number => Number(a > b) - Number(a < b);

/** Gives each test its id. Tests that share a file and a name are numbered in the order given. */
export function withIds(tests: Omit<TestResult, "id">[]): TestResult[] {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return tests.map((test) => {
    const plain = test.file ? `${test.file} > ${test.name}` : test.name;
    let count = counts.get(plain) ?? 0;
    let id: string;
    // A test may itself be named "x #2".
    do {
      count += 1;
      id = count === 1 ? plain : `${plain} #${count}`;
    } while (taken.has(id));
    counts.set(plain, count);
    taken.add(id);
    return { id, ...test };
  });
}

import { type RustItem, rustItems } from "./rust-items.ts";
import { codeOnly } from "./scan.ts";

const TEST_ATTRIBUTE = /^#\s*\[\s*(?:(?:::)?\w+::)*(?:test|rstest|test_case|wasm_bindgen_test|quickcheck)\s*[(\]]/;

/** Does this `cfg` hold only in a test build? `any(test, …)` and `not(test)` also hold in others. */
function needsTestBuild(attribute: string): boolean {
  const condition = /^#!?\[cfg\((.*)\)\]$/.exec(codeOnly(".rs", attribute).replace(/\s/g, ""))?.[1] ?? "";
  const enclosing: string[] = [];
  let loose = 0;
  for (const [token] of condition.matchAll(/\w+\(?|\)/g)) {
    if (token === "test" && loose === 0) return true;
    if (token === ")") loose -= enclosing.pop() === "all(" ? 0 : 1;
    else if (token.endsWith("(")) {
      enclosing.push(token);
      loose += token === "all(" ? 0 : 1;
    }
  }
  return false;
}

export function isRustTest({ kind, attributes }: RustItem): boolean {
  return kind === "fn" && attributes.some((attribute) => TEST_ATTRIBUTE.test(attribute));
}

/** The test code of a Rust file: items under `#[cfg(test)]` and test functions, with their attributes. */
export function rustTestRanges(text: string): { start: number; end: number }[] {
  const items = rustItems(text);
  const preamble = codeOnly(".rs", text.slice(0, items[0]?.start));
  if (preamble.split(/(?=#)/).some((inner) => needsTestBuild(inner))) return [{ start: 0, end: text.length }];
  const ranges: { start: number; end: number }[] = [];
  for (const item of items) {
    if (item.start < (ranges.at(-1)?.end ?? 0)) continue;
    if (isRustTest(item) || item.attributes.some(needsTestBuild)) ranges.push({ start: item.start, end: item.end });
  }
  return ranges;
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { readYaml } from "../../../src/core/markdown/front-matter-yaml.ts";
import { readPlainHeader } from "../../../src/features/qualify/issue/plain-header.ts";

test("bare titles and lists of several lines are read as YAML reads them, or not at all", () => {
  const usual = fc.constantFrom("bug", "priority:high", "Export 2 files", "不具合 a/b.c", "'a: #b'", '"[Bug] a"', "No");
  const odd = fc.constantFrom(
    "True",
    "NULL",
    "1e3",
    "0x1",
    ".inf",
    "a: b",
    "a #b",
    "'a''b'",
    "a:",
    "a ",
    "~",
    "- a",
    "",
  );
  const item = fc.oneof({ weight: 6, arbitrary: usual }, odd);
  const lead = fc.constantFrom("\n- ", "\n  - ", "\n  - ", "\n  - ", "\n  ");
  const value = fc.oneof(
    item.map((one) => ` ${one}`),
    fc.array(item, { maxLength: 3 }).map((items) => ` [${items.join(", ")}]`),
    fc.array(fc.tuple(lead, item), { maxLength: 3 }).map((items) => items.flat().join("")),
  );
  const entry = fc.tuple(fc.constantFrom("title:", "labels:"), value).map((parts) => parts.join(""));
  let quick = 0;
  const property = fc.property(fc.array(entry, { minLength: 1, maxLength: 2 }), (entries) => {
    const yaml = { text: entries.join("\n"), line: 2 };
    const read = readPlainHeader(yaml);
    if (!read) return;
    quick += 1;
    expect(read).toEqual(readYaml(yaml, "issue.md", "en"));
  });
  fc.assert(property, { seed: 11, numRuns: 1000 });
  expect(quick).toBeGreaterThan(200);
});

import { expect, test } from "vitest";
import { readDocument } from "../../src/grade/document.ts";
import { anchorsOf } from "../../src/grade/rules/anchors.ts";
import { readPage } from "../../src/grade/rules/page.ts";
import { applyRules } from "../../src/grade/rules/table.ts";

test("thousands of dead anchors among thousands of headings each get the nearest", () => {
  const text = `# T\n\n${"[a](#setup)\n\n".repeat(2500)}`;
  const anchors = new Set([...Array.from({ length: 2500 }, (_, at) => `part-${at}`), "set-up"]);
  const page = readPage("a.md", readDocument("a.md", text, undefined, "en").front, "en");
  const findings = applyRules(page, { has: () => true, anchorsOf: () => anchors }, "en");
  expect(findings).toHaveLength(1000);
  expect(findings.at(-1)).toMatchObject({ rule: "dead-link", fix: expect.stringContaining("set-up") });
});

test("a custom id that is never closed is read in one pass", () => {
  const text = `# T {#top .wide}\n\n{#${"a".repeat(500_000)}\n`;
  const page = readPage("a.md", readDocument("a.md", text, undefined, "en").front, "en");
  expect([...anchorsOf(page)]).toContain("top");
});

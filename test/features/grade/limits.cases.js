import { expect, test } from "vitest";
import { readDocument } from "../../../src/features/grade/document.ts";
import { anchorsOf } from "../../../src/features/grade/rules/anchors.ts";
import { readPage } from "../../../src/features/grade/rules/page.ts";
import { applyRules } from "../../../src/features/grade/rules/table.ts";
import { CLEAN, documentFolder } from "./support.js";

test("a document past a limit is exit 2, and the others are still graded", async () => {
  const place = documentFolder({
    "huge.md": "a\n".repeat(1_100_000),
    "deep.md": `${"> ".repeat(60)}a\n`,
    "ok.md": CLEAN,
  });
  expect(await place.shown("run", {})).toMatchObject({
    exitCode: 2,
    json: { error: { code: expect.stringMatching(/^too-/) }, problems: [{}, {}] },
  });
  expect(place.record("ok.md")).not.toBeNull();
  expect(await place.shown("run", { path: ["deep.md"] })).toMatchObject({
    exitCode: 2,
    json: { error: { code: "too-deep", file: "deep.md", line: 1 } },
  });
  for (const command of ["list", "plan", "run", "validate"]) {
    expect(await place.shown(command, { path: ["huge.md"] })).toMatchObject({
      exitCode: 2,
      json: { error: { code: "too-large", file: "huge.md" } },
    });
  }
  expect((await place.shown("list", {})).exitCode).toBe(0);
  expect((await place.shown("plan", {})).exitCode).toBe(0);
});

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

import { expect, test, vi } from "vitest";
import * as z from "zod";
import { RULES } from "../../../src/features/qualify/rules/table.ts";
import { sarifOf } from "../../../src/features/qualify/show/sarif.ts";

vi.stubGlobal("DONEWHEN_VERSION", "1.0.0");

// What SARIF 2.1.0 requires of the objects that we write, and what GitHub's code scanning adds.
const text = (most = 1024) => z.strictObject({ text: z.string().min(1).max(most) });
const relativeUri = z.string().regex(/^(?!\/)(?:[\w.~!*'()/-]|%[0-9A-F]{2})+$/);
const physicalLocation = z.strictObject({
  artifactLocation: z.strictObject({ uri: relativeUri }),
  region: z.strictObject({ startLine: z.int().min(1) }),
});
const rule = z.strictObject({ id: z.string(), shortDescription: text(), fullDescription: text(), help: text() });
const result = z.strictObject({
  ruleId: z.string(),
  ruleIndex: z.int().min(0),
  level: z.enum(["note", "warning", "error"]),
  message: text(),
  locations: z.array(z.strictObject({ physicalLocation })).min(1),
});
const driver = z.strictObject({ name: z.string(), version: z.string(), rules: z.array(rule) });
const run = z.strictObject({
  tool: z.strictObject({ driver }),
  results: z.array(result).max(25_000),
  properties: z.looseObject({}),
});
const log = z.strictObject({ $schema: z.url(), version: z.literal("2.1.0"), runs: z.tuple([run]) });

const runOf = (findings, lang = "en") => log.parse(sarifOf(findings, {}, lang)).runs[0];
const finding = { rule: "no-units", severity: "blocker", message: "Why.", file: "a.md" };

test.each(["en", "ja"])("every rule is described in %s", (lang) => {
  const { rules } = runOf(
    RULES.map(({ id }) => ({ ...finding, rule: id })),
    lang,
  ).tool.driver;
  expect(rules).toHaveLength(RULES.length);
  expect(rules.filter(({ id, shortDescription }) => shortDescription.text === id)).toEqual([]);
});

test.each([
  ["https://github.com/a/b/issues/7", "github.com/a/b/issues/7"],
  ["http://git.example:8080/a/b/issues/7", "git.example%3A8080/a/b/issues/7"],
  ["課 題:1.md", "%E8%AA%B2%20%E9%A1%8C%3A1.md"],
])("%s has no scheme", (file, uri) => {
  expect(runOf([{ ...finding, file }]).results[0].locations[0].physicalLocation.artifactLocation).toEqual({ uri });
});

test("no finding, and more than can be uploaded, both give a log that is accepted", () => {
  expect(runOf([]).results).toEqual([]);
  expect(runOf(Array(25_001).fill(finding)).results).toHaveLength(25_000);
});

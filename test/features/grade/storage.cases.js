import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { dump, load } from "js-yaml";
import { expect, test } from "vitest";
import { applySplices } from "../../../src/core/markdown/splice.ts";
import { isStale, readDocument } from "../../../src/features/grade/document.ts";
import { readFrontMatter } from "../../../src/features/grade/front-matter.ts";
import { readGrade, storedGrade } from "../../../src/features/grade/grade.ts";
import { byCategory, scoresOf } from "../../../src/features/grade/rubric.ts";
import { annotate } from "../../../src/features/grade/stored/annotate.ts";
import { findingsOf } from "../../../src/features/grade/stored/comments.ts";
import { contentHash } from "../../../src/features/grade/stored/content-hash.ts";
import { CLEAN, documentFolder, graded, minor } from "./support.js";

const read = (text) => readDocument("a.md", text, undefined, "en");
const COMMENT = "<!-- specdojo:finding id=F001 severity=minor rule=vp-ux-readability line=3 Say more. -->";

test.each([
  ["# A\n", "\n# A\n"],
  ["\r\n\r\n# A \t\r\n\r\n\r\n\r\nb", "\n# A\n\nb"],
  [`${COMMENT}\n\n# A\n\n${COMMENT}\n\nb\n`, "\n# A\n\nb\n"],
  ['---\nz: "yes"\na: [2026-01-02, "x: y"]\n---\nb', "a:\n  - 2026-01-02T00:00:00.000Z\n  - 'x: y'\nz: 'yes'\n\nb"],
  [graded("pass", 1, ""), `specdojo:\n  id: x\n\n${CLEAN}`],
])("%j is hashed as %j", (text, hashed) => {
  expect(contentHash(read(text).front)).toBe(createHash("sha256").update(hashed).digest("hex"));
});

test("front matter is hashed as js-yaml writes it, without the grade", () => {
  const word = fc.constantFrom(
    "a",
    "B c",
    "ns:id",
    "No",
    "null",
    "0",
    "007",
    "1e3",
    "12",
    "a:",
    "a #b",
    "手順、一",
    "[]",
    "'q'",
    "0x1f",
    "2026-01-02",
    "e-1",
    "a  b",
    "pass",
  );
  const key = fc.constantFrom("id", "B", "y", "grade", "a-b", "a");
  const entry = (pad) =>
    fc
      .tuple(key, word, key, fc.nat(7))
      .map(
        ([one, value, two, form]) =>
          pad +
          ([`${one}:\n${pad}  - ${value}`, `${one}:\n${pad}  ${two}: ${value}`, `${one}:`, `${one}:\n${pad}- ${value}`][
            form
          ] ?? `${one}: ${value}`),
      );
  const counts = fc.constantFrom(
    " { blocker: 0, major: 1, minor: 12, note: 0 }",
    "\n      blocker: 0\n      major: 1\n      minor: 2\n      note: 3",
    " { minor: 010 }",
  );
  const grade = fc
    .tuple(word, counts, fc.constantFrom("90", "090", '"90"'), fc.constantFrom('"2026-01-02T03:04:05Z"', "2026-01-02"))
    .map(
      ([by, found, score, at]) =>
        `  grade:\n    verdict: pass\n    score: ${score}\n    graded_at: ${at}\n    graded_by: ${by}\n    findings:${found}`,
    );
  const few = (pad) => fc.array(entry(pad), { maxLength: 1 });
  const yamls = fc
    .tuple(few(""), few("  "), fc.array(grade, { maxLength: 1 }), few("  "), few(""))
    .map(([top, ...rest]) => [...top, "specdojo:", ...rest.flat()].join("\n"));
  const agrees = fc.property(yamls, (yaml) => {
    const front = readFrontMatter({ text: `---\n${yaml}\n---\n`, line: 1 }, "en");
    let data;
    try {
      data = load(yaml);
    } catch {
      return void expect(front.broken).toBeDefined();
    }
    const stored = data.specdojo?.grade;
    delete data.specdojo?.grade;
    expect([front.canonical, readGrade(front.grade)]).toEqual([
      dump(data, { sortKeys: true, lineWidth: -1 }),
      readGrade(stored),
    ]);
  });
  fc.assert(agrees, { seed: 1, numRuns: 200 });
});

test("aliases that stand for too much, or for themselves, are broken front matter", () => {
  const doubling = Array.from({ length: 40 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]`).join("\n");
  for (const yaml of [`k0: &k0 x\n${doubling}`, "a: &a [*a]"])
    expect(read(`---\n${yaml}\n---\n`).front.broken.message).toMatch(/aliases/);
});

test("writing a grade changes no other byte, never makes the document stale, and reads back", () => {
  const head = fc.constantFrom(
    "",
    "---\n---\n",
    "---\ntitle: 'T' # why\n---\n",
    "---\nspecdojo:\n    id: x\n\n# note\nz: 1\n---\n\n",
  );
  const line = fc.constantFrom(
    "# T",
    "",
    "",
    "text  ",
    "- a",
    "  - b",
    "```",
    "    code",
    "| a |",
    "|---|",
    "> q",
    "<!-- keep -->",
    "===",
    "日本語",
  );
  const faults = fc.array(fc.record({ at: fc.nat(30), message: fc.constantFrom("x --> y", "a\nb", "line=4 z") }), {
    maxLength: 3,
  });
  const write = (document, found) => {
    const lines = document.text.split("\n").length;
    const findings = found.map(({ at, message }) =>
      minor({ category: "quality", rule: "a b", line: (at % lines) + 1, message }),
    );
    const grade = storedGrade(scoresOf(byCategory(findings)), {
      at: "2026-01-01T00:00:00.000Z",
      by: "no: one",
      hash: "",
      target: "",
    });
    return read(applySplices(document.text, annotate(document, grade, findings, "en").splices));
  };
  const holds = fc.property(
    head,
    fc.array(line, { maxLength: 10 }),
    fc.constantFrom("\n", "\r\n"),
    faults,
    faults,
    (top, body, end, first, second) => {
      const text = `${top}${[...body, "end", ""].join("\n")}`.replaceAll("\n", end);
      const twice = write(write(read(text), first), second);
      expect([isStale(twice), twice.grade.by, findingsOf(twice).length]).toEqual([false, "no: one", second.length]);
      let rest = twice.text
        .replace(/^<!-- specdojo:finding .*\r?\n/gm, "")
        .replace(/^( +)grade:\r?\n(?:\1 .*\r?\n)+/m, "");
      if (!top.includes("specdojo"))
        rest = rest.replace(top ? `specdojo:${end}` : `---${end}specdojo:${end}---${end}`, "");
      expect(rest).toBe(text);
      if (end === "\r\n") expect(twice.text).not.toMatch(/(?<!\r)\n/);
    },
  );
  fc.assert(holds, { seed: 1, numRuns: 250 });
});

test("a comment goes above its top-level block, an example of one stays, and UTF-16 stays UTF-16", async () => {
  const text = `${graded("fail", 0, "").replace("    verdict", "    target: deliverable\n    verdict")}\n- one\n  - two\n\n\`\`\`\n${COMMENT}\n\`\`\`\n`;
  const place = documentFolder({ "a.md": Buffer.from(`\ufeff${text}`, "utf16le") });
  await place.apply([
    { path: "a.md", viewpoints: [{ id: "vp-ux-readability", level: 4, findings: [minor({ line: 17 })] }] },
  ]);
  const after = readFileSync(join(place.root, "a.md"), "utf16le");
  expect(after).toMatch(
    /^\ufeff---\n.*target: deliverable\n.*score: 94\n.*vp-ux-readability: \{ level: 3, score: 75 \}/s,
  );
  expect(after).toContain(`rule=vp-ux-readability line=6 Unclear. -->\n- one\n  - two\n\n\`\`\`\n${COMMENT}\n`);
  expect(after.split("\n")[place.record("a.md").findings[0].line - 1]).toBe("  - two");
  expect((await place.validate()).valid).toBe(true);
});

test("front matter all on one line is left alone, and the later grade wins", async () => {
  const flow = `---\nspecdojo: { grade: { verdict: fail, graded_at: 2020-01-01 } }\n---\n${CLEAN}`;
  const place = documentFolder({ "a.md": flow });
  expect((await place.run()).documents[0]).toMatchObject({ verdict: "pass", stale: false });
  expect(place.read("a.md")).toBe(flow);
  place.write({ "a.md": flow.replace("2020", "2999") });
  expect((await place.list()).documents[0]).toMatchObject({ verdict: "fail", score: null, stale: true });
});

test("validate reports the ungraded, the stale, and counts that differ", async () => {
  const place = documentFolder({
    "counts.md": `${graded("pass", 1, "")}\n![](counts.md)\n`,
    "edited.md": CLEAN,
    "fine.md": CLEAN,
  });
  await place.run();
  const before = [place.read("counts.md"), place.record("fine.md")];
  await place.run();
  expect([place.read("counts.md"), place.record("fine.md")]).toEqual(before);
  place.write({ "counts.md": before[0].replace(/<!--.*\n/, ""), "edited.md": `${CLEAN}More.\n`, "new.md": CLEAN });
  const { findings } = await place.validate();
  expect(findings.map(({ file, rule }) => `${file} ${rule}`)).toEqual([
    "counts.md counts-differ",
    "edited.md stale",
    "new.md ungraded",
  ]);
});

test("a grade file of version 1 opens whole, and a failure leaves its grade", async () => {
  const kept = readFileSync(join(import.meta.dirname, "..", "..", "formats", "grade-1.json"), "utf8");
  const text = "---\nspecdojo:\n  id: deploy\n---\n\n# Deploy\n\nRun the script.\n";
  const place = documentFolder({ "docs/deploy.md": text, ".donewhen/grades/docs/deploy.md.json": kept });
  expect(await place.list({ failed: true, verbose: true })).toEqual({
    documents: [{ path: "docs/deploy.md", verdict: "needs-work", score: 83, findings: 1, stale: false }],
    findings: [{ file: "docs/deploy.md", ...JSON.parse(kept).findings[0] }],
    failures: [{ path: "docs/deploy.md", ...JSON.parse(kept).failure }],
  });
  await place.run({ judgeCmd: "false" });
  expect(place.record("docs/deploy.md")).toEqual({
    ...JSON.parse(kept),
    failure: expect.objectContaining({ count: 3 }),
  });
  await place.run();
  expect(place.record("docs/deploy.md").failure).toBe(null);
});

test("a grade that version 1 wrote in a document is current, and has its finding", async () => {
  const place = documentFolder({
    "a.md": readFileSync(join(import.meta.dirname, "..", "..", "formats", "grade-1-in-place.md")),
  });
  expect(await place.list({ verbose: true })).toMatchObject({
    documents: [{ verdict: "needs-work", score: 90, findings: 1, stale: false }],
    findings: [{ rule: "dead-link", severity: "major", line: 23 }],
  });
  expect((await place.validate()).valid).toBe(true);
});

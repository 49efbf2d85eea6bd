import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readJUnitFile } from "../../src/languages/runners/junit-file.ts";
import { scratch } from "../support/scratch.js";

const path = join(scratch(), "report.xml");
function read(bytes) {
  writeFileSync(path, bytes);
  return readJUnitFile(path);
}

const INSIDE = {
  passed: ["", "<system-out><![CDATA[<failure/>]]></system-out>", '<flakyFailure message="once"/>'],
  failed: ['<failure message="no">\u001b[31mwhy</failure>', "<error/>", "<failure/><skipped/>"],
  skipped: ["<skipped/>", '<skipped message="TODO"></skipped>'],
};
const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
];

const name = fc.string({ unit: fc.constantFrom(..."ab <>&\"'/]語🙂"), minLength: 1, maxLength: 8 });
const outcome = fc.constantFrom(
  ...Object.entries(INSIDE).flatMap(([status, bodies]) => bodies.map((body) => ({ status, body }))),
);
const cases = fc.array(fc.record({ suites: fc.array(name, { minLength: 1, maxLength: 3 }), name, outcome }), {
  minLength: 1,
});

const escaped = (text) => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
function report(all) {
  const lines = all.map(({ suites, name, outcome }) =>
    suites.reduceRight(
      (inner, suite) => `<testsuite name="${escaped(suite)}">\n${inner}</testsuite>`,
      `<testcase name="${escaped(name)}">${outcome.body}</testcase>`,
    ),
  );
  return `<?xml version="1.0"?>\n<testsuites>\n${lines.join("\n")}</testsuites>`;
}
const written = (all) => all.map(({ suites, name, outcome }) => [...suites, name, outcome.status]);
const seen = (found = []) =>
  found.map(({ suites, attributes, status }) => [...suites.map(({ name }) => name), attributes.name, status]);

test("every case comes back with its suites, name and status, however the file is encoded", () =>
  fc.assert(
    fc.asyncProperty(cases, fc.constantFrom(...ENCODINGS), async (all, encode) => {
      expect(seen(await read(encode(report(all))))).toEqual(written(all));
    }),
    { seed: 1, numRuns: 100 },
  ));

test("a report that is cut off gives the cases that were whole, and no other", () =>
  fc.assert(
    fc.asyncProperty(cases, fc.nat(), async (all, at) => {
      const text = report(all);
      const start = text.slice(0, at % text.length);
      expect(seen(await read(start))).toEqual(written(all).slice(0, start.split("</testcase>").length - 1));
    }),
    { seed: 1, numRuns: 100 },
  ));

test("other XML is no report", async () => {
  expect(await read('<project><testcase name="a"/></project>')).toBeUndefined();
});

test("a failure's headline is given once", async () => {
  const [found] = await read('<testsuite><testcase><failure message="no">no: why</failure></testcase></testsuite>');
  expect(found.message).toBe("no: why");
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { applySplices } from "../../../src/core/markdown/splice.ts";
import { readReply } from "../../../src/features/qualify/draft/reply.ts";
import { splicesFor } from "../../../src/features/qualify/draft/splice.ts";
import { parseIssue } from "../../../src/features/qualify/issue/issue.ts";
import { decodeText } from "../../../src/system/text-file.ts";
import { spliceBytes } from "../../../src/system/text-file-splice.ts";
import { PLAN } from "./support.js";

const plan = PLAN.trimEnd();
const parse = (text) => parseIssue({ text, name: "issue.md" }, "en");
const drafted = (text, draft) => applySplices(text, splicesFor(parse(text), draft));

test("a draft changes its own lines and no other byte", () => {
  const lineEnds = fc.constantFrom("\n", "\r\n");
  const prose = fc.array(fc.tuple(fc.constantFrom("", "text  ", "日本語", "> ## Plan", "\tcode", "😀"), lineEnds));
  const encodings = fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\ufeff${text}`),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  );
  const keeps = (before, between, after, end, encode) => {
    const joined = (lines) => lines.flat().join("");
    const build = (criterion, section) =>
      `# T${end}${joined(before)}## AC${end}* [ ] ${criterion}${end}* \`a\` is 1\n## Notes\n${joined(between)}` +
      `${section.replaceAll("\n", end)}${end}\n## More\n${joined(after)}last`;
    const bytes = encode(build("The UX improves", "## Plan\nTBD"));
    const text = decodeText(bytes, "issue.md", "en");
    const splices = splicesFor(parse(text), { plan, criteria: ["`a` is 1", "`b` is 2"] });
    expect(spliceBytes(bytes, text, splices).bytes.equals(encode(build("`b` is 2", plan)))).toBe(true);
  };
  fc.assert(fc.property(prose, prose, prose, lineEnds, encodings, keeps), { seed: 7, numRuns: 150 });
});

test("Shift_JIS stays Shift_JIS, with the very codes that it had", () => {
  // あいう, then ≒ in the second of its two codes.
  const bytes = Buffer.from("82a082a282a487900d0a", "hex");
  const text = decodeText(bytes, "issue.md", "en");
  const written = spliceBytes(bytes, text, [{ line: 2, count: 0, lines: ["表😀"] }]);
  expect(written.bytes).toEqual(Buffer.concat([bytes, Buffer.from("955c", "hex"), Buffer.from("&#128512;\r\n")]));
  expect(written.lacking).toBe("Shift_JIS");
});

test.each([
  ["none", "# T\ntext", []],
  ["an empty form", "# T\n### Acceptance criteria\n_No response_\n### Other\n", []],
  ["a paragraph", "# T\n## AC\nIt all works.\n\n`a` is 1\n", ["`a` is 1"]],
  ["a table", "# T\n## AC\n| what |\n|---|\n| The UX improves |\n", []],
  ["a fence", "# T\n## AC\n```gherkin\nGiven a cart\nWhen it opens\nThen it feels intuitive\n```\n", []],
  ["an Expected line", "# T\nExpected: it all works\n## Plan\nTBD\n", []],
  ["two sections", "# T\n## AC\n- It all works\n  properly\n## Done when\n- `a` is 1\n- TBD\n", ["`a` is 1"]],
])("new criteria take the place of %s", (_, text, kept) => {
  const issue = parse(drafted(text, { plan, criteria: ["`b` is 2", "`c` is 3"] }));
  expect(issue.criteria.map((criterion) => criterion.text).sort()).toEqual([...kept, "`b` is 2", "`c` is 3"]);
  expect(issue.plan.units).toHaveLength(1);
});

test.each([
  ["bare", PLAN],
  ["with talk round it", `I read the code.\n\n${PLAN}\n---\n\nTell me if that suits you.`],
  ["fenced", `Here it is:\n\n\`\`\`markdown\n${PLAN}\`\`\`\nDone.`],
  ["announced", `## Plan\n\n\`\`\`\n${PLAN}\`\`\``],
  ["before other sections", `${PLAN}\n## Notes\n- more`],
  ["in colour", `\x1b[1m${PLAN.replaceAll("\n", "\r\n")}\x1b[0m`],
])("a Plan is read %s", (_, text) => expect(readReply(undefined, text).plan).toBe(plan));

test("a JSON reply may leave out the heading, and keep its list markers", () => {
  const answer = { plan: plan.replace("## Plan\n\n", ""), criteria: ["- [ ] `a` is 1"], slices: [] };
  expect(readReply(answer, "")).toEqual({ plan, criteria: ["`a` is 1"], slices: [] });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { applySplices } from "../../../src/core/markdown/splice.ts";
import { readReply } from "../../../src/features/qualify/draft/reply.ts";
import { splicesFor } from "../../../src/features/qualify/draft/splice.ts";
import { parseIssue } from "../../../src/features/qualify/issue/issue.ts";
import { decodeText, encoderOf } from "../../../src/system/text-file.ts";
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
    const written = encoderOf({ name: "issue.md", bytes, text }, "en")(applySplices(text, splices));
    expect(written.bytes.equals(encode(build("`b` is 2", plan)))).toBe(true);
  };
  fc.assert(fc.property(prose, prose, prose, lineEnds, encodings, keeps), { seed: 7, numRuns: 150 });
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

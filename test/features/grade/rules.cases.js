import { beforeAll, expect, test } from "vitest";
import { documentFolder } from "./support.js";

const T = "# T\n\n";
/** A text, its findings as `rule:line`, and perhaps its name. */
const CASES = [
  ["", "no-body:1"],
  ["---\ntitle: T\n---\n<!-- later -->\n", "no-body:1"],
  ["---\nlayout: home\n---\n", ""],
  [`---\na: 1\na: 2\n---\n${T}x`, "broken-front-matter:3"],
  [`---\n[open\n---\n${T}x`, "broken-front-matter:2"],
  [`---\n\n${T}**a** b\n\n---\n`, ""],
  ["## Part\n\nx", "no-title:1"],
  ["## Buffers\n\nx", "", "buffers.md"],
  ["---\ntitle: T\n---\nx", ""],
  ['<h1 align="center">T</h1>\n\n## A\n\nx', ""],
  ["Anyone may use it.", "", "LICENSE.md"],
  [
    `${T}TODO: write\n\nThe limit is TBD.\n\n_ASSUMPTION_ x\n\n| a |\n|---|\n| ＴＢＤ |\n\n未定`,
    "placeholder:3 placeholder:5 placeholder:7 placeholder:11 placeholder:13",
  ],
  [`${T}\`a\nb\` c\nTODO`, "placeholder:5"],
  [
    `${T}\`TODO\`, a TODO list, "TBD", TODO.md, <!-- TODO --> TODO リスト\n\n## TODO\n\n- x\n\n\`\`\`\nTODO\n\`\`\``,
    "",
  ],
  ["## Why\n\n## How\n\nTODO", "", "pull_request_template.md"],
  [
    `${T}## Acceptance Criteria\n\n- It works properly\n- \`f()\` returns 1\n- TBD\n- It looks nice (manual: a designer)`,
    "vague-criterion:5 placeholder:7",
  ],
  [`${T}\`\`\`js\nx\n`, "unclosed-fence:3"],
  [`${T}\`\`\`\n\`\`\`\n\n- a\n  ~~~\n  x\n\n  ~~~`, ""],
  [
    `${T}![](logo.png) <img src="logo.png">\n\n<img alt="" src="logo.png"> ![](https://img.shields.io/x)`,
    "no-alt-text:3 no-alt-text:3",
  ],
  [`${T}a\n[x](gone.md)\n[y](other.md#nope) [z][r]\n\n[r]: #nope`, "dead-link:4 dead-link:5 dead-link:5"],
  [`${T}> <a href="gone.md">x</a>`, "dead-link:3"],
  [
    `${T}[a](other.md#使い方-fx) [b](other#a--b-1) [c](other.md#Old) [d](#t) [e](/other.md) [f](/route) [g](../../issues) [h](.) [i](logo%2Epng?raw=1) \`[j](gone.md)\` [k]({{url}})`,
    "",
  ],
  [`${T}## A\n\nx\n\n## A\n\nx\n\n### B\n\nx\n\n## C\n\n### B\n\nx`, "duplicate-heading:7"],
  [`${T}### A\n\nx\n\n###### Returns\n\nx`, "skipped-level:3"],
  [`${T}## A\n\n## B\n\n### \`f(a)\`\n\n### C\n\n    x\n\n## D`, "empty-section:3 empty-section:13"],
  ["## 1.1.0\n\n#### Fixes\n\nx\n\n## Unreleased", "", "CHANGELOG.md"],
].map(([text, expected, name], at) => [text, expected, name ?? `case-${at}.md`]);

let findings;
beforeAll(async () => {
  const other = `${T}## 使い方: \`f(x)\`\n\n<a name="old"></a>\n\n## A & B\n\nx\n\n### A & B\n\nx`;
  ({ findings } = await documentFolder({
    "other.md": other,
    "logo.png": "",
    ...Object.fromEntries(CASES.map(([text, , name]) => [name, text])),
  }).run());
});

test.each(CASES)("%j has %j", (_, expected, name) => {
  expect(findings.flatMap(({ file, rule, line }) => (file === name ? `${rule}:${line}` : [])).join(" ")).toBe(expected);
});

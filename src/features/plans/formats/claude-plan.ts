// The file that Claude Code's plan mode writes: free Markdown, with a made-up name, that ends in how to verify the work.
import { codeSpans } from "../../../core/markdown/inline.ts";
import { passagesOf } from "../../../core/markdown/passages.ts";
import { itemsIn, readPage, sectionsOf, titleOf } from "./boxes.ts";
import type { Format } from "./format.ts";
import { runsTests, wholeDocument } from "./units.ts";

const HAS_VERIFICATION = /^#{2,3}[^\n\p{L}]*(?:Verification|検証)/imu;
const VERIFICATION =
  /^(?:\d+\.? )?(?:verification|検証)(?: ?(?:plan|steps?|checklist|\(.*|[/&] ?testing|方法|手順))?:?$/i;
const OF_A_PLAN = /^#[ \t]+(?:Plan|計画|プラン)[:：]|^##[ \t]+(?:Context|コンテキスト)\s*$/im;
/** An issue that has these says itself when it is done. */
const OF_AN_ISSUE = /^#{2,3}[ \t]+(?:Acceptance Criteria|受け?入れ?(?:条件|基準)|完了条件)|test_command/im;
const MADE_UP_NAME = /\/(?:\.claude\/plans\/[^/]+|plans\/[a-z]+-[a-z]+ing-[a-z]+\.md)$/;

export const claudePlan: Format = {
  name: "claude-plan",
  read({ file, lang }) {
    const { text, path } = file;
    if (!HAS_VERIFICATION.test(text) || OF_AN_ISSUE.test(text) || !(OF_A_PLAN.test(text) || MADE_UP_NAME.test(path)))
      return undefined;
    const page = readPage(file, lang);
    const section = sectionsOf(page, VERIFICATION).sort((a, b) => a.heading.level - b.heading.level)[0]?.page;
    const title = titleOf(page)?.replace(/^(?:(?:implementation )?plan|計画|プラン)\s*[:：—–-]\s*/i, "");
    if (!section || !title) return undefined;
    const fenced = section.fences.flatMap(({ first, last }) =>
      page.lines.slice(first + 1, last).map((line, at) => ({ ...line, at: first + 2 + at })),
    );
    const commands = fenced
      .filter((line) => runsTests(line.text.trim()))
      .map((line) => ({
        text: `\`${line.text.replace(/\s+#.*/, "").trim()}\` passes`,
        line: line.at,
        file: file.name,
      }));
    const items = itemsIn(page, section.blocks);
    const said = passagesOf(section.blocks)
      .filter((one) => !/[:：]$/.test(one.text))
      .map((one) => ({ text: one.text, line: one.line, file: file.name }));
    const criteria = items.length > 0 ? items : [...said, ...commands];
    const reading = wholeDocument(file, title, criteria);
    const quoted = [...criteria, ...commands].flatMap((one) => codeSpans(one.text).map(({ content }) => content));
    const checks = [...new Set(quoted.filter(runsTests))];
    return { ...reading, units: reading.units.map((unit) => ({ ...unit, task: { ...unit.task, checks } })) };
  },
};

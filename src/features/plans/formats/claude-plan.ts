// The file that Claude Code's plan mode writes: free Markdown, with a made-up name, that ends in how to verify the work.
import { basename } from "node:path";
import { findCriteria } from "../../../core/markdown/criteria.ts";
import { codeSpans } from "../../../core/markdown/inline.ts";
import { passagesOf } from "../../../core/markdown/passages.ts";
import { partnerOf } from "../read/plan-files.ts";
import { isTaskPlan } from "../read/recognise.ts";
import { itemsIn, readPage, sectionsOf, titleOf } from "./boxes.ts";
import type { Format } from "./format.ts";
import { runsTests, wholeDocument } from "./units.ts";

const VERIFICATION =
  /^(?:\d+\.? )?(?:verification|検証)(?: ?(?:plan|steps?|checklist|\(.*|[/&] ?testing|方法|手順))?:?$/i;
const TITLED = /^#[ \t]+(?:Plan|計画|プラン)[:：]/im;
const MADE_UP_NAME = /\/(?:\.claude\/plans\/[^/]+|plans\/[a-z]+-[a-z]+ing-[a-z]+\.md)$/;
const HAS_CONTEXT = /^##[ \t]+(?:Context|コンテキスト)\s*$/im;
/** An issue that has these says itself when it is done. */
const OF_AN_ISSUE = /^#{2,3}[ \t]+(?:Acceptance Criteria|受け?入れ?(?:条件|基準)|完了条件)|test_command/im;
/** Tasks that have these are each proven by themselves. */
const OF_A_TASK = /^\W*(?:Goal|Verify|Run)\**:|json:metadata/m;

export const claudePlan: Format = {
  name: "claude-plan",
  read({ file, lang, read }) {
    const { text, path } = file;
    const isNamedSo = TITLED.test(text) || MADE_UP_NAME.test(path);
    if (!(isNamedSo || HAS_CONTEXT.test(text)) || OF_AN_ISSUE.test(text) || partnerOf(basename(path), false, read))
      return undefined;
    const page = readPage(file, lang);
    const section = sectionsOf(page, VERIFICATION).sort((a, b) => a.heading.level - b.heading.level)[0]?.page;
    const title = titleOf(page)?.replace(/^(?:(?:implementation )?plan|計画|プラン)\s*[:：—–-]\s*/i, "");
    const asAnIssue = findCriteria(page.blocks, { changesCount: false });
    const isOwn = isNamedSo || (section && asAnIssue.every(({ line }) => line > section.from && line <= section.to));
    if (!title || !isOwn || ((!section || OF_A_TASK.test(text)) && isTaskPlan(text))) return undefined;
    if (!section)
      return wholeDocument(
        file,
        title,
        asAnIssue.map((one) => ({ ...one, file: file.name })),
      );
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

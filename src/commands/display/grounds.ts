import { type Finding, isLeftOut } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { codeSpans } from "../../core/markdown/inline.ts";
import type { RunResult } from "../../engine/results/result.ts";
import { displayMessages } from "../words/display.ts";
import { tallyOf } from "./changed-code.ts";
import { clipped, packed, WIDTH } from "./columns.ts";
import { testLine } from "./criteria.ts";

/** What is left of a line beside the widest label. */
const ROOM = WIDTH - 14;
const LONGEST_COMMAND = 60;

export function judgedText(
  { from, base, commits, uncommitted }: NonNullable<RunResult["judged"]>,
  lang: Locale,
): string {
  const name = base.startsWith(from) ? base.slice(0, 7) : `${oneLine(from, 60)} (${base.slice(0, 7)})`;
  return displayMessages[lang].judged(commits, uncommitted, name);
}

/** The command that a note quotes first. */
const stepOf = ({ message }: Finding): string => codeSpans(oneLine(message, 2000))[0]?.content ?? message;

/** Commands on at most so many lines, and how many more there are. */
function commandList(commands: readonly string[], mostLines: number): string {
  for (let shown = commands.length; ; shown -= 1) {
    const rest = shown < commands.length ? [`+${commands.length - shown}`] : [];
    const text = packed([...commands.slice(0, shown), ...rest], ROOM);
    if (shown <= 1 || text.split("\n").length <= mostLines) return text;
  }
}

/** What was looked at, and what the verdict rests on. Where it `isTight`, the steps that were left out are only named. */
export function groundRows(result: RunResult, lang: Locale, isTight: boolean): string[][] {
  const { labels, ...words } = displayMessages[lang];
  const { outcome, judged, branch, commit, gates, shownBy, changedCode, caveats, notes, criteria, exam } = result;
  const count = (status: string): number => exam?.filter((test) => test.status === status).length ?? 0;
  const short = (command: string): string => clipped(oneLine(command), LONGEST_COMMAND);
  const passed = gates
    .filter(({ green }) => green)
    .map(({ command, tests }) => (tests === null ? short(command) : words.withTests(short(command), tests)));
  // A criterion names its own test, and a test that is in doubt shows nothing.
  const [test] = criteria.checked === 0 && outcome === "proven" ? shownBy : [];
  const leftOut = notes.filter(isLeftOut);
  const rows = [
    [labels.lookedAt, judged && judgedText(judged, lang)],
    branch
      ? [labels.branch, oneLine(`${branch} (${commit?.slice(0, 12)})`)]
      : [labels.commit, !judged && commit?.slice(0, 12)],
    [labels.passed, commandList(passed, 3)],
    [labels.shownBy, test && words.failsWithout(clipped(testLine(test), ROOM + 10), shownBy.length > 1)],
    [labels.code, changedCode && tallyOf(changedCode, lang)],
    [labels.exam, exam && words.examTally(count("passed"), count("failed"), count("dropped"))],
    [labels.leftOut, isTight && commandList(leftOut.map(stepOf).map(short), 3)],
    [labels.caveat, caveats.map((caveat) => words.caveats[caveat]).join("\n")],
  ];
  return rows.flatMap(([label, value]) => (label && value ? [[label, value]] : []));
}

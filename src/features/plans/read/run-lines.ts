// A superpowers task checks its steps with a line `Run:` and a line `Expected:`.
// See https://github.com/obra/superpowers/blob/main/skills/writing-plans/SKILL.md
import { fieldOf } from "../../../core/markdown/fields.ts";
import { codeSpans } from "../../../core/markdown/inline.ts";
import type { PlanPage } from "./page.ts";

export interface RunLine {
  command: string;
  expected: string;
  line: number;
  /** Nothing is expected but that it succeeds, so its exit code says it all. */
  expectsOnlySuccess: boolean;
}

const RUN = /^(?:run|実行)(?: [\p{L} ]{0,24})?$/u;
const EXPECTED = /^(?:expected|期待(?:値|結果|される結果)?)(?: [\p{L} ]{0,24})?$/u;
/** The red step. "0 failures" and "no errors" are green. */
const FAILS =
  /^\W*(?:fail|red\b|error|(?:compil\w+|build|import) ?(?:error|fail)|non-?zero|失敗)|^[^.;]*?(?<!\b(?:no|0|zero|not|without|any|previously|if) (?:\w+ ){0,2})\b(?:fails?|failing|to fail)\b|^[^。]*失敗する/i;
const SUCCEEDS =
  /^\W*(?:(?:all|both|every|\d+) (?:\S+ ){0,4})?(?:(?:existing |new |unit )?tests? )?(?:still )?(?:pass|green|ok\b|succe|builds?\b|compiles?\b|clean\b|exits? (?:code |with )?0|no (?:\w+ )?(?:errors|warnings|failures))|^\W*(?:すべて|全て)?(?:の?テストが)?(?:成功|パス|通)/i;

/** The command is in the line's code span, or else in the last fence above what is expected. */
export function runLinesOf(page: PlanPage): RunLine[] {
  const found: RunLine[] = [];
  let run: { line: number; command: string | undefined } | undefined;
  let since = page.from;
  for (const block of page.blocks) {
    const { key = "", value = "" } = fieldOf(block) ?? {};
    if (RUN.test(key)) run = { line: block.line, command: codeSpans(value)[0]?.content };
    const [, inline] = (run?.line === block.line && /\bExpected:\s*(.*)/.exec(value)) || [];
    if (!EXPECTED.test(key) && inline === undefined) continue;
    const fence = page.fences.findLast(({ first, last }) => first >= (run?.line ?? since) && last < block.line);
    const script = fence && page.lines.slice(fence.first + 1, fence.last).map(({ text }) => text.trim());
    const steps = script?.filter((line) => !/^(?:#|$)/.test(line)) ?? [];
    const command = run?.command ?? (steps.length > 1 ? ["set -e", ...steps].join("\n") : steps[0]);
    const expected = (inline ?? value).slice(0, 500);
    const isShell =
      run !== undefined || /^\W*(?:bash|sh|shell|zsh|console)\b/.test(page.lines[fence?.first ?? -1]?.text ?? "");
    if (command && isShell && (SUCCEEDS.test(expected) || !FAILS.test(expected)))
      found.push({ command, expected, line: run?.line ?? block.line, expectsOnlySuccess: SUCCEEDS.test(expected) });
    [run, since] = [undefined, block.line];
  }
  return found;
}

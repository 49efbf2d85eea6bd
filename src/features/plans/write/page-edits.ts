import { isDeepStrictEqual } from "node:util";
import { describeMechanism } from "../mechanism.ts";
import { boldFieldsOf, fieldNameOf } from "../read/bold-fields.ts";
import { mechanismIn, stepsOf } from "../read/layers.ts";
import { isSpecificationHeading, offsetOf, type PlanPage, partOf } from "../read/page.ts";
import { changed, keyChanges, type Specification, specificationLines } from "../specify/specification.ts";
import { editBetween, type TextEdit, type TextRevision } from "./text-edit.ts";

const OWN_ITEM = /^[-*] \*\*(?:Outcome|Mechanism|Scope|Failure policy|Subagent brief)\b/i;
const RULE = /^ {0,3}(?:-{3,}|\*{3,}|_{3,})\s*$/;

interface Lines {
  from: number;
  to: number;
}

function isBlank({ lines }: PlanPage, index: number): boolean {
  return !lines[index]?.text.trim();
}

/** An earlier section is its heading and its own items. What someone wrote below them stays. */
function earlierSections(page: PlanPage): Lines[] {
  return page.blocks.filter(isSpecificationHeading).map(({ line }) => {
    const fence = page.fences.find(({ first }) => first >= line)?.first ?? page.to;
    let to = line;
    for (; to < fence; to += 1) {
      const text = page.lines[to]?.text ?? "";
      if (!isBlank(page, to) && !OWN_ITEM.test(text) && !/^\s+[^\s#]/.test(text)) break;
    }
    return { from: line - 1, to };
  });
}

/** After the last line that says something, and before a rule that sets the next task off. */
function atEnd(page: PlanPage, earlier: readonly Lines[], block: string, lineEnd: string): TextEdit {
  const isSkipped = (at: number): boolean =>
    isBlank(page, at) || RULE.test(page.lines[at]?.text ?? "") || earlier.some(({ from, to }) => at >= from && at < to);
  let last = page.to - 1;
  while (last >= page.from && isSkipped(last)) last -= 1;
  const line = page.lines[last];
  if (!line) return { start: 0, end: 0, text: page.source.text.trim() === "" ? block : block + lineEnd };
  const end = line.start + line.text.length;
  return { start: end, end, text: lineEnd + lineEnd + block };
}

function aboveFence(page: PlanPage, first: number, mark: number, block: string, lineEnd: string): TextEdit {
  const start = offsetOf(page, first);
  if (!/^\s*(?:[-*+] +)?$/.test(page.source.text.slice(start, mark)))
    return { start: mark, end: mark, text: lineEnd + lineEnd + block };
  return { start, end: start, text: isBlank(page, first - 1) ? block : lineEnd + block };
}

/** A Verify line gets the new command. One of another form keeps its words, under a label that is not read. */
function verifyEdits(page: PlanPage, command: string): TextEdit[] {
  const starts = page.blocks.filter((block) => fieldNameOf(block) === "verify");
  return starts.flatMap(({ line }, at): TextEdit[] => {
    const field = partOf(page, line - 1, (starts[at + 1]?.line ?? page.to + 1) - 1);
    const values = boldFieldsOf(field);
    const [old, meant] = [values.verifyCommand, mechanismIn([{ values }])];
    if (meant.kind === "unusable" || isDeepStrictEqual(stepsOf(describeMechanism(meant)), stepsOf(command))) return [];
    const [text, start] = [page.lines[line - 1]?.text ?? "", offsetOf(page, line - 1)];
    const span = text.indexOf(`\`${old}\``) + 1;
    if (span > 0 && typeof old === "string" && !/[`\r\n]/.test(command))
      return [{ start: start + span, end: start + span + old.length, text: command }];
    const label = text.slice(0, text.search(/[:：]|$/));
    return [...label.matchAll(/verif|検証/gi)].map(({ 0: word, index }) => ({
      start: start + index,
      end: start + index,
      text: word === "検証" ? "以前の" : "Former ",
    }));
  });
}

/**
 * The revisions that put a specification into a section or a description.
 * Each key has an edit of its own, so that what lies between two keys is never written again.
 */
export function specificationRevisions(page: PlanPage, specification: Specification, now: Date): TextRevision[] {
  const { text } = page.source;
  const lineEnd = /\r\n|\n|\r/.exec(text)?.[0] ?? "\n";
  const section = [...specificationLines(specification, now), "", ""].join(lineEnd);
  const fences = page.fences.flatMap(({ first, metadata }) => (metadata ? [{ first, ...metadata }] : []));
  const home = fences.at(-1);
  const earlier = earlierSections(page);
  const replaced = earlier.find(
    ({ to }) => to === home?.first && text.slice(offsetOf(page, to), home.mark).trim() === "",
  );

  const prose = earlier.map(
    (lines): TextEdit => ({
      start: offsetOf(page, lines.from),
      end: offsetOf(page, lines.to),
      text: lines === replaced ? section : "",
    }),
  );
  prose.push(...verifyEdits(page, specification.verifyCommand));
  if (!home) {
    const fence = ["```json:metadata", changed("{}", keyChanges(specification, true)), "```"].join(lineEnd);
    prose.push(atEnd(page, earlier, section + fence, lineEnd));
  } else if (!replaced) prose.push(aboveFence(page, home.first, home.mark, section, lineEnd));
  const metadata = fences.map((fence): TextRevision => {
    let object = text.slice(fence.start, fence.end);
    const edits = keyChanges(specification, fence === home).map((change) => {
      const before = object;
      object = change(before);
      return editBetween(before, object);
    });
    return { start: fence.start, end: fence.end, edits };
  });
  return [
    ...prose.map(({ start, end, text }) => ({ start, end, edits: [{ start: 0, end: end - start, text }] })),
    ...metadata,
  ];
}

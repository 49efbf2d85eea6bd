import { digestOf } from "../../../core/contract/digest.ts";
import type { Locale } from "../../../core/locale.ts";
import type { Splice } from "../../../core/markdown/splice.ts";
import type { Procedure } from "../format.ts";
import { contentOf, type InterviewProgress } from "../standing.ts";
import { ROWS, type SheetRow } from "../topics.ts";
import { intakeDocuments } from "../words/documents.ts";
import { procedureIn } from "./edits.ts";
import { pictureOf } from "./picture.ts";
import {
  agrees,
  bodyOf,
  isProse,
  type Lines,
  OPEN_MARK,
  PROCEDURE_NAME,
  type Sheet,
  type SheetSection,
} from "./read.ts";

const OPEN = "- [?]";

const insert = (line: number, lines: string[]): Splice => ({ line, count: 0, lines });
const replace = ({ line, count }: Lines, lines: string[]): Splice => ({ line, count, lines });
const removeLine = ({ line }: { line: number }): Splice => ({ line, count: 1, lines: [] });

/** The line after the last one in the section that is not empty. */
function endOf({ lines }: Sheet, section: SheetSection): number {
  return section.line + 2 + bodyOf(lines, section).findLastIndex((line) => line.trim() !== "");
}

/** A section that the sheet lacks goes before the next one that it has. */
function newSection(sheet: Sheet, later: readonly SheetRow[], lines: string[]): Splice {
  const next = later.map(({ id }) => sheet.axes.get(id)).find(Boolean) ?? sheet.procedure;
  return next ? insert(next.line, [...lines, ""]) : insert(sheet.lines.length + 1, ["", ...lines]);
}

function axisSplices(row: SheetRow, sheet: Sheet, content: string | undefined, lang: Locale): Splice[] {
  const section = sheet.axes.get(row.id);
  const answer = content === undefined ? OPEN : `- ${content}`;
  if (!section) return [newSection(sheet, ROWS.slice(ROWS.indexOf(row) + 1), [`## ${row.name}`, answer])];
  const [first, ...rest] = section.texts;
  if (!first) return [insert(section.line + 1, [answer])];
  if (content === undefined ? section.isOpen : agrees(row.id, bodyOf(sheet.lines, section), content)) return [];
  // What stood beside the [?] is a person's own. Under a heading it is kept, and no tool takes it for the answer.
  const notes = (section.isOpen ? section.texts : [])
    .map(({ text, line }) => ({ text, raw: sheet.lines[line - 1] ?? "" }))
    .filter(({ text, raw }) => text.split(OPEN_MARK).join("").trim() !== "" || raw.includes("<!--"))
    .map(({ raw }) => raw.split(OPEN_MARK).join("").trimEnd());
  return [
    { line: first.line, count: 1, lines: [answer] },
    ...rest.map(removeLine),
    ...(notes.length > 0 ? [insert(endOf(sheet, section), ["", `### ${intakeDocuments[lang].notes}`, ...notes])] : []),
  ];
}

function procedureSplices(sheet: Sheet, procedure: Procedure | undefined, lang: Locale): Splice[] {
  const { procedure: section, json, picture } = sheet;
  const written = procedureIn(sheet);
  const data = procedure ? ["```json", ...JSON.stringify(procedure, null, 2).split("\n"), "```"] : [OPEN];
  const drawing = procedure ? ["```mermaid", ...pictureOf(procedure, lang), "```"] : [];
  const below = procedure && !picture ? ["", ...drawing] : [];
  const isSame = procedure && written && digestOf(written) === digestOf(procedure);
  const gap = !procedure && picture && sheet.lines[picture.line - 2] === "" ? 1 : 0;
  const redrawn = picture ? [replace({ line: picture.line - gap, count: picture.count + gap }, drawing)] : [];
  if (!section)
    return [...redrawn, insert(sheet.lines.length + 1, ["", `## ${PROCEDURE_NAME} (procedure)`, ...data, ...below])];

  const marks = section.texts.filter(({ text, line }) => isProse(sheet, line) && text.replace(OPEN_MARK, "") === "");
  if (!procedure && marks.length > 0 && !written) return redrawn;
  const block = isSame && json ? insert(json.line + json.count, below) : json && replace(json, [...data, ...below]);
  return [...marks.map(removeLine), block ?? insert(endOf(sheet, section), [...data, ...below]), ...redrawn];
}

/** The splices that make the sheet show this standing. They leave alone whatever shows it already. */
export function splicesFor(sheet: Sheet, { kept, procedure }: InterviewProgress, lang: Locale): Splice[] {
  const axes = ROWS.flatMap((row) => {
    const answer = kept.get(row.id);
    return axisSplices(row, sheet, answer && contentOf(answer), lang);
  });
  return [...axes, ...procedureSplices(sheet, procedure, lang)];
}

import { digestOf } from "../../../core/contract/digest.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import type { Advice, Locale } from "../../../core/locale.ts";
import { procedureSchema, sheetJsonSchema } from "../format.ts";
import { type JsonFile, valueAt } from "../json-file.ts";
import { unmaskedIn } from "../mask/mask.ts";
import { procedureIn } from "../sheet/edits.ts";
import { agrees, bodyOf, isProse, PROCEDURE_NAME, type Sheet } from "../sheet/read.ts";
import { ROWS } from "../topics.ts";
import { intakeFindings } from "../words/findings.ts";
import { findingsOf } from "./fault.ts";
import { rowIn } from "./rules.ts";
import { shapeFaults } from "./shape.ts";

/** The pipeline's `analysis` is left out: other tools write a fixed sentence there when they rebuild sheet.json. */
const SHARED = [
  ["five_axes", "rows"],
  ...["ingest", "storage", "retrieval", "update"].map((key) => ["five_axes", "pipeline", key]),
  ["procedure"],
];

const differ = (one: unknown, other: unknown): boolean =>
  one !== undefined && other !== undefined && digestOf(one) !== digestOf(other);

/** `interview` is the value of interview.json, or undefined while there is none. */
export function checkSheetJson(sheet: JsonFile, interview: unknown, lang: Locale): Finding[] {
  const differing = SHARED.filter((path) => differ(valueAt(sheet.value, path), valueAt(interview, path)));
  const faults = differing.map((path) => ({ rule: "sheet-differs", path, ...intakeFindings[lang].differs }));
  return findingsOf([...shapeFaults(sheetJsonSchema, sheet.value, lang), ...faults], sheet);
}

export function checkSheet(sheet: Sheet, interview: unknown, lang: Locale): Finding[] {
  const words = intakeFindings[lang];
  const finding = (rule: string, line: number | undefined, name: string, { message, fix }: Advice): Finding[] => [
    { rule, severity: "blocker", message: [name, message].filter(Boolean).join(": "), file: sheet.file, line, fix },
  ];
  const axes = ROWS.flatMap(({ id, name }) => {
    const section = sheet.axes.get(id);
    const [row] = rowIn(interview, name);
    if (section && row && agrees(id, bodyOf(sheet.lines, section), row.text)) return [];
    if (!section || section.isOpen) return finding("axis-open", section?.line, name, { message: words.stillOpen });
    return row ? finding("sheet-differs", section.line, name, words.differs) : [];
  });
  const names = sheet.lines.flatMap((line, at) => {
    const [found] = isProse(sheet, at + 1) ? unmaskedIn(line) : [];
    return found ? finding("unmasked", at + 1, "", words.unmasked(found.kind)) : [];
  });
  const written = procedureIn(sheet);
  const line = (sheet.json ?? sheet.procedure)?.line;
  const isDifferent =
    written === "bad" || differ(written, procedureSchema.safeParse(valueAt(interview, ["procedure"])).data);
  return [
    ...axes,
    ...(written === undefined ? finding("missing", line, PROCEDURE_NAME, { message: words.noProcedure }) : []),
    ...(isDifferent ? finding("sheet-differs", line, PROCEDURE_NAME, words.differs) : []),
    ...names,
  ];
}

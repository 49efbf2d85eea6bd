import { digestOf } from "../../../core/contract/digest.ts";
import { excessIn } from "../../../core/contract/json-limits.ts";
import { FIRST_FAULT, InputError } from "../../../core/findings/errors.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { saysNothingExists } from "../../../core/wording/answer.ts";
import { mapProcedure, type Procedure, procedureSchema, UNKNOWN } from "../format.ts";
import { hear, LONGEST_ANSWER, type Notice } from "../hearing.ts";
import type { Masker } from "../mask/mask.ts";
import { contentOf, type InterviewProgress } from "../standing.ts";
import type { InterviewEntry } from "../state.ts";
import { isSlot, JOINER, ROWS, type SheetRow } from "../topics.ts";
import { MOST_STEPS } from "../walk.ts";
import { intakeMessages } from "../words/notices.ts";
import { agrees, bodyOf, OPEN_MARK, type Sheet } from "./read.ts";

interface Edit {
  entry?: InterviewEntry;
  notices?: Notice[];
}

const NOTHING_YET = /^(?:\{\s*\}|null|\[\?\])?$/;

/** The procedure in the sheet's `json` fence. "bad" if the fence holds something else. */
export function procedureIn({ json }: Sheet): Procedure | "bad" | undefined {
  if (!json || NOTHING_YET.test(json.text.trim())) return undefined;
  if (excessIn(json.text)) return "bad";
  try {
    return procedureSchema.safeParse(JSON.parse(json.text), FIRST_FAULT).data ?? "bad";
  } catch {
    return "bad";
  }
}

function tooLong({ file }: Sheet, line: number | undefined, lang: Locale): InputError {
  return new InputError("too-large", { file, line, ...intakeMessages[lang].answerTooLong(LONGEST_ANSWER) });
}

function axisEdit({ id, name }: SheetRow, sheet: Sheet, seen: InterviewProgress, masker: Masker, lang: Locale): Edit {
  const [section, kept] = [sheet.axes.get(id), seen.kept.get(id)];
  if (section && kept && agrees(id, bodyOf(sheet.lines, section), contentOf(kept))) return {};
  const reopened: InterviewEntry | undefined = kept && { kind: "reopened", id };
  if (!section || section.isOpen) return { entry: reopened };
  const lines = section.texts.map(({ text }) => text);
  if (lines.join(JOINER).length > LONGEST_ANSWER) throw tooLong(sheet, section.line, lang);
  const { text, isBlank, flag, fillsNoSlot, notices } = hear(id, lines, masker, lang);
  const wishes = notices.filter(({ rule }) => rule === "wish");
  if (isBlank && (isSlot(id) || !saysNothingExists(text))) return { entry: reopened, notices: wishes };
  if (fillsNoSlot) {
    const message = intakeMessages[lang].slotStaysOpen(oneLine(text, 100));
    return { entry: reopened, notices: [{ rule: "vague", message }] };
  }
  const question = intakeMessages[lang].writtenByHand(name);
  return { entry: text === kept?.text ? undefined : { kind: "written", id, text, question, flag }, notices: wishes };
}

function procedureEdit(sheet: Sheet, seen: InterviewProgress, masker: Masker, lang: Locale): Edit {
  const written = procedureIn(sheet);
  if (written === undefined) {
    const isReopened = seen.procedure && sheet.procedure?.texts.some(({ text }) => OPEN_MARK.test(text));
    return isReopened ? { entry: { kind: "reopened", id: "procedure" } } : {};
  }
  const line = sheet.json?.line;
  if (written === "bad" || (written.steps?.length ?? 0) > MOST_STEPS || OPEN_MARK.test(sheet.json?.text ?? ""))
    throw new InputError("bad-sheet", { file: sheet.file, line, ...intakeMessages[lang].badProcedure(MOST_STEPS) });
  if (seen.procedure && digestOf(written) === digestOf(seen.procedure)) return {};
  const notices: Notice[] = [];
  const procedure = mapProcedure(written, (text) => {
    if (text.length > LONGEST_ANSWER) throw tooLong(sheet, line, lang);
    const heard = hear("procedure", [text], masker, lang);
    notices.push(...heard.notices);
    return heard.text || UNKNOWN;
  });
  return { entry: { kind: "written-procedure", procedure }, notices };
}

/** What somebody has changed in the sheet since it showed `seen`. */
export function editsIn(
  sheet: Sheet,
  seen: InterviewProgress,
  masker: Masker,
  lang: Locale,
): { entries: InterviewEntry[]; notices: Notice[] } {
  const edits = [
    ...ROWS.map((row) => axisEdit(row, sheet, seen, masker, lang)),
    procedureEdit(sheet, seen, masker, lang),
  ];
  return { entries: edits.flatMap(({ entry }) => entry ?? []), notices: edits.flatMap(({ notices = [] }) => notices) };
}

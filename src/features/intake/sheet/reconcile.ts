import type { Locale } from "../../../core/locale.ts";
import type { Splice } from "../../../core/markdown/splice.ts";
import { tidied } from "../hearing.ts";
import { Masker, variablesAdded } from "../mask/mask.ts";
import type { InterviewChange } from "../reply.ts";
import { standingOf } from "../standing.ts";
import { extended, type State } from "../state.ts";
import { intakeMessages } from "../words/notices.ts";
import { editsIn } from "./edits.ts";
import { covers, isProse, readSheet } from "./read.ts";
import { splicesFor } from "./write.ts";

export interface SheetFile {
  /** The interview's. */
  name: string;
  file: string;
  /** Empty if there is no sheet yet. */
  text: string;
}

/**
 * Brings the sheet and the state together. The sheet last showed `seen`: what differs from that was edited by hand,
 * and wins. The splices then make it show the new state, with its names masked and all else as it is.
 */
export function reconcile(
  { name, file, text }: SheetFile,
  seen: State,
  given: State,
  lang: Locale,
): InterviewChange & { splices: Splice[] } {
  const isNew = text.trim() === "";
  const sheet = readSheet(text, file, lang);
  const masker = new Masker(given.names);
  const maskLines = (): string[] => sheet.lines.map((line, at) => (isProse(sheet, at + 1) ? masker.mask(line) : line));
  masker.reserve(text);
  const title = isNew ? [{ line: 1, count: 0, lines: [`# ${masker.mask(tidied(name))}`] }] : [];
  const firstPass = maskLines();
  const { entries, notices } = isNew ? { entries: [], notices: [] } : editsIn(sheet, standingOf(seen), masker, lang);
  // A name that was learnt further down may stand bare above.
  const lines = masker.names.length === given.names.length ? firstPass : maskLines();
  const state = extended(given, entries, masker);

  const changes = [...title, ...splicesFor({ ...sheet, lines }, standingOf(state), lang)];
  const masks = lines.flatMap((masked, at) => {
    const isLeft = masked === sheet.lines[at] || changes.some((change) => covers(change, at + 1));
    return isLeft ? [] : [{ line: at + 1, count: 1, lines: [masked] }];
  });
  const variables = new Set(lines.flatMap((masked, at) => variablesAdded(sheet.lines[at] ?? "", masked)));
  if (variables.size > 0)
    notices.push({ rule: "masked", message: intakeMessages[lang].maskedInSheet([...variables].join(", ")) });
  // Of two splices at one line, the one that only inserts has to come first.
  const splices = [...changes, ...masks].sort((a, b) => a.line - b.line || a.count - b.count);
  return { state, notices, splices };
}

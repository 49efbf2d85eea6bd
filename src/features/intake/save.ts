import { createHash } from "node:crypto";
import { applySplices } from "../../core/markdown/splice.ts";
import { encoderOf } from "../../system/text-file.ts";
import { FILES, type Folder } from "./folder.ts";
import { jsonText } from "./json-file.ts";
import { recordsOf, storedState } from "./record.ts";
import type { InterviewChange } from "./reply.ts";
import { reconcile } from "./sheet/reconcile.ts";
import { isComplete, standingOf } from "./standing.ts";
import type { State } from "./state.ts";
import { intakeMessages } from "./words/notices.ts";

export interface WrittenFile {
  path: string;
  sha256: string;
}

/** Writes the interview as `change` leaves it. The sheet is read anew, since it may have been edited since it showed `seen`. */
export function save(folder: Folder, seen: State, change: InterviewChange): InterviewChange {
  const { name, lang } = folder;
  const bytes = folder.bytes(FILES.sheet) ?? Buffer.alloc(0);
  const text = folder.text(FILES.sheet, bytes) ?? "";
  const place = folder.place(FILES.sheet);
  const { state, notices, splices } = reconcile({ name, file: place, text }, seen, change.state, lang);
  const next = applySplices(text, splices);
  const sheet = next === text ? { bytes } : encoderOf({ name: place, bytes, text }, lang)(next);
  if (sheet.lacking) notices.push({ rule: "encoding", message: intakeMessages[lang].notEncodable(sheet.lacking) });

  const records = recordsOf(state);
  if (!records && isComplete(standingOf(seen)))
    for (const file of [FILES.interview, FILES.sheetJson]) folder.remove(file);
  // The sheet goes first. If we die before the state is written, the next run finds the answer there.
  folder.write(FILES.sheet, sheet.bytes);
  folder.write(FILES.state, jsonText(storedState(state)));
  if (records) {
    folder.write(FILES.sheetJson, jsonText(records.sheet));
    folder.write(FILES.interview, jsonText(records.interview));
  }
  return { state, notices: [...change.notices, ...notices] };
}

export function writtenFiles(folder: Folder): WrittenFile[] {
  return [FILES.sheet, FILES.sheetJson, FILES.interview].map((file) => ({
    path: folder.place(file),
    sha256: createHash("sha256")
      .update(folder.bytes(file) ?? "")
      .digest("hex"),
  }));
}

/** As `sha256sum` prints them, and checks them. */
export const digestLines = (files: readonly WrittenFile[]): string[] =>
  files.map(({ path, sha256 }) => `${sha256}  ${path}`);

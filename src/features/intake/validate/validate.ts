import { existsSync, statSync } from "node:fs";
import { basename, dirname, posix, resolve } from "node:path";
import { InputError } from "../../../core/findings/errors.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { type Context, withFiles } from "../../../engine/context.ts";
import { readTextFile } from "../../../system/text-file.ts";
import { FILES, Folder, LIMIT_MIB, OUTPUT } from "../folder.ts";
import { parseJson } from "../json-file.ts";
import { readSheet } from "../sheet/read.ts";
import { standingOf } from "../standing.ts";
import { TOPIC_IDS } from "../topics.ts";
import { intakeFindings } from "../words/findings.ts";
import { intakeMessages } from "../words/notices.ts";
import { checkInterview, checkProfile } from "./interview.ts";
import { checkSheet, checkSheetJson } from "./sheets.ts";

export interface Validation {
  valid: boolean;
  findings: Finding[];
}

export const isBlocker = ({ severity }: Finding): boolean => severity === "blocker";

/** What our own state says is still to be asked. Another tool's folder has none. */
function unanswered(folder: Folder): Finding[] {
  const state = folder.state();
  if (!state) return [];
  const { kept, procedure } = standingOf(state);
  const ids = [...TOPIC_IDS.filter((id) => !kept.has(id)), ...(procedure ? [] : ["step.*"])];
  const advice = intakeFindings[folder.lang].unanswered(ids.join(", "), folder.command);
  return ids.length > 0 ? [{ rule: "unfinished", severity: "blocker", file: folder.shown, ...advice }] : [];
}

/** `ofInterview` is about interview.json, and `ofOthers` about the files beside it. */
export function checkFolder(folder: Folder): { interview: unknown; ofInterview: Finding[]; ofOthers: Finding[] } {
  const { lang } = folder;
  if (!Object.values(FILES).some((file) => folder.has(file)))
    throw new InputError("file-not-found", { file: folder.shown, ...intakeMessages[lang].noInterview });
  const missing = (file: Parameters<Folder["place"]>[0]): Finding[] => [
    { rule: "missing", severity: "blocker", message: intakeFindings[lang].noFile, file: folder.place(file) },
  ];
  const [interview, sheetJson, profile] = [FILES.interview, FILES.sheetJson, FILES.profile].map((file) =>
    folder.json(file),
  );
  const text = folder.text(FILES.sheet);
  const sheet = text === undefined ? undefined : readSheet(text, folder.place(FILES.sheet), lang);
  return {
    interview: interview?.value,
    ofInterview: interview ? checkInterview(interview, lang) : [...unanswered(folder), ...missing(FILES.interview)],
    ofOthers: [
      ...(sheet ? checkSheet(sheet, interview?.value, lang) : missing(FILES.sheet)),
      ...(sheetJson ? checkSheetJson(sheetJson, interview?.value, lang) : missing(FILES.sheetJson)),
      ...(profile ? checkProfile(profile, lang) : missing(FILES.profile)),
    ],
  };
}

function findingsAt(given: string, context: Context): Finding[] {
  const { cwd, lang } = context;
  const path = [given, posix.join(OUTPUT, given)].find((one) => existsSync(resolve(cwd, one))) ?? given;
  const stats = existsSync(resolve(cwd, path)) ? statSync(resolve(cwd, path)) : undefined;
  // The other files mean something only beside interview.json, so each stands for its folder.
  const isPart = stats && Object.values(FILES).some((file) => file !== FILES.interview && file === basename(path));
  if (stats?.isDirectory() || isPart) {
    const { ofInterview, ofOthers } = checkFolder(new Folder(stats.isDirectory() ? path : dirname(path), context));
    return [...ofInterview, ...ofOthers];
  }
  return checkInterview(parseJson(readTextFile(resolve(cwd, path), path, lang, LIMIT_MIB), path, lang), lang);
}

/** Holds a folder, an interview.json or a named interview to the completion checklist. It changes nothing. */
export function intakeValidate({ path }: { path: string }, context: Context): Promise<Validation> {
  return withFiles(context, () => {
    const findings = findingsAt(path, context);
    return { valid: !findings.some(isBlocker), findings };
  });
}

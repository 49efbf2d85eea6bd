// The exam of a check's contract outlives the check. Otherwise each check would pay for a new one, and enough of them
// would get any work through.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { contractDigest } from "../../core/contract/contract.ts";
import { digestOf } from "../../core/contract/digest.ts";
import { type Exam, examSchema } from "../../proof/exam/exam.ts";
import type { Repository } from "../../system/git/repository.ts";
import type { RunState } from "../core/state.ts";
import { answersFolder } from "./places.ts";
import { readNote, writeNote } from "./stored-note.ts";

const noteSchema = z.object({ exam: examSchema, names: z.array(z.string()) });

function pathOf({ contract, start }: RunState, repository: Repository): string {
  const digest = digestOf([contractDigest(contract), start.examiner]);
  return join(answersFolder(repository), `exam-${digest.replace("sha256:", "")}.json`);
}

/** `names` are those that the work has added. An exam that uses one which has since gone would not load. */
export function recallExam(state: RunState, names: readonly string[], repository: Repository): Exam | undefined {
  const note = readNote(pathOf(state, repository), noteSchema, repository.lang);
  const used = new Set(note?.exam.files.flatMap(({ text }) => text.match(/[\w$]+/g) ?? []));
  return note?.names.some((name) => used.has(name) && !names.includes(name)) ? undefined : note?.exam;
}

export function rememberExam(state: RunState, exam: Exam, names: readonly string[], repository: Repository): void {
  mkdirSync(answersFolder(repository), { recursive: true, mode: 0o700 });
  writeNote(pathOf(state, repository), { exam, names });
}

export function rememberFailures(state: RunState, sat: Exam, repository: Repository): void {
  const note = readNote(pathOf(state, repository), noteSchema, repository.lang);
  if (!note || sat.unread !== undefined) return;
  const tests = sat.tests.map(({ name, quote, hasFailed }) => ({ name, quote, hasFailed }));
  rememberExam(state, { ...note.exam, tests }, note.names, repository);
}

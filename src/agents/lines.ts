import { stripVTControlCharacters } from "node:util";
import { objectOf, textOf } from "../core/contract/json.ts";
import { shorten } from "../core/findings/text.ts";
import type { Redactor } from "../system/redact.ts";

const LONGEST_SHOWN = 200;
/** Far more is read than is shown, so that a secret which starts in the shown part is recognised whole. */
const LONGEST_READ = 16_384;

/** Any text of an agent as one short, redacted line that is safe on a terminal. */
export function shortLine(text: string, redactor: Redactor): string {
  const plain = redactor.text(stripVTControlCharacters(text.slice(0, LONGEST_READ)));
  return shorten(plain.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ").trim(), LONGEST_SHOWN);
}

/** The last lines that say something, without colours. Indented ones are details: stack frames, dumps, test names. */
export function lastLines(output: string, count: number): string[] {
  return stripVTControlCharacters(output.slice(-LONGEST_READ))
    .split(/[\r\n]+/)
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !/^\s/.test(line))
    .slice(-count)
    .map((line) => line.trim());
}

/** A tool's name, and the one argument that says most. */
export function toolStep(name: unknown, input: unknown): string {
  const { command, file_path, pattern, dir_path } = objectOf(input);
  return `${textOf(name)} ${textOf(command ?? file_path ?? pattern ?? dir_path)}`;
}

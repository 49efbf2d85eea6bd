import { stripVTControlCharacters } from "node:util";

/** Text that is safe on a terminal: no escape codes, no control characters but tab and newline, no bidi overrides. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r+\n?/g, "\n")
    .replace(/[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** Cuts between characters, never inside one. */
export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function oneLine(text: string, most = 200): string {
  return shorten(plainText(text).trim().replace(/\s+/g, " "), most);
}

/** A Markdown fence that the text cannot close. */
export function fenced(text: string, language = "text"): string {
  const fence = "`".repeat(Math.max(3, longestTicks(text) + 1));
  return `${fence}${language}\n${text}\n${fence}`;
}

export function codeSpan(text: string): string {
  const ticks = "`".repeat(longestTicks(text) + 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : `${ticks}${text}${ticks}`;
}

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** The first few of a list, and how many more there are. */
export function firstOf(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} (+${items.length - most})` : shown;
}

/** One word of a command that a person can paste into a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_./:@=+-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

import type { Overlay } from "./language.ts";

export interface TextRange {
  start: number;
  end: number;
}

/** The overlay of a file in which these ranges measure. */
export function byRanges(role: Overlay["role"], rangesOf: (text: string) => TextRange[]): Overlay {
  const pieces = (text: string, ranges: TextRange[]): string[] =>
    ranges.map(({ start, end }) => text.slice(start, end));
  const replace = (text: string, ranges: TextRange[], by: string[]): string =>
    ranges.reduceRight(
      (rest, { start, end }, index) => rest.slice(0, start) + (by[index] ?? "") + rest.slice(end),
      text,
    );
  const outermost = (text: string): TextRange[] =>
    rangesOf(text).filter(({ start }) => start === 0 || text[start - 1] === "\n");
  return {
    role,
    part: (text) => pieces(text, rangesOf(text)).join("\n").trim(),
    merge(work, yardstick) {
      const [own, wanted] = [rangesOf(work), rangesOf(yardstick)];
      if (own.length === wanted.length) return replace(work, own, pieces(yardstick, wanted));
      // A nested piece cannot be moved to the end of the file, so it stays.
      const kept = replace(work, outermost(work), []).trimEnd();
      return `${[kept, ...pieces(yardstick, outermost(yardstick))].join("\n\n").trimEnd()}\n`;
    },
  };
}

/** The overlay of a TOML or INI file in which the sections with these names measure. */
export function bySections(names: RegExp): Overlay {
  return byRanges("settings", (text) => {
    const headers = [...text.matchAll(/^[ \t]*\[\[?[ \t]*([\w"'][^\],\n]*)\]\]?[ \t\r]*(?:#.*)?$/gm)];
    return headers.flatMap((header, at) =>
      names.test((header[1] ?? "").replace(/["' ]/g, ""))
        ? [{ start: header.index, end: headers[at + 1]?.index ?? text.length }]
        : [],
    );
  });
}

/** For each match, the first group that took part in it. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap(([, ...groups]) => groups.find(Boolean) ?? []);
}

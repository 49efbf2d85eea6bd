import { readFileSync } from "node:fs";

const sources = new Map<string, string>();

function sourceOf(file: string): string {
  try {
    if (!sources.has(file)) sources.set(file, readFileSync(file, "utf8"));
  } catch {
    sources.set(file, "");
  }
  return sources.get(file) ?? "";
}

/**
 * Mocha reports no lines. This is that of the call whose first argument is the test's title, after those of its parents.
 * Undefined for a title that is put together at run time.
 */
export function lineOfTitles(file: string, titles: readonly string[]): number | undefined {
  const source = sourceOf(file);
  let [from, found] = [0, -1];
  for (const title of titles) {
    const spelled = title.replace(/[^\w ]/gu, (mark) =>
      /["'`]/.test(mark) ? `\\\\?${mark}` : `\\u{${mark.codePointAt(0)?.toString(16)}}`,
    );
    const call = new RegExp(`\\(\\s*(["'\`])${spelled}\\1\\s*,`, "gu");
    call.lastIndex = from;
    found = call.exec(source)?.index ?? -1;
    from = Math.max(from, found + 1);
  }
  return found < 0 ? undefined : source.slice(0, found).split("\n").length;
}

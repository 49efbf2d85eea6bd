import { codeSpans, MASK, maskCode, matchesOf, narrow } from "../../../core/markdown/inline.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";

export interface ListedPath {
  /** As written. */
  path: string;
  /** `(new)` or `(新規)` follows it. */
  isNew: boolean;
}

/** No path is longer, so a longer entry is prose. */
const LONGEST_PATH = 4096;
const ADDRESS = /^<?(?:[a-z][a-z\d+.-]{1,20}:\/\/|www\.|mailto:)/i;
const NOTHING = /^(?:none|null|etc|なし|無し|など)\.?$/i;
const EXTENSION = /\.[a-z*{][\w*{},-]{0,20}$/i;
const NEW = /^[\s*_]*[([] ?(?:new(?: file)?|新規(?:作成|ファイル)?) ?[)\],:;、]/i;
const JOINER = /^(?:|and|or|plus|[&+/・と]|および|及び|->|→)$/i;
const VERB = /^(?:and|new|create|add|update|edit|modify|delete|remove|新規|変更|削除):?\s+/i;
const LINK = /\[([^[\]]{1,500})\]\([^()\s]{1,2000}\)(?![/.]\w)/g;
/** Brackets also occur in paths, as in `app/(shop)/[id].tsx`; those of a remark follow a space or end the entry. */
const REMARK = /\s(?:[-–—:#]|\/\/)\s|:\s|\s\((?![^()]{0,9}\)\.\w)|\([^()]*\)[.。]?$|\s\[[^[\]]*\]$/;

function namesFile(path: string): boolean {
  return !ADDRESS.test(path) && !NOTHING.test(path) && (path.includes("*") || !isPlaceholder(path));
}

export function looksLikePath(text: string): boolean {
  return text.includes("/") || EXTENSION.test(text) || /^\.\w|^[A-Z][a-z]+file$|^[A-Z]{4,}$/.test(text);
}

/** Covers what stands in brackets, as `maskCode` covers code. A bracket that is never closed covers nothing. */
function maskBrackets(text: string): string {
  if (!/[)\]}]/.test(text)) return text;
  const opened: number[] = [];
  const ranges: [number, number][] = [];
  for (const { 0: bracket, index } of matchesOf(text, /[()[\]{}]/g)) {
    if ("([{".includes(bracket)) {
      opened.push(index);
      continue;
    }
    const start = opened.pop();
    if (start === undefined) continue;
    while ((ranges.at(-1)?.[0] ?? -1) > start) ranges.pop();
    ranges.push([start, index + 1]);
  }
  let masked = "";
  for (const [start, end] of ranges) masked += text.slice(masked.length, start) + " ".repeat(end - start);
  return masked + text.slice(masked.length);
}

/** The code spans that stand outside brackets, with the plain text before each. */
export function outerSpans(text: string): { content: string; end: number; before: string }[] {
  const masked = maskBrackets(narrow(maskCode(text)));
  const spans = codeSpans(text).filter(({ start }) => masked[start] === MASK);
  return spans.map(({ content, start, end }, index) => {
    const before = masked.slice(spans[index - 1]?.end ?? 0, start);
    return { content, end, before: before.replace(/[*_]/g, "").trim() };
  });
}

function splitAtCommas(text: string): string[] {
  if (!/[,;、，；]/.test(text)) return [text.trim()];
  let from = 0;
  const commas = matchesOf(maskBrackets(narrow(maskCode(text))), /[,;、]/g);
  return [...commas.map(({ index }) => index), text.length].map((index) => {
    const entry = text.slice(from, index).trim();
    from = index + 1;
    return entry;
  });
}

function quotedPaths(entry: string): ListedPath[] {
  const spans = outerSpans(entry);
  const remarkFrom = spans.findIndex(({ before }, index) => index > 0 && !JOINER.test(before));
  return spans.slice(0, remarkFrom < 0 ? undefined : remarkFrom).flatMap(({ content, end, before }) => {
    if (!JOINER.test(before) && !looksLikePath(content)) return [];
    const note = /\s[(（](?:new|新規)[)）]$/i.exec(content);
    const isNew = Boolean(note) || NEW.test(narrow(entry.slice(end, end + 40)));
    const whole = content.slice(0, note?.index);
    const parts = whole.split(", ");
    return (parts.every((part) => EXTENSION.test(part)) ? parts : [whole]).map((path) => ({ path, isNew }));
  });
}

function barePaths(written: string): ListedPath[] {
  if (written.length > LONGEST_PATH) return [];
  // Beside a forward slash, a backslash is Markdown's escape and not Windows' separator.
  const entry = (written.includes("/") ? written.replace(/\\([_*[\]])/g, "$1") : written).replace(VERB, "");
  const end = REMARK.exec(narrow(entry))?.index ?? entry.length;
  const isNew = NEW.test(narrow(entry.slice(end)));
  const name = entry
    .slice(0, end)
    .trim()
    .replace(/(?<=[\p{L}\p{N}])[.。]$/u, "")
    .replace(/^(\*\*|["'])(?!\/)(.+)\1$/, "$2");
  const words = name.split(/\s+/).filter((word) => word !== "" && !JOINER.test(word));
  const [first = ""] = words;
  if (words.some((word, index) => ADDRESS.test(word) && !looksLikePath(words[index - 1] ?? ""))) return [];
  // "docs/user guide.md" is one path, "a.js b.js" is two, and "a.js for the parser" is one with a remark.
  if (words.length === 1 || (!EXTENSION.test(first) && EXTENSION.test(name) && !/^see$/i.test(first)))
    return [{ path: words.length === 1 ? first : name, isNew }];
  const remarkFrom = words.findIndex((word) => !looksLikePath(word));
  const paths = remarkFrom < 0 ? words : words.slice(0, remarkFrom);
  return paths.map((path, index) => ({ path, isNew: isNew && index === paths.length - 1 }));
}

/** The paths in a list of files: code spans, or bare paths between commas. Remarks and URLs are left out. */
export function pathsIn(written: string): ListedPath[] {
  if (written === "") return [];
  const unlinked = written.includes("](") ? written.replace(LINK, "$1") : written;
  const text = /^\[[^[\]]*\]$/.test(unlinked) ? unlinked.slice(1, -1) : unlinked;
  const hasCode = text.includes("`");
  let inRemark = false;
  return splitAtCommas(text).flatMap((entry) => {
    const quoted = entry.includes("`") ? quotedPaths(entry) : [];
    const bare = quoted.length === 0 || /^[^\s`]+\.\w+[\s:]/.test(entry) ? barePaths(entry) : [];
    const found = bare.length > 0 ? bare.filter(({ path }) => !path.includes("`")) : quoted;
    // Beside code spans or after a remark, a word has to look like a path to be taken for one.
    const isDoubtful = inRemark || (hasCode && bare.length > 0);
    inRemark ||= /\s[-–—]\s|:\s/.test(maskBrackets(maskCode(entry)));
    return found
      .filter(({ path }) => namesFile(path) && (!isDoubtful || looksLikePath(path)))
      .map(({ path, isNew }) => ({
        path: path.replace(/(?::\d{1,7}(?:[-:]\d{1,7})?|#L\d{1,7}(?:-L\d{1,7})?)$/, ""),
        isNew,
      }));
  });
}

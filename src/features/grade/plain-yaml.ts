// A YAML library takes longer over one graded document than all else that listing does for it. So the plainest
// YAML, which is what tools write, is read here. Each function gives up on anything else, and the library takes over.
import { SEVERITIES } from "./rubric.ts";

const KEY = "[A-Za-z][\\w-]{0,80}";
const SCALAR = String.raw`(?:\w[\w.:/@+-]*(?<!:)|"[^"\\\n]*"|'[^'\n]*')`;
const VALUE = String.raw`(?:${SCALAR}|\{ ?(?:${KEY}: ${SCALAR}(?:, ${KEY}: ${SCALAR})* ?)?\})`;
const NESTED = String.raw`(?: {6}${KEY}:(?: ${VALUE}\n|\n(?: {8}${KEY}: ${SCALAR}\n)+))+`;
const GRADE = new RegExp(
  String.raw`((?:^|\n)specdojo:\n(?:  .*\n)*?  grade:)\n((?: {4}${KEY}:(?: ${VALUE}\n|\n${NESTED}))+)(?=$|(?:  )?[A-Za-z])`,
);
const READ = /^ {4}(verdict|score|graded_at|graded_by|content_hash|target|findings):(.*(?:\n {6}.*)*)/gm;
const EACH_COUNT = SEVERITIES.map((severity) => String.raw`${severity}: (0|[1-9]\d{0,3})`);
const COUNTS = new RegExp(String.raw`^(?: \{ ?|\n {6})${EACH_COUNT.join("(?:, |\\n {6})")}(?: ?\})?$`);

const NOT_TEXT = /^(?:y|n|yes|no|on|off|true|false|null)$/i;
const LETTER = "A-Za-z\\u3041-\\u30ff\\u4e00-\\u9fff";
/** What the library would write back unchanged. */
const UNQUOTED = String.raw`\[\]|0|[1-9]\d{0,8}|[${LETTER}](?:[${LETTER}\d_./()、。（）-]|[ :](?=[${LETTER}\d]))*`;
const LINE = new RegExp(`^( *)(?:(${KEY}):(?: (${UNQUOTED}))?|- (${UNQUOTED}))$`);
const LONGEST = 4096;

function plainValue(key: string, written: string): unknown {
  if (key === "findings") {
    const counts = COUNTS.exec(written);
    return counts
      ? { blocker: Number(counts[1]), major: Number(counts[2]), minor: Number(counts[3]), note: Number(counts[4]) }
      : undefined;
  }
  if (!written.startsWith(" ") || written.startsWith(" {")) return undefined;
  const text = written.slice(1);
  if (/^["']/.test(text)) return text.slice(1, -1);
  if (/^(?:0|[1-9]\d{0,8})$/.test(text)) return Number(text);
  return (/^[a-z]/i.test(text) ? !NOT_TEXT.test(text) : /^[\da-f]{64}$/.test(text) && /[acdf]/.test(text))
    ? text
    : undefined;
}

/** Stands where the grade was cut out, so that whoever parses the rest can see that the cut was at the right place. */
export const CUT = 0;

/** The keys of `specdojo.grade` that are read, and the YAML with `CUT` in place of that mapping. */
export function cutPlainGrade(yaml: string): { grade: Record<string, unknown>; rest: string } | undefined {
  const whole = `${yaml}\n`;
  const match = whole.length <= LONGEST && GRADE.exec(whole);
  if (!match) return undefined;
  const [all, before = "", mapping = ""] = match;
  const grade: Record<string, unknown> = {};
  READ.lastIndex = 0;
  for (let entry = READ.exec(mapping); entry; entry = READ.exec(mapping)) {
    const key = entry[1] ?? "";
    const value = plainValue(key, entry[2] ?? "");
    if (value === undefined || key in grade) return undefined;
    grade[key] = value;
  }
  const after = whole.slice(match.index + all.length - 1, -1);
  return { grade, rest: `${whole.slice(0, match.index)}${before} ${CUT}${after}` };
}

interface Cursor {
  lines: string[];
  at: number;
  /** The line to leave out of the top-level `specdojo`. */
  cut: string | undefined;
}

/** The mapping or list that starts at the cursor, with its keys sorted. */
function sortedBlock(cursor: Cursor, indent: number, parent: string): string | undefined {
  const entries: { key: string; text: string }[] = [];
  let items = "";
  for (let line = cursor.lines[cursor.at]; line !== undefined; line = cursor.lines[cursor.at]) {
    const match = LINE.exec(line);
    if (!match) return undefined;
    const [depth, key, value] = [match[1]?.length ?? 0, match[2], match[3] ?? match[4]];
    if (depth < indent) break;
    if (depth > indent || NOT_TEXT.test(key ?? "") || NOT_TEXT.test(value ?? "")) return undefined;
    cursor.at += 1;
    if (key === undefined) {
      items += `${line}\n`;
      continue;
    }
    const inner = value === undefined ? sortedBlock(cursor, indent + 2, key) : "";
    if (inner === undefined || entries.some((entry) => entry.key === key)) return undefined;
    const isGrade = indent === 2 && parent === "specdojo" && key === "grade";
    if (isGrade && line !== cursor.cut) return undefined;
    entries.push({ key, text: isGrade ? "" : `${line}${value === undefined && !inner ? " {}" : ""}\n${inner}` });
  }
  if (items) return entries.length === 0 && indent > 0 ? items : undefined;
  if (entries.length === 0) return undefined;
  return entries.sort((a, b) => (a.key < b.key ? -1 : 1)).reduce((all, { text }) => all + text, "");
}

/** The front matter as it is hashed. `isCut`: it comes from `cutPlainGrade`. */
export function sortPlainYaml(yaml: string, isCut: boolean): string | undefined {
  if (yaml.length > LONGEST) return undefined;
  return sortedBlock({ lines: yaml.split("\n"), at: 0, cut: isCut ? `  grade: ${CUT}` : undefined }, 0, "");
}

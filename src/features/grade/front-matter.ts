import { dump, load, YAMLException } from "js-yaml";
import { isObject, type JsonObject } from "../../core/contract/json.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Advice, Locale } from "../../core/locale.ts";
import { betweenRules, isFrontMatter, LONGEST_FRONT_MATTER } from "../../core/markdown/front-matter.ts";
import type { Body } from "../../core/markdown/outline.ts";
import { textFileMessages } from "../../core/words/text-file.ts";
import { gradeMessages } from "./words/grade.ts";

export interface GradedFrontMatter {
  /** Absent where the document has none. */
  yaml?: Body;
  /** All but the grade, as it is hashed. */
  canonical: string;
  /** `specdojo.grade`, not yet checked. */
  grade?: unknown;
  broken?: Advice & { line: number };
  body: Body;
}

const LARGEST_EXPANSION = 16 * LONGEST_FRONT_MATTER;

/** The hash spells out every alias, and a few lines of them can stand for gigabytes, or for a circle. */
function expandsTooFar(data: unknown): boolean {
  const waiting = [data];
  for (let size = 0; waiting.length > 0; ) {
    const value = waiting.pop();
    size += typeof value === "string" ? value.length : 8;
    if (size > LARGEST_EXPANSION || waiting.length > LARGEST_EXPANSION) return true;
    if (typeof value === "object" && value !== null) for (const entry of Object.entries(value)) waiting.push(...entry);
  }
  return false;
}

/** specdojo hashes what js-yaml writes, and libraries differ in what they quote, so no other will do. */
function withoutGrade(data: JsonObject): Pick<GradedFrontMatter, "canonical" | "grade"> {
  const { grade, ...rest } = isObject(data.specdojo) ? data.specdojo : { grade: undefined };
  const others = grade === undefined ? data : { ...data, specdojo: rest };
  return { canonical: dump(others, { sortKeys: true, noRefs: true, lineWidth: -1 }), grade };
}

/** Undefined for YAML that is no mapping. */
function parse(yaml: string, lang: Locale): Pick<GradedFrontMatter, "canonical" | "grade"> | undefined {
  const data = load(yaml);
  if (!isObject(data) || data instanceof Date) return undefined;
  if (yaml.includes("&") && expandsTooFar(data)) throw new Error(gradeMessages[lang].tooManyAliases);
  return withoutGrade(data);
}

/** Broken front matter is hashed as it stands, so that such a document can still be graded. */
export function readFrontMatter(whole: Body, lang: Locale): GradedFrontMatter {
  const none = { canonical: "", body: whole };
  const { inside: yaml, body } = betweenRules(whole) ?? {};
  if (!yaml) return none;
  const words = textFileMessages[lang];
  if (!body) return isFrontMatter(yaml, false) ? { ...none, broken: { line: 1, ...words.frontMatterOpen() } } : none;
  if (yaml.text.trim() === "") return { yaml, canonical: "", body };
  const broken = (advice: Advice, line = yaml.line): GradedFrontMatter =>
    // A rule with a blank line under it is only a rule.
    yaml.text.startsWith("\n") && !isFrontMatter(yaml, true)
      ? none
      : { yaml, canonical: `${yaml.text}\n`, broken: { line, ...advice }, body };
  if (yaml.text.length > LONGEST_FRONT_MATTER) return broken(words.frontMatterTooLarge(LONGEST_FRONT_MATTER));
  try {
    const parsed = parse(yaml.text, lang);
    if (parsed) return { yaml, canonical: parsed.canonical, grade: parsed.grade, body };
    return isFrontMatter(yaml, true) ? broken(words.frontMatterBroken(gradeMessages[lang].notKeys)) : none;
  } catch (error) {
    const isYaml = error instanceof YAMLException;
    const line = Math.min(yaml.line + (isYaml ? (error.mark?.line ?? 0) : 0), body.line - 2);
    return broken(words.frontMatterBroken(oneLine(isYaml ? error.reason : (error as Error).message)), line);
  }
}

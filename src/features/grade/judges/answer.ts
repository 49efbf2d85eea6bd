import * as z from "zod";
import { jsonValuesIn } from "../../../agents/json.ts";
import { isObject, listOf, objectOf } from "../../../core/contract/json.ts";
import { joinPath } from "../../../core/contract/paths.ts";
import { FIRST_FAULT } from "../../../core/findings/errors.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { type GradedDocument, lineCount } from "../document.ts";
import {
  type Aspect,
  byCategory,
  CATEGORIES,
  categoryOf,
  type GradeFinding,
  MOST_FINDINGS,
  SEVERITIES,
  TOP_LEVEL,
  VIEWPOINTS,
} from "../rubric.ts";
import { gradeMessages } from "../words/grade.ts";

const LONGEST_MESSAGE = 2000;

const spelt = (value: unknown): unknown =>
  typeof value === "string" ? value.normalize("NFKC").trim().toLowerCase() : value;
/** Models often put a number in quotes. */
const counted = (value: unknown): unknown =>
  typeof value === "string" && /^\d{1,9}$/.test(value) ? Number(value) : value;
const text = (most: number): z.ZodType<string> => z.string().transform((value) => oneLine(value, most));
const aspectId = z.preprocess(spelt, z.enum([...CATEGORIES, ...VIEWPOINTS.keys()]));
const findingList = z
  .array(
    z.object({
      severity: z.preprocess(spelt, z.enum(SEVERITIES)),
      message: text(LONGEST_MESSAGE).refine(Boolean),
      category: aspectId.nullish(),
      line: z.preprocess(counted, z.int().min(1)).nullish(),
      rule: text(100).nullish(),
      fix: text(LONGEST_MESSAGE).nullish(),
    }),
  )
  .max(MOST_FINDINGS);
const entrySchema = z.object({
  findings: findingList.nullish(),
  viewpoints: z
    .array(
      z.object({
        id: aspectId,
        level: z.preprocess(counted, z.int().min(0).max(TOP_LEVEL)).nullish(),
        findings: findingList.nullish(),
      }),
    )
    .nullish(),
});

/** What a model is asked for. Every key is required, since some providers enforce no other kind of schema. */
const asked = z.object({
  findings: z.array(
    z.object({
      severity: z.enum(SEVERITIES),
      category: z.enum(CATEGORIES),
      line: z.int().min(1).nullable(),
      message: z.string(),
      fix: z.string().nullable(),
    }),
  ),
});

function isAnswer(value: unknown): boolean {
  return isObject(value) && ["findings", "viewpoints", "documents"].some((key) => key in value);
}

/** Takes whatever is meant as an answer, right or wrong, so that a bad last one never yields to a clean earlier one. */
export const anyAnswer: z.ZodType<unknown> = z
  .unknown()
  .refine(isAnswer)
  .meta({ ...z.toJSONSchema(asked, { io: "input", target: "draft-7" }), $schema: undefined });

/** The last thing in the text that starts as an answer is not JSON, so nothing before it may stand in for it. */
export function endsInBrokenAnswer(reply: string): boolean {
  const start = [...reply.matchAll(/\{\s*["']?(?:findings|viewpoints|documents|path)["']?\s*:/g)].at(-1)?.index;
  return (
    start !== undefined &&
    !jsonValuesIn(reply.slice(start)).some((value) => isAnswer(value) || "path" in objectOf(value))
  );
}

/** The last answer in a text, which may have prose or a fence round it. */
export function answerIn(reply: string): unknown {
  return endsInBrokenAnswer(reply) ? undefined : jsonValuesIn(reply).findLast(isAnswer);
}

export function pathOf(entry: unknown): string | undefined {
  const { path } = objectOf(entry);
  return typeof path === "string" ? joinPath(path.replaceAll("\\", "/")).normalize() : undefined;
}

function toFindings(given: z.infer<typeof findingList> | null | undefined, aspect?: string): GradeFinding[] {
  return (given ?? []).map(({ severity, category, rule, line, message, fix }) => {
    const id = aspect ?? category ?? "quality";
    const name = aspect && VIEWPOINTS.has(aspect) ? aspect : rule || id;
    return {
      severity,
      category: categoryOf(id) ?? "quality",
      rule: name,
      ...(line && { line }),
      message,
      ...(fix && { fix }),
    };
  });
}

function describe({ path, code, ...issue }: z.core.$ZodIssue, entry: unknown, lang: Locale): string {
  const words = gradeMessages[lang].answer;
  const value = path.reduce<unknown>((part, key) => (part as Record<PropertyKey, unknown> | undefined)?.[key], entry);
  const place =
    path
      .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
      .join("")
      .slice(1) || "answer";
  if (value === undefined) return words.missing(place);
  if (code === "too_big" && Array.isArray(value)) return words.tooMany(place, MOST_FINDINGS);
  const shown = typeof value === "object" && value !== null ? "…" : oneLine(JSON.stringify(value), 60);
  return words.wrong(place, shown, "values" in issue ? (issue.values as unknown[]).join(", ") : undefined);
}

/** What one entry says of its document, or why it cannot be believed. */
export function readEntry(entry: unknown, document: GradedDocument, lang: Locale): Aspect[] | string {
  const words = gradeMessages[lang].answer;
  const { data, error } = entrySchema.safeParse(entry, FIRST_FAULT);
  if (!data)
    return error.issues
      .slice(0, 1)
      .map((issue) => describe(issue, entry, lang))
      .join("");
  if (!data.findings && !data.viewpoints?.length) return words.missing("findings");
  const aspects = byCategory(toFindings(data.findings));
  for (const { id, level, findings } of data.viewpoints ?? []) {
    if (aspects.some((aspect) => aspect.id === id)) return words.twice(id);
    if (!findings?.length && (level ?? TOP_LEVEL) < TOP_LEVEL) return words.unexplained(id);
    if (!findings && typeof level !== "number") return words.missing(`${id}.level`);
    const category = categoryOf(id) ?? "quality";
    aspects.push({ id, category, level: level ?? undefined, findings: toFindings(findings, id) });
  }
  const lines = lineCount(document);
  const astray = aspects.flatMap(({ findings }) => findings).find(({ line = 1 }) => line > lines);
  return astray?.line ? words.noSuchLine(astray.line, lines) : aspects;
}

/** A judge's answer on one document, in either form. It may speak of no other. */
export function readAnswer(answer: unknown, document: GradedDocument, lang: Locale): Aspect[] | string {
  const words = gradeMessages[lang].answer;
  if (!isObject(answer)) return words.none;
  const entries = "documents" in answer ? listOf(answer.documents) : [answer];
  const other = entries.map(pathOf).find((path) => path !== undefined && path !== document.path.normalize());
  if (other !== undefined) return words.otherDocument(oneLine(other));
  if (entries.length > 1) return words.twice(document.path);
  if ("documents" in answer && listOf(answer.findings).length > 0) return words.twice("findings");
  return entries.length === 0 ? words.missing("documents[0]") : readEntry(entries[0], document, lang);
}

import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { type Criterion, findCriteria } from "../../../core/markdown/criteria.ts";
import { breaksBefore, type FrontMatter, splitFrontMatter, wholeBody } from "../../../core/markdown/front-matter.ts";
import { readYaml } from "../../../core/markdown/front-matter-yaml.ts";
import { fold } from "../../../core/markdown/inline.ts";
import { type Block, type Body, outline } from "../../../core/markdown/outline.ts";
import { textFileMessages } from "../../../core/words/text-file.ts";
import { type Plan, readPlan } from "./plan.ts";

const ISSUE_TYPES = ["feature", "bug", "docs", "chore"] as const;

export interface IssueSource {
  text: string;
  /** How findings name it: a path as typed, or a URL. */
  name: string;
  /** Given for a GitHub issue, whose text has no front matter. */
  title?: string;
  labels?: string[];
}

export interface Issue {
  name: string;
  title: string | undefined;
  /** 1 where the title is not in the text. */
  titleLine: number;
  /** What the title starts with: `[Bug]` is `bug`. */
  type: (typeof ISSUE_TYPES)[number] | undefined;
  labels: string[];
  frontMatter: FrontMatter;
  /** The text without byte order mark and front matter, with LF line ends. */
  body: string;
  /** The number, in the file, of the body's first line. */
  bodyLine: number;
  blocks: Block[];
  /** A plan may keep them in another file than its tasks. */
  criteria: (Criterion & { file?: string })[];
  plan: Plan | undefined;
}

function isScalar(value: unknown): boolean {
  return ["string", "number", "boolean"].includes(typeof value);
}

/** What the front matter says, and the text below it. */
export interface Header {
  title: string;
  titleLine: number | undefined;
  labels: string[];
  frontMatter: FrontMatter;
  body: Body;
}

export function readHeader(source: IssueSource, lang: Locale): Header {
  const { name, text } = source;
  const { yaml, body } =
    source.title === undefined ? splitFrontMatter(text, name, lang) : { yaml: undefined, body: wholeBody(text) };
  const frontMatter: FrontMatter = yaml ? readYaml(yaml, name, lang) : new Map();
  const misshapen = (key: string, example: string): InputError =>
    new InputError("bad-front-matter", {
      file: name,
      line: frontMatter.get(key)?.line,
      ...textFileMessages[lang].frontMatterValue(key, example),
    });
  const title = frontMatter.get("title")?.value ?? "";
  if (!isScalar(title)) throw misshapen("title", '"[Bug] …"');
  const given = frontMatter.get("labels")?.value ?? [];
  const labels = isScalar(given) ? String(given).split(/[,、，]/) : given;
  if (!Array.isArray(labels) || !labels.every((label) => label === null || isScalar(label)))
    throw misshapen("labels", '["bug", "priority:high"]');
  return {
    body,
    frontMatter,
    titleLine: frontMatter.get("title")?.line,
    title: String(title).trim(),
    labels: labels.map((label) => String(label ?? "").trim()).filter(Boolean),
  };
}

function typeOf(title: string | undefined): Issue["type"] {
  const word = /^[[【] ?([a-z]+) ?[\]】]/.exec(fold(title ?? ""))?.[1];
  return ISSUE_TYPES.find((type) => type === word);
}

/** The last line that holds anything. */
export function lastLineOf({ body, bodyLine }: Pick<Issue, "body" | "bodyLine">): number {
  return bodyLine + breaksBefore(body, body.trimEnd().length);
}

export function parseIssue(source: IssueSource, lang: Locale, header = readHeader(source, lang)): Issue {
  const { name } = source;
  const { body, frontMatter } = header;
  const blocks = outline(body, name, lang);
  const heading = blocks.find((block) => block.kind === "heading" && block.level === 1);
  const title = source.title ?? (header.title || heading?.text.replace(/^\*\*([^*]+)\*\*$/, "$1"));
  const titleLine = (header.title ? header.titleLine : source.title === undefined ? heading?.line : undefined) ?? 1;
  const labels = source.labels ?? header.labels;
  const type = typeOf(title);
  const place = { body: body.text, bodyLine: body.line };
  const plan = readPlan(blocks, lastLineOf(place));
  // The Plan's heading stays, to end the section before it.
  const outsidePlan = plan ? blocks.filter(({ line }) => line <= plan.line || line > plan.endLine) : blocks;
  const criteria = findCriteria(outsidePlan, { changesCount: type === "docs" || type === "chore" });
  return { name, title, titleLine, type, labels, frontMatter, ...place, blocks, criteria, plan };
}

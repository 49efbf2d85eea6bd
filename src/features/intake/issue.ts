import { codeSpan, oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Interview, Procedure } from "./format.ts";
import { intakeDocuments } from "./words/documents.ts";
import { intakeQuestions } from "./words/questions.ts";

const line = (text: string): string => oneLine(text, Number.POSITIVE_INFINITY);

/** An answer in running text. It can open no tag, comment, link or code span, and close no table cell. */
const prose = (text: string): string => line(text).replace(/[\\`*<[|~]/g, "\\$&");

/** An answer in a criterion, where it is a literal whatever its words. The wording check takes ｀ for a backtick. */
const literal = (text: string): string =>
  codeSpan(
    line(text)
      .replace(/[｀\u1fef]/g, "`")
      .replace(/\\$/, "\\ "),
  );

const section = (heading: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? ["", `## ${heading}`, "", ...lines] : [];
const bullets = (texts: readonly string[]): string[] => texts.map((text) => `- ${text}`);

function criteriaOf(
  { intent_contract: { input_spec: input, output_spec: output } }: Interview,
  lang: Locale,
): string[] {
  const words = intakeDocuments[lang].criteria;
  const list = (items: readonly string[]): string => items.map(literal).join(intakeDocuments[lang].comma);
  const sink = literal(output.sink);
  return [
    words.delivery(literal(input.trigger), sink),
    words.format[output.format](sink, literal(output.format)),
    words.granularity(literal(output.granularity)),
    words.materials(list(input.raw_materials), list(input.sources)),
    words.cadence[output.cadence](sink),
    words.audience(literal(output.audience), sink),
  ].map((text) => `- [ ] ${text}`);
}

function procedureLines({ steps = [], overview }: Procedure, lang: Locale): string[] {
  const words = intakeDocuments[lang];
  const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const rows = steps.map(({ action, input, output, tool, frequency }, at) =>
    row([`${at + 1}`, ...[action, input, output, tool, frequency].map(prose)]),
  );
  const table = rows.length > 0 ? [row(words.stepColumns), row(words.stepColumns.map(() => "---")), ...rows] : [];
  if (!overview) return table;
  const facts = Object.entries(overview).map(
    ([key, text]) => `${words.overview[key as keyof typeof overview]}: ${prose(text)}`,
  );
  return [...table, ...(table.length > 0 ? [""] : []), words.onlyOverview, "", ...bullets(facts)];
}

/** A finished interview as an issue with no Plan. The headings that qualify looks for are English in every language. */
export function issueOf(name: string, interview: Interview, lang: Locale): string {
  const words = intakeDocuments[lang];
  const { frequency } = intakeQuestions[lang].labels;
  const { input_spec: input, output_spec: output } = interview.intent_contract;
  const [, , share = "", pain = "", knowledge = ""] = interview.five_axes.rows.map(({ content }) => prose(content));
  const inputs = [
    words.sources(input.sources.map(prose).join(words.comma)),
    words.materials(input.raw_materials.map(prose).join(words.comma)),
    words.trigger(prose(input.trigger)),
    words.frequency(frequency[input.frequency]),
    words.knowledge(knowledge),
  ];
  const flagged = interview.abstract_answers.map(({ axis, answer, reason }) =>
    words.flagged(words.axes[axis], literal(answer), prose(reason)),
  );
  const lines = [
    `# [Feature] ${prose(name)}`,
    ...section("What & Why", bullets([words.audience(prose(output.audience)), words.share(share), words.pain(pain)])),
    ...section("Acceptance Criteria", criteriaOf(interview, lang)),
    ...section(words.headings.inputs, bullets(inputs)),
    ...section(words.headings.procedure, procedureLines(interview.procedure, lang)),
    ...section(words.headings.flagged, bullets(flagged)),
  ];
  return `${lines.join("\n")}\n`;
}

import { saysItStays } from "../../core/contract/criterion-kinds.ts";
import { fenced, plainText, shorten } from "../../core/findings/text.ts";
import type { Advice, Locale } from "../../core/locale.ts";
import { toCriterion } from "../../core/markdown/criteria.ts";
import type { Background } from "../intake/index.ts";
import { parseIssue } from "../qualify/index.ts";
import type { Answers } from "./interview.ts";
import { inline, paragraph } from "./line.ts";
import { issueMessages } from "./words.ts";

const LONGEST_TITLE = 120;
const TYPES = { bug: "[Bug]", feature: "[Feature]" };
/** "The existing API" tells the prover that it stays, but a reader needs a verb. */
const HAS_VERB = /\b(?:still|unchanged|unaffected|stays?|remains?|continues?|keeps?)\b|変わら|変えない|まま|引き続き/i;

/** Such an item could be taken for the name of a section, or for a lead-in. */
const ENDS_LIKE_A_LABEL = /[:：*_>】]$/;

const labelledKeep = (text: string, lang: Locale): string => issueMessages[lang].staysLabel + text;

export function keepCriterion(answer: string, lang: Locale): string {
  const text = inline(answer);
  return saysItStays(text) && HAS_VERB.test(text) ? text : labelledKeep(text, lang);
}

/** Nothing in a quote or a fence is read as a criterion, and a fence keeps a pasted log as it is. */
function quoted(answer: string): string {
  return answer.includes("\n") ? fenced(plainText(answer)) : `> ${paragraph(answer)}`;
}

/** Each doubt that was left, under the name that the answer has in the issue. */
export function doubtsIn({ today, wanted, keep, why }: Answers): { name: string; doubt: Advice }[] {
  const criteria = [...wanted, ...(keep ? [keep] : [])].map((said, at) => ({ name: `AC-${at + 1}`, said }));
  return [{ name: "today", said: today }, ...criteria, { name: "why", said: why }].flatMap(
    ({ name, said: { doubt } }) => (doubt ? [{ name, doubt }] : []),
  );
}

/** Whether `qualify` and `run` find exactly these criteria in the text. */
function readsAs(text: string, written: readonly string[], lang: Locale): boolean {
  const { criteria, plan } = parseIssue({ text, name: "issue" }, lang);
  const isRead = (one: string, at: number): boolean => criteria[at]?.text === toCriterion({ text: one, line: 1 }).text;
  return !plan && criteria.length === written.length && written.every(isRead);
}

export function issueText(request: string, answers: Answers, background: Background | undefined, lang: Locale): string {
  const words = issueMessages[lang];
  const { headings } = words;
  const { kind, today, wanted, keep, why } = answers;
  const asked = request.replace(/^[[【](?:bug|feature)[\]】]\s*(?=\S)/i, "");
  const firstLine = shorten(inline(asked.split("\n", 1)[0] ?? "") || inline(asked), LONGEST_TITLE);
  const section = (heading: string, body: string | false | undefined): string[] =>
    body ? [`## ${heading}`, body] : [];
  const steps = background?.steps.length ? [words.steps(background.steps)] : [];
  const facts = [...(background?.facts ?? []), ...steps].map((fact) => `- ${inline(fact)}`);
  const doubts = doubtsIn(answers).map(({ name, doubt }) => `> ${name}: ${inline(doubt.message)}`);
  const textWith = (title: string, criteria: readonly string[]): string =>
    `${[
      // Marks at a heading's end would close it, and be dropped.
      `# ${TYPES[kind]} ${inline(title).replace(/(?<=\s|^)#+$/, "\\$&")}`,
      ...section(headings.request, title !== inline(asked) && quoted(asked)),
      ...section(headings.why, paragraph(why.text)),
      ...section(headings.background, facts.join("\n")),
      ...section(headings.today, today.text && quoted(today.text)),
      ...section(headings.criteria, criteria.map((text) => `- [ ] ${text}`).join("\n")),
      ...section(headings.doubts, doubts.join("\n>\n")),
    ].join("\n\n")}\n`;

  const own = wanted.map(({ text }) => inline(text));
  const plain = [...own, ...(keep ? [keepCriterion(keep.text, lang)] : [])];
  // The reader joins "When…" and "Then…" into one scenario, and skips what a template leaves. A label stops both.
  const labelled = [
    ...own.map((one) => words.wantedLabel + one),
    ...(keep ? [labelledKeep(inline(keep.text), lang)] : []),
  ].map((text) => (ENDS_LIKE_A_LABEL.test(text) ? `${text}.` : text));
  for (const criteria of [plain, labelled]) {
    const text = textWith(firstLine, criteria);
    if (readsAs(text, criteria, lang)) return text;
  }
  // What follows a slash in a heading is its second name, so "Show DoD / done when" would head the criteria.
  return textWith(firstLine.replace(/[/|／｜]/g, "·"), labelled);
}

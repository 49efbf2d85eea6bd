// Tells what a section states from what only stands in it: lead-ins, examples, pictures and a template's own words.
import { isPlaceholder } from "../wording/placeholder.ts";
import { isPledge, isRequest } from "../wording/request.ts";
import { fold, MASK, maskCode } from "./inline.ts";
import type { Block, Located } from "./outline.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { isScenarioSentence, joinScenarios, openGherkin, requirementsIn } from "./scenarios.ts";
import { isBoldLine } from "./sections.ts";

const LEAD_IN = /[:：][*_]{0,2}$/;
const NO_ANSWER =
  /^(?:no response|(?:see|as in|same as)(?: the)? (?:title|above)|(?:表題|タイトル|上記)の?(?:通り|とおり)(?:です)?)[.。]?$/;
/** A picture, an address, a remark in brackets, or what was struck out. */
const NOT_WORDS = /^(?:!\[[^\]]*\]\([^()]*\)|https?:\/\/[!-~]+|\([^()]*\)|（[^（）]*）|~~[^~]+~~)$/;
const QUOTED = /"[^"\n]{1,40}"|“[^“”\n]{1,40}”|'[^'\n]{1,40}'|「[^「」\n]{1,20}」/g;
const ONLY_STRINGS = new RegExp(`^${MASK}[${MASK} ,、/.…]*$`);
const OFFERS_EXAMPLES = /\b(?:such as|like|examples?|e\.g)\b|例/i;
const DEMANDS = /\b(?:should|must|shall)\b|こと|べき/i;

export function saysSomething({ text }: Located): boolean {
  if (text === "" || (NOT_WORDS.test(text) && !isPlaceholder(text))) return false;
  return !(text.length < 30 && NO_ANSWER.test(fold(text))) && !isRequest(text);
}

function isEntry({ text, kind, blocks: [first] }: Passage): boolean {
  if (kind !== "item") return true;
  const isBox = first?.kind === "item" && first.checked !== undefined;
  return !(isBox && isPledge(text)) && !(LEAD_IN.test(text) && !text.includes("\n") && text.length < 40);
}

function isString({ kind, text }: Passage): boolean {
  return kind === "item" && /^["“'「`]/.test(text) && ONLY_STRINGS.test(maskCode(text).replace(QUOTED, MASK));
}

/** A list of bare strings belongs to the sentence that leads in to it. With none, only commands say anything. */
function withoutExamples(passages: readonly Passage[]): Passage[] {
  const kept: Passage[] = [];
  for (let index = 0, passage = passages[0]; passage; passage = passages[index]) {
    const from = index;
    for (let next: Passage | undefined = passage; next && isString(next); next = passages[index]) index += 1;
    if (index === from) {
      kept.push(passage);
      index += 1;
      continue;
    }
    const strings = passages.slice(from, index);
    const lead = passages[from - 1];
    if (
      lead?.kind === "paragraph" &&
      LEAD_IN.test(lead.text) &&
      (DEMANDS.test(lead.text) || !OFFERS_EXAMPLES.test(lead.text))
    ) {
      const text = [lead.text, ...strings.map((string) => `- ${string.text}`)].join("\n");
      kept[kept.length - 1] = { ...lead, kind: "item", text };
    } else if (lead?.kind !== "paragraph" || !OFFERS_EXAMPLES.test(lead.text)) {
      for (const string of strings) if (string.text.startsWith("`") || passages.length === 1) kept.push(string);
    }
  }
  return kept;
}

/** Markdown wants a space after the dash, and people leave it out. */
function withTightItem(block: Block): Block {
  if (block.kind !== "text" || !/^-(?:[A-Z][a-z]|[ぁ-ヶ一-龠])/.test(block.text)) return block;
  return { kind: "item", text: block.text.slice(1), line: block.line, depth: block.depth };
}

/** The items of a section, or else its paragraphs. */
export function statementsIn(section: readonly Block[]): Located[] {
  const { blocks } = joinScenarios(section.map(withTightItem));
  const hasFence = blocks.some(({ kind }) => kind === "fence");
  const written = passagesOf(hasFence ? blocks.flatMap(openGherkin) : blocks);
  const passages = withoutExamples(written).filter((passage) => saysSomething(passage) && isEntry(passage));
  if (passages.length > 0 && passages.every(({ kind }) => kind !== "paragraph")) return passages;
  const listed = passages.flatMap((passage): Located[] => {
    if (passage.kind !== "paragraph") return [passage];
    return isScenarioSentence(passage.text) ? requirementsIn(passage) : [];
  });
  if (listed.length > 0) return listed;
  // A bold line is a subheading only where there is something for it to head.
  const paragraphs: Located[] = section.every(isBoldLine) ? section.filter(saysSomething) : passages;
  return paragraphs.filter(({ text }) => !LEAD_IN.test(text));
}

import { fieldOf, longValue } from "../../../core/markdown/fields.ts";
import { fold, maskCode, sentencesOf } from "../../../core/markdown/inline.ts";
import { passagesOf } from "../../../core/markdown/passages.ts";
import { findSections } from "../../../core/markdown/sections.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import type { Issue } from "./issue.ts";
import { isGrammar } from "./plan-fields.ts";

const NAMES = /^(?:root causes?|causes?|根本原因|原因)$/;
const INTRODUCTION =
  /(?<!(?:not|n't|never) )\bcaused by\b(?!: ?[\w.$]+(?:exception|error)\b)|\broot cause (?:is|was)\b|原因は/;
/** "Unknown" alone is no cause, but "unknown keys are dropped" is one. */
const UNKNOWN = [
  /(?:^|\b(?:is|was|remains) )(?:(?:still|currently|as yet) )?(?:unknown|unclear|undetermined|tbd|todo|none)(?:$|[.,;:!(]| [-–—(]| (?:yet|so far|for now|at|as|but|why)\b)/,
  /^(?:(?:it|this|the (?:root )?cause) (?:is|has) )?(?:still )?not (?:yet )?(?:been )?(?:known|sure|clear|identified|determined|investigated|found yet)\b/,
  /\b(?:under investigation|to be (?:determined|investigated|confirmed)|no idea|(?:i|we) (?:don['’]t|do not) (?:yet )?know)\b/,
  /^(?:(?:we are|we're|i am|i'm) )?(?:still )?investigating\b|^needs? (?:more |further )?investigation|^(?:something|an unknown)\b/,
  /不明(?![なの確瞭])|未定(?!義)|調査中|これから(?:調べ|調査|確認|特定)|(?:調べ|調査し)て(?:いる|います|み)|(?:では|じゃ)(?:ない|なかった|ありません)[。.]?$|未調査|未特定|要調査|特定(?:でき|され)て(?:い|お)|(?:分|わ|判)か?(?:らない|りません|ってい(?:ない|ません))/,
];
const GUESS =
  /(?<!\b(?:an?|for) )\b(?:maybe|perhaps|probably|possibly|presumably|apparently|likely|might|(?:may|could) (?:be|have)|seems?|appears to|suspect(?:ed)?|guess|(?:i|we) (?:think|believe))\b|\?$|可能性|かもしれ|かも$|おそらく|恐らく|たぶん|多分|と思(?:われ|う|い)|と考えられ|推測|疑い|ようだ|ようです|だろう|でしょう/;

/** The first sentence is the claim; later ones may wonder about other things. */
function isCertain(text: string): boolean {
  const [claim = ""] = sentencesOf(text);
  const prose = fold(maskCode(claim));
  return !isPlaceholder(claim) && !GUESS.test(prose) && !UNKNOWN.some((pattern) => pattern.test(prose));
}

function namesCause(sentence: string): boolean {
  const prose = fold(maskCode(sentence));
  const introduction = INTRODUCTION.exec(prose);
  if (!introduction) return false;
  const cause = prose.slice(introduction.index + introduction[0].length).replace(/^[\s:、,]+/, "");
  return isCertain(sentence) && isCertain(cause);
}

function statesCause({ plan, blocks }: Issue): boolean {
  if (plan?.rootCause && isCertain(plan.rootCause.value)) return true;
  const inLine = blocks.some((block, index) => {
    const field = fieldOf(block);
    return (
      field && NAMES.test(field.key) && !isPlaceholder(field.value) && isCertain(longValue(blocks, index, field.value))
    );
  });
  // An empty `root_cause:` is a field, not a label over the rest of the Plan.
  const inSection = findSections(blocks, NAMES).some(({ blocks: content }) => {
    const [first] = passagesOf(content);
    return first && !first.blocks.slice(0, 1).some(isGrammar) && isCertain(first.text);
  });
  return inLine || inSection || passagesOf(blocks).some(({ text }) => sentencesOf(text).some(namesCause));
}

/** Is it a bug that states no cause? An unknown or a guess is none. */
export function lacksRootCause(issue: Issue): boolean {
  const isBug = issue.type === "bug" || issue.labels.some((label) => fold(label) === "bug");
  return isBug && !statesCause(issue);
}

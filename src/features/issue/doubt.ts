// Why an answer is asked for once more.
import { oneLine } from "../../core/findings/text.ts";
import type { Advice, Locale } from "../../core/locale.ts";
import { toCriterion } from "../../core/markdown/criteria.ts";
import { narrow } from "../../core/markdown/inline.ts";
import { isBlank, saysNothingExists, vaguenessOf } from "../../core/wording/answer.ts";
import { checkWording, explainFault } from "../../core/wording/check.ts";
import { readCriterion } from "../qualify/index.ts";
import { inline } from "./line.ts";
import { keepCriterion } from "./markdown.ts";
import { issueMessages } from "./words.ts";

type Doubt = (answer: string, lang: Locale) => Advice | undefined;

/** A number, a quotation, code, a call, a path, a flag, or words that bring in an instance. */
const EXAMPLE =
  /[\d`"“「『=]|(?<!\w)'|\w[(/_]|\w\.\w|(?<![\w-])--?[a-z]|\b(?:such as|for example|empty)\b|例えば|たとえば|例:|空/i;
/** A whole class of inputs or results. Whoever writes the test would have to choose its members. */
const CLASS = [
  /\b(?:invalid|bad|wrong|malformed|incorrect|unexpected|unusual|weird|special|certain|some|various|edge|corner|large|huge) (?:inputs?|values?|data|arguments?|characters?|formats?|cases?)\b/i,
  /\b(?:right|correct|proper|expected|appropriate) (?:values?|results?|outputs?|answers?|formats?|numbers?|status(?: code)?)\b/i,
  /(?:不正|無効|異常|特殊|想定外|変|特定|一部|大量|巨大)[なの](?:入力|値|データ|引数|文字|形式|ケース)|(?:正しい|適切な|期待(?:どおり|通り)の)(?:値|結果|出力|形式)/,
];
const ONLY_FIXED =
  /^(?:yes|no|ok|(?:just |please )?(?:fix|do) (?:it|this|that|the bug)|(?:(?:it|this|the bug) )?(?:is |should be |must be )?(?:fixed|done|resolved))[.!]?$|^(?:はい|いいえ|直[るす]|直して(?:ほしい)?|(?:修正|解決)(?:する|される|して(?:ほしい)?)|[良よ]く(?:なる|する))。?$/i;
const ONLY_BROKEN =
  /^(?:(?:it|this|that)(?:'s| is)? )?(?:just )?(?:broken|buggy|wrong|fails|(?:does ?n[o']t|not) work(?:ing)?)[.!]?$|^(?:うまく)?(?:動かない|動きません|いかない|壊れて(?:いる|います)|おかしい|バグって(?:いる|る))(?:です)?。?$/i;

function lacksExample(text: string, lang: Locale): Advice | undefined {
  const plain = narrow(text);
  const named = EXAMPLE.test(plain) ? undefined : CLASS.map((pattern) => pattern.exec(plain)?.[0]).find(Boolean);
  return named ? issueMessages[lang].noExample(named) : undefined;
}

const saysNothing: Doubt = (answer, lang) => (isBlank(answer) ? issueMessages[lang].blank : undefined);

/** "Login works" passes in someone else's issue. Here its author can be asked what is seen. */
function onlyWorks(text: string, lang: Locale): Advice | undefined {
  const { fault } = checkWording(text, "gate");
  const isBare = fault?.kind === "bare-works" || fault?.kind === "manner";
  // What follows, as in "works offline", is a condition that a test can set up.
  return isBare && !/[a-z]/i.test(text.slice(fault.end)) ? explainFault(text, fault, lang) : undefined;
}

/** The verdict of `qualify` comes first, so that it objects to no criterion that passed here. */
const ofWanted: Doubt = (answer, lang) => {
  const criterion = toCriterion({ text: inline(answer), line: 1 });
  const { text, manual } = criterion;
  const first = saysNothing(answer, lang) ?? readCriterion(criterion, lang).fault;
  if (first || manual !== undefined) return first;
  return ONLY_FIXED.test(narrow(text))
    ? issueMessages[lang].noResult
    : (onlyWorks(text, lang) ?? lacksExample(text, lang));
};

/** Today's code is the example, so naming a thing is enough. Our label must not make up for vague words. */
const ofKeep: Doubt = (answer, lang) => {
  const text = inline(answer);
  const criterion = toCriterion({ text: keepCriterion(answer, lang), line: 1 });
  const first = saysNothing(answer, lang) ?? readCriterion(criterion, lang).fault;
  if (first || criterion.manual !== undefined) return first;
  const { fault } = checkWording(text);
  return fault && fault.kind !== "topic" ? explainFault(text, fault, lang) : undefined;
};

const ofWhy: Doubt = (answer, lang) => {
  const abstract = answer.length < 40 && !EXAMPLE.test(narrow(answer)) ? vaguenessOf(answer) : undefined;
  return saysNothing(answer, lang) ?? (abstract && issueMessages[lang].abstract(oneLine(abstract.word, 60)));
};

const ofToday: Doubt = (answer, lang) => {
  // Before a feature there may well be nothing.
  if (saysNothingExists(answer)) return undefined;
  const text = inline(answer);
  const isVague = ONLY_BROKEN.test(narrow(text)) || (!EXAMPLE.test(narrow(text)) && !checkWording(text).verifiable);
  return saysNothing(answer, lang) ?? (isVague ? issueMessages[lang].noSymptom : undefined);
};

export const DOUBTS = { today: ofToday, wanted: ofWanted, keep: ofKeep, why: ofWhy };

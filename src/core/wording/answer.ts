import { isPlaceholder } from "./placeholder.ts";
import { intakeProfile as profile } from "./words/intake.ts";

const whole = (source: string): RegExp => new RegExp(`^${source}$`);
const [UNKNOWN, NOTHING, BACK] = [whole(profile.unknown), whole(profile.nothing), whole(profile.back)];
const [STRONG, WEAK, MODAL] = [new RegExp(profile.strong), new RegExp(profile.weak), new RegExp(profile.modal)];
const FILLER = new RegExp(profile.filler);
const INDIFFERENT = whole(profile.indifferent);
const THING = new RegExp(profile.thing);
/** A number, a channel, an address, a path, a masked name, or a name by its capital or its script. */
const NAME = /\d|[#@]\w|\w[/.]\w{2}|\{\{var_|[a-z] [A-Z][A-Za-z]|[A-Za-z]{3} ?[にへのでを]/;
const VERB_AT_END = new RegExp(profile.verbAtEnd);
const VERB_AFTER_OBJECT = new RegExp(profile.verbAfterObject, "g");
const [NOUN_AFTER, NOUN_BEFORE] = [new RegExp(profile.nounAfter), new RegExp(profile.nounBefore)];
const CONJUGATION = new RegExp(profile.conjugation);
/** Typed answers often go on in lower case after a full stop, which `sentencesOf` takes for one sentence. */
const SENTENCE_END =
  /(?<=[。！？｡][」）)]? ?)(?![。！？」）) ])|(?<=[!?．] |(?<!\b(?:e\.g|i\.e|vs|approx))\. )|(?<=[^ -~][!?．])(?=[^ -~])/i;
/** How far from a verb to look for the noun that it is part of. */
const REACH = 8;

const folded = (text: string): string => text.normalize("NFKC").toLowerCase().replaceAll("’", "'");
const bare = (text: string): string => folded(text).replace(/(?<![\s.。!?…、,])[\s.。!?…、,]+$/, "");

export function saysNothingExists(answer: string): boolean {
  return NOTHING.test(bare(answer));
}

/** Empty, or only a way of saying so. */
export function isBlank(answer: string): boolean {
  if (!/[^\p{P}\p{S}\sー]/u.test(answer)) return true;
  return UNKNOWN.test(bare(answer)) || saysNothingExists(answer) || (!answer.startsWith("<") && isPlaceholder(answer));
}

export function asksToGoBack(answer: string): boolean {
  return BACK.test(bare(answer));
}

export interface Vagueness {
  kind: "filler" | "verb";
  word: string;
}

function japaneseVerbIn(text: string): string | undefined {
  const object = text.indexOf("を");
  return [...text.matchAll(VERB_AFTER_OBJECT)].find(({ 0: verb, index }) => {
    if (object >= 0 && object < index) return false;
    const before = text.slice(Math.max(index - REACH, 0), index);
    const after = text.slice(index + verb.length, index + verb.length + REACH);
    return !NOUN_AFTER.test(after) && (!NOUN_BEFORE.test(before) || CONJUGATION.test(after));
  })?.[0];
}

/** What makes an answer abstract, if anything does. */
export function vaguenessOf(answer: string): Vagueness | undefined {
  const text = folded(answer);
  const filler = (FILLER.exec(text) ?? INDIFFERENT.exec(bare(answer)))?.[0];
  if (filler) return { kind: "filler", word: filler };
  const verb = VERB_AT_END.exec(text)?.[0] ?? japaneseVerbIn(text);
  return verb === undefined ? undefined : { kind: "verb", word: verb };
}

/** Abstract, and with nothing named beside the abstract word. */
export function isOnlyAbstract(answer: string): boolean {
  return vaguenessOf(answer) !== undefined && !THING.test(folded(answer)) && !NAME.test(answer.normalize("NFKC"));
}

/** The word by which a text says how things ought to be, and not how they are. */
export function wishIn(answer: string): string | undefined {
  const text = folded(answer);
  return STRONG.exec(text)?.[0] ?? (WEAK.test(text) ? MODAL.exec(text)?.[0] : undefined);
}

/** Parts each line of one answer into today's facts and the sentences that are wishes. */
export function cutWishes(lines: readonly string[]): { facts: string[]; wishes: string[] } {
  const sentences = lines.map((line) => line.split(SENTENCE_END));
  const isStrong = (sentence: string): boolean => STRONG.test(folded(sentence));
  const hasWeak = sentences.flat().some((sentence) => !isStrong(sentence) && WEAK.test(folded(sentence)));
  const isWish = (sentence: string): boolean => isStrong(sentence) || (hasWeak && MODAL.test(folded(sentence)));
  const factsIn = (line: readonly string[]): string => line.filter((sentence) => !isWish(sentence)).join("");
  return {
    facts: sentences.map((line) => factsIn(line).trim()).filter(Boolean),
    wishes: sentences.flatMap((line) => line.filter(isWish)).map((sentence) => sentence.trim()),
  };
}

type Scale = "frequency" | "format" | "more";

/** Whether the answer holds a word of another choice too, be it only as "another" holds "other". */
export function hintsAtOtherChoice(answer: string, scale: Scale, choice: string): boolean {
  const text = folded(answer);
  return Object.entries(profile[scale]).some(
    ([value, source]) => value !== choice && (text.includes(value) || new RegExp(source).test(text)),
  );
}

/** The choice that has the longest known word in the answer; of two as long, the one that comes first in it. */
export function choiceIn(answer: string, scale: Scale): string | undefined {
  const text = folded(answer);
  const found = Object.entries(profile[scale]).flatMap(([value, source]) =>
    Array.from(text.matchAll(new RegExp(source, "g")), ({ 0: word, index }) => ({ value, size: word.length, index })),
  );
  return found.sort((a, b) => b.size - a.size || a.index - b.index)[0]?.value;
}

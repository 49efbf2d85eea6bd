import { RegExpParser } from "@eslint-community/regexpp";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lexiconFor } from "../../../src/core/wording/lexicon.ts";
import { plainOf } from "../../../src/core/wording/plain.ts";
import { cuesOf } from "../../../src/core/wording/sieve/cues.ts";
import { sieveFor } from "../../../src/core/wording/sieve/sieve.ts";
import { CUES } from "../../../src/core/wording/sieve/table.ts";
import { english } from "../../../src/core/wording/words/en.ts";
import { japanese } from "../../../src/core/wording/words/ja.ts";
import { FRAMES, patternOf } from "../../../src/core/wording/words/vocabulary.ts";
import { labelled } from "./labelled.js";

const FILLERS = [..."ax3 .,(-_¤のア表、\n"];

/** Texts that are likely to match. What a pattern only looks at is sometimes written out. */
function textsLike(node) {
  if (node.type === "Character") return fc.constant(String.fromCodePoint(node.value));
  if (node.type === "Alternative") return fc.tuple(...node.elements.map(textsLike)).map((parts) => parts.join(""));
  if (node.type === "Quantifier") {
    const lengths = { minLength: node.min, maxLength: Math.min(node.max, node.min + 2) };
    return fc.array(textsLike(node.element), lengths).map((parts) => parts.join(""));
  }
  if (node.type === "Assertion" && (node.negate || !node.alternatives)) return fc.constant("");
  if (node.alternatives) return fc.oneof(...node.alternatives.map(textsLike));
  const pattern = new RegExp(node.raw);
  const fitting = [...new Set([...FILLERS, ...node.raw])].filter((letter) => pattern.test(letter));
  return fc.constantFrom(...(fitting.length > 0 ? fitting : [""]));
}

test.each([
  ["english", english],
  ["japanese", japanese],
])("the sieve lets through every %s pattern that matches", (name, words) => {
  const patterns = [
    ...[...words.terms.map(([, , pattern]) => pattern), words.otherSenses].map(words.whole),
    ...FRAMES,
    ...words.frames,
    ...words.asides,
    ...[...words.hollow, ...(words.bare?.shapes ?? [])].map(patternOf),
  ];
  const cued = sieveFor(CUES[name]);
  const real = labelled.map(({ text }) => plainOf(text).text);
  const edge = fc.constantFrom("", "", ...FILLERS);
  patterns.forEach((source, index) => {
    const texts = fc.tuple(edge, textsLike(new RegExpParser().parsePattern(source)), edge);
    const made = fc.sample(texts, { seed: 11, numRuns: 300 }).map((parts) => parts.join(""));
    const pattern = new RegExp(source);
    const isInScript = (text) => name === "japanese" || lexiconFor(text) === lexiconFor("a");
    const matching = [...made, ...real].filter((text) => isInScript(text) && pattern.test(text));
    expect(matching.length, source).toBeGreaterThan(0);
    expect(matching.filter((text) => !cued(text).includes(index))).toEqual([]);
  });
});

test("the sieve holds back a pattern whose cues are not in the text", () => {
  const cued = sieveFor([cuesOf("quick(?:ly)?|fast", true), cuesOf(String.raw`\d+ ?(?:秒|ms)`, false)]);
  expect(["it loads quickly", "a breakfast menu", "3秒で fast"].map(cued)).toEqual([[0], [], [0, 1]]);
});

// The build runs this module and bundles what it exports, since working out the cues takes most of a second.
import { english } from "../words/en.ts";
import { japanese } from "../words/ja.ts";
import { PLEDGE, REQUEST } from "../words/template.ts";
import { FRAMES, patternOf, type Vocabulary } from "../words/vocabulary.ts";
import { cuesOf } from "./cues.ts";

/** Those of each term, then of the other senses, each frame, each aside, and each hollow and bare shape. */
function cuesIn({ terms, otherSenses, frames, asides, hollow, bare }: Vocabulary, hasSpaces: boolean): string[][] {
  const wholeWords = [...terms.map(([, , pattern]) => pattern), otherSenses];
  return [
    ...wholeWords.map((pattern) => cuesOf(pattern, hasSpaces)),
    ...[...FRAMES, ...frames, ...asides, ...[...hollow, ...(bare?.shapes ?? [])].map(patternOf)].map((pattern) =>
      cuesOf(pattern, false),
    ),
  ];
}

export const CUES = {
  english: cuesIn(english, true),
  japanese: cuesIn(japanese, false),
  template: [REQUEST, PLEDGE].map(({ source }) => cuesOf(source, false)),
};

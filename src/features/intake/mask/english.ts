import { nameWords } from "../../../core/wording/words/proper-names.ts";
import type { FoundName } from "./found.ts";
import { BEFORE_A_NOUN, GIVEN_NAME, NO_NAME } from "./unmarked-words.ts";

const { company, person, ordinary, product, joiner } = nameWords.en;
const LETTER = String.raw`[\p{Script=Latin}\d]`;
const CAPITAL = String.raw`(?:[a-z]{1,2}|\d{1,3})?(?=\p{Script=Latin})\p{Lu}`;
/** `O'Brien`, `AT&T`, `eBay` and `J.`, but not the `'s` after one. */
const WORD = String.raw`(?!(?:${company}|${person})(?!${LETTER}))(?:\p{Lu}\.(?= (?:\p{Lu}|${joiner} ))|${CAPITAL}${LETTER}{0,40}(?:(?:[&-]|\.(?=com\b|io\b)|['’](?!s\b))${LETTER}{1,40}){0,3})(?!${LETTER})`;

/** Capitalised words in a row. */
export const CAPITALISED = `(?<!${LETTER})${WORD}(?: (?:${joiner} ){0,2}${WORD}){0,5}`;

const JAPANESE = "[一-龠々ァ-ヶー]{1,20}";
/** Within a sentence, `inc` is "including" and `corp` an adjective. */
const LOWER_COMPANY = String.raw`llc|gmbh|ltd|(?:inc|corp)(?=\.?(?:$|[,;)、。]))`;
/** The full stop of `Inc.` stays where it also ends a sentence. */
const COMPANY = new RegExp(
  String.raw`(${CAPITALISED}|(?<!${LETTER})(?!${NO_NAME}(?![a-z\d-]))[a-z][a-z\d-]{1,40}|${JAPANESE}),? ?(?<![a-z])(?:${company}|${LOWER_COMPANY})(?![a-zA-Z])(?:\.(?! \p{Lu}))?`,
  "gu",
);
const TITLED = new RegExp(
  String.raw`(?<![a-zA-Z])(?!Ms ${product}\b)${person}(?:\. ?| )(${CAPITALISED}|${JAPANESE})`,
  "gu",
);
/** `mr. smith` and `MR. SMITH`. With no capitals to say where the name ends, it is one word, or two after a common given name. */
const CARELESSLY_TITLED = new RegExp(
  String.raw`(?<![\w./'’-]|\d |\b${BEFORE_A_NOUN} )(?:${person}\.|mrs?) (?!(?:${NO_NAME}|${product})(?!${LETTER}))((?:${GIVEN_NAME} (?!${NO_NAME}(?!${LETTER})))?\p{Script=Latin}{2,40}(?:(?:-|['’](?!s\b))\p{Script=Latin}{1,40})?|o['’]\p{Script=Latin}{2,40})(?!${LETTER})`,
  "giu",
);
const SUFFIXED = new RegExp(`(${CAPITALISED})(?<=-(?:san|sama))`, "gu");
/** Most text has no marker, and the patterns above are slow to compile and to run. */
const ANY_MARKER = new RegExp(`(?:(?<![a-z])(?:${company}|${person})|-san|-sama)(?![a-z])`, "i");
const LEADING = new RegExp(`^(?:${ordinary} )+`);
const TRAILING = new RegExp(`(?: ${ordinary})+$`);

export const withoutLeadingWords = (run: string): string => run.replace(LEADING, "");

/** Names that `Inc`, `Mr` and the like mark. */
export function englishNamesIn(text: string): FoundName[] {
  if (!ANY_MARKER.test(text)) return [];
  const before = (kind: FoundName["kind"], { 0: match, 1: run = "", index }: RegExpExecArray): FoundName[] => {
    const name = withoutLeadingWords(run);
    const start = index + run.length - name.length;
    if (/^(?:An?|The|Our|My)$/.test(name)) return [];
    return [{ kind, start, end: index + match.length, name: name.replace(/-(?:san|sama)$/, "") }];
  };
  const titled = Array.from(text.matchAll(TITLED), ({ 0: match, 1: run = "", index }): FoundName => {
    const name = run.replace(TRAILING, "");
    return { kind: "person", start: index, end: index + match.length - run.length + name.length, name };
  });
  // `MR review` is a merge request. Where both patterns match, the longer span wins.
  const careless = [...text.matchAll(CARELESSLY_TITLED)]
    .filter(([match]) => !match.startsWith("MR "))
    .map(
      ({ 0: match, 1: name = "", index }): FoundName => ({
        kind: "person",
        start: index,
        end: index + match.length,
        name,
      }),
    );
  return [
    ...[...text.matchAll(COMPANY)].flatMap((match) => before("company", match)),
    ...titled,
    ...careless,
    ...[...text.matchAll(SUFFIXED)].flatMap((match) => before("person", match)),
  ];
}

import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { spelledAsCue } from "./sieve.ts";

/** Past this many spellings, a part of a pattern is searched for cues of its own instead. */
const MOST_SPELLINGS = 16;
const LONGEST_CUE = 10;
/** Every text starts with it. */
const ALWAYS = [" "];
const COMMON_WORD = /\b(?:an?|the|is|are|be|to|of|in|on|for|with|and|or|no|not|can|when|has|users?|shows?)(?= )/g;

const unique = (texts: readonly string[]): string[] => [...new Set(texts)];
const joined = (heads: readonly string[], tails: readonly string[]): string[] =>
  unique(heads.flatMap((head) => tails.map((tail) => spelledAsCue(head + tail))));

function eitherOf(choices: readonly (string[] | undefined)[]): string[] | undefined {
  const all = choices.every((choice) => choice !== undefined) ? unique(choices.flat()) : undefined;
  return all && all.length <= MOST_SPELLINGS ? all : undefined;
}

function spellingsOfAll(elements: readonly AST.Element[]): string[] | undefined {
  return elements.reduce<string[] | undefined>(
    (heads, element) => {
      const tails = heads && spellingsOf(element);
      return heads && tails && eitherOf([joined(heads, tails)]);
    },
    [""],
  );
}

/** All that a part can match, spelled as a cue is. Undefined where that is too much, or unknown. */
function spellingsOf(node: AST.Element | AST.CharacterClassElement): string[] | undefined {
  switch (node.type) {
    case "Character":
      return [spelledAsCue(String.fromCodePoint(node.value))];
    case "CharacterSet":
      return (node.kind === "digit" || node.kind === "space") && !node.negate ? [" "] : undefined;
    case "CharacterClass":
      return node.negate ? undefined : eitherOf(node.elements.map(spellingsOf));
    case "Group":
    case "CapturingGroup":
      return eitherOf(node.alternatives.map(({ elements }) => spellingsOfAll(elements)));
    case "Quantifier": {
      const once = spellingsOf(node.element);
      const isSameRepeated = node.max === 1 || once?.every((text) => text.trim() === "");
      return isSameRepeated ? eitherOf([once, node.min === 0 ? [""] : []]) : undefined;
    }
    case "Assertion":
      return node.kind === "start" || node.kind === "end" ? [" "] : [""];
    default:
      return undefined;
  }
}

/** A guess at how often a text holds one of them. A poor guess costs time, never a result. */
function oddsOf(cues: readonly string[]): number {
  const ofLetter = (letter: string): number =>
    letter === " " ? 0.6 : letter <= "z" ? 0.2 : letter < "一" ? 0.08 : 0.02;
  const ofCue = (cue: string): number =>
    [...cue.replace(COMMON_WORD, " ")].reduce((odds, letter) => odds * ofLetter(letter), 1);
  return cues.reduce((sum, cue) => sum + ofCue(cue), 0);
}

/** The branches of which one must match where `node` does. */
function branchesOf(node: AST.Element): readonly AST.Alternative[] {
  if (node.type === "Quantifier") return node.min > 0 ? branchesOf(node.element) : [];
  return "alternatives" in node && !("negate" in node && node.negate) ? node.alternatives : [];
}

/** `before` and `after` are a space where one is known to stand there. */
function cuesOfSequence(elements: readonly AST.Element[], before: string, after: string): string[] {
  const candidates = [ALWAYS];
  let run = [before];
  elements.forEach((element, index) => {
    const spellings = spellingsOf(element);
    const longer = spellings && eitherOf([joined(run, spellings)]);
    const lead = run.every((text) => text.endsWith(" ")) ? " " : "";
    const branches = branchesOf(element);
    if (branches.length > 0) {
      const next = elements[index + 1];
      const isSpaceNext = next ? spellingsOf(next)?.every((text) => text.startsWith(" ")) : after === " ";
      const isInLine = element.type === "Group" || element.type === "CapturingGroup";
      candidates.push(cuesOfChoice(branches, isInLine ? lead : "", isInLine && isSpaceNext ? " " : ""));
    }
    if (!longer) candidates.push(run);
    run = longer ?? (spellings ? joined([lead], spellings) : [""]);
  });
  candidates.push(joined(run, [after]));
  return candidates
    .map((cues) => unique(cues.map((cue) => cue.slice(0, LONGEST_CUE) || " ")))
    .reduce((best, cues) => (oddsOf(cues) < oddsOf(best) ? cues : best));
}

function cuesOfChoice(branches: readonly AST.Alternative[], before: string, after: string): string[] {
  const cues = unique(branches.flatMap(({ elements }) => cuesOfSequence(elements, before, after)));
  return cues.filter((cue) => !cues.some((other) => other !== cue && cue.includes(other)));
}

/** Every text that the pattern matches holds one of these. `isWhole`: no letter stands on either side of a match. */
export function cuesOf(pattern: string, isWhole: boolean): string[] {
  const edge = isWhole ? " " : "";
  return cuesOfChoice(new RegExpParser().parsePattern(pattern).alternatives, edge, edge);
}

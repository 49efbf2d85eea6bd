import { maskCode, narrow, sentencesOf, unwrapLines } from "./inline.ts";
import { type Block, isProse, type Located } from "./outline.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { isBoldLine } from "./sections.ts";

/** In the order in which a scenario has them. */
const STEPS = [
  /^(?:(?:scenario(?: outline)?|example|シナリオ(?:アウトライン)?) ?\d*\**:)/i,
  /^(?:given(?![a-z])|前提(?!条件))/i,
  /^(?:when(?![a-z])|もし)/i,
  /^(?:then(?![a-z])|ならば)/i,
];
const ANY_STEP = new RegExp(STEPS.map(({ source }) => source).join("|"), "i");
const THEN = STEPS.length - 1;
const AND = /^(?:(?:and|but)(?![a-z])|かつ|しかし|但し|ただし)/i;
const EARS_START = /^[*_]*(?:when|while|where|if|the)\b/i;

function lead({ text }: Block): string {
  return narrow(text.slice(0, 40)).replace(/^[*_]+/, "");
}

/** The step that the line starts, as an index of `STEPS`, or -1. */
function stepOf(block: Block): number {
  const start = isProse(block) ? lead(block) : "";
  return ANY_STEP.test(start) ? STEPS.findIndex((step) => step.test(start)) : -1;
}

/** Makes one list item of each scenario that is written a step to a line. */
export function joinScenarios(blocks: readonly Block[]): { blocks: Block[]; scenarios: Set<Block> } {
  const scenarios = new Set<Block>();
  if (!blocks.some((block) => stepOf(block) === THEN)) return { blocks: [...blocks], scenarios };
  const joined: Block[] = [];
  let run: Block[] = [];
  let reached = -1;

  function close(): void {
    const [first] = run;
    if (first && reached === THEN) {
      const text = unwrapLines(run.map((block) => block.text));
      const scenario: Block = { kind: "item", text, line: first.line, depth: first.depth };
      scenarios.add(scenario);
      joined.push(scenario);
    } else for (const block of run) joined.push(block);
    run = [];
  }

  for (const block of blocks) {
    const [first] = run;
    const step = stepOf(block);
    const adds = (): boolean => {
      if (step === THEN || step > reached || AND.test(lead(block))) return true;
      const isDetail = block.depth > (first?.depth ?? 0) || (block.kind === "text" && block.wraps);
      return step < 0 && isDetail && !isBoldLine(block);
    };
    if (first && isProse(block) && block.depth >= first.depth && adds()) {
      run.push(block);
      reached = Math.max(reached, step);
      continue;
    }
    close();
    reached = step;
    if (step >= 0 && step < THEN) run.push(block);
    else joined.push(block);
  }
  close();
  return { blocks: joined, scenarios };
}

/** The scenarios of a `gherkin` fence as list items; any other block as it is. */
export function openGherkin(block: Block): Block[] {
  if (block.kind !== "fence" || !/^(?:gherkin|cucumber|feature)$/.test(block.language)) return [block];
  const lines = block.text.split("\n").flatMap((raw, offset): Block[] => {
    const text = raw.trim();
    if (/^(?:$|[#@])/.test(text)) return [];
    const wraps = !/^(?:feature|rule|background|機能|背景)[:：]/i.test(text);
    return [{ kind: "text", text, line: block.line + 1 + offset, depth: block.depth, wraps, flush: false }];
  });
  return [...joinScenarios(lines).scenarios];
}

/** Ordinary prose says "when" and "then" too, so a scenario in one sentence has a Given, capitals or bold. */
export function isScenarioSentence(text: string): boolean {
  const prose = narrow(maskCode(text));
  if (/(?:^|[:.\])] )[*_]*given\b/i.test(prose) && /\bwhen\b/i.test(prose)) return /\bthen\b/i.test(prose);
  return /\b(?:GIVEN|WHEN)\b|\*\*(?:Given|When)\b/.test(prose) && /\bTHEN\b|\*\*[Tt]hen\b/.test(prose);
}

function isRequirement(text: string): boolean {
  const prose = narrow(maskCode(text));
  return /\bSHALL\b/.test(prose) || (EARS_START.test(prose) && /\bshall\b/.test(prose)) || isScenarioSentence(text);
}

/** A paragraph may hold several requirements, a line or a sentence each, among other prose. */
export function requirementsIn({ blocks }: Passage): Located[] {
  const groups: Block[][] = [];
  for (const [index, block] of blocks.entries()) {
    const above = blocks[index - 1]?.text;
    const startsAnew =
      above === undefined || /[.。]$/.test(above) || (isRequirement(above) && isRequirement(block.text));
    if (startsAnew) groups.push([block]);
    else groups.at(-1)?.push(block);
  }
  return groups.flatMap((group) => {
    const whole = unwrapLines(group.map(({ text }) => text));
    const texts = isScenarioSentence(whole) ? [whole] : sentencesOf(whole).filter(isRequirement);
    return texts.map((text) => ({ text, line: group[0]?.line ?? 0 }));
  });
}

/** Given/When/Then scenarios and EARS sentences, wherever they stand. */
export function findScenarios(all: readonly Block[]): Located[] {
  const { blocks, scenarios } = joinScenarios(all);
  const search = (passage: Passage): Located[] => {
    if (passage.kind === "paragraph") return requirementsIn(passage);
    const [first, ...rest] = passage.blocks;
    const nestedFrom = rest.findIndex((block) => block.kind !== "text" || !block.wraps);
    const own = nestedFrom < 0 ? passage.blocks : passage.blocks.slice(0, nestedFrom + 1);
    if ((first && scenarios.has(first)) || isRequirement(unwrapLines(own.map(({ text }) => text)))) return [passage];
    return passagesOf(passage.blocks.slice(own.length)).flatMap(search);
  };
  return passagesOf(blocks).flatMap(search);
}

import { longValue } from "./fields.ts";
import { maskCode, sentencesOf } from "./inline.ts";
import { isHeadline, isLabel, ownParts, starts, startsNextField, valueAfter } from "./labels.ts";
import type { Block, Located } from "./outline.ts";
import { EXPECTED, SYMPTOM } from "./section-names.ts";
import { findSections, type Section } from "./sections.ts";
import { saysSomething, statementsIn } from "./statements.ts";

/** "Expected: 5, actual: 4" on one line. */
const ACTUAL_ON_THE_LINE =
  /(?:[,;、/] ?| )[*_]{0,2}(?:(?:but )?(?:actual(?: \w+)?|got|received)|実際(?:の..)?|現状)[*_]{0,2}[:：]/i;
/** A sentence that goes back to how things are. */
const AS_THINGS_ARE =
  /^(?:(?:but |however,? )?(?:currently|actually|instead|right now|at the moment)(?:,| (?:it|the|we|i|there|this|they|nothing)\b)|(?:しかし|だが)?、?(?:現状|現在|今|実際に?)で?[は、])/i;

/** A form makes the reporter write something in each field. */
function isAnswer(entry: Located): boolean {
  return saysSomething(entry) && !/^(?:n\/a|none|nothing|-|(?:特に)?(?:なし|無し))[.。]?$/i.test(entry.text);
}

function withoutActual({ text, line }: Located): Located {
  const own = text.slice(0, ACTUAL_ON_THE_LINE.exec(maskCode(text))?.index).trimEnd();
  const sentences = sentencesOf(own);
  const turn = sentences.findIndex((sentence) => AS_THINGS_ARE.test(sentence));
  const kept = sentences.filter((sentence, at) => at < turn || /\bshould\b|べき|ほしい|欲しい/.test(sentence));
  return { text: turn < 0 ? own : kept.join(" "), line };
}

/** "It should print:" and a fence of one line are one sentence. */
function withShortOutput(blocks: readonly Block[]): Block[] {
  return blocks.map((block, index) => {
    const next = blocks[index + 1];
    const output = next?.kind === "fence" ? next.text.trim() : "";
    const isOneSentence = block.kind === "text" && /[:：]$/.test(block.text) && /^[^`\n]{1,200}$/.test(output);
    return isOneSentence ? { ...block, text: `${block.text} \`${output}\`` } : block;
  });
}

/** Up to the next label. Where nothing stands before it, the subheadings are groups of what is expected. */
function expectedIn(section: Section): Located[] {
  const blocks = withShortOutput(section.blocks);
  const read = (own: Block[]): Located[] =>
    ownParts({ line: section.line, blocks: own }, true).flatMap((part) => statementsIn(part.blocks));
  const next = blocks.findIndex(
    (block, at) => startsNextField(block) && (at > 0 || isHeadline(block) || starts(block, SYMPTOM)),
  );
  const own = read(next < 0 ? blocks : blocks.slice(0, next));
  const first = blocks[next];
  return own.length === 0 && next === 0 && first && isHeadline(first) ? read(blocks) : own;
}

/** The values of lines such as `Expected: five`, with the lines that wrap them. */
export function valuesOf(blocks: readonly Block[], names: RegExp): Located[] {
  const found: Located[] = [];
  const starting = blocks.flatMap((block, index) => {
    const value = valueAfter(block, names);
    return value === undefined ? [] : [{ index, value, line: block.line }];
  });
  for (const [at, { index, value, line }] of starting.entries()) {
    const rest = blocks.slice(index, starting[at + 1]?.index);
    const end = rest.findIndex((block, offset) => offset > 0 && (startsNextField(block) || starts(block, SYMPTOM)));
    found.push(withoutActual({ text: longValue(end < 0 ? rest : rest.slice(0, end), 0, value), line }));
  }
  return found.filter(isAnswer);
}

/** What a bug report says should have happened. */
export function findExpected(blocks: readonly Block[]): Located[] {
  // Under "Expected / Actual", only a label of its own tells which is which.
  const clear = blocks.filter((block) => !(isLabel(block, EXPECTED) && isLabel(block, SYMPTOM)));
  const inSections = sectionsIn(clear).flatMap(expectedIn).map(withoutActual).filter(isAnswer);
  const lines = new Set(inSections.map(({ line }) => line));
  const values = valuesOf(clear, EXPECTED).filter(({ line }) => !lines.has(line));
  return [...inSections, ...values].sort((a, b) => a.line - b.line);
}

/** A plain label runs to the next heading, so a report of several cases has its later labels inside the first. */
function sectionsIn(blocks: readonly Block[]): Section[] {
  return findSections(blocks, EXPECTED).flatMap(({ line, blocks: content }) => {
    const sections: Section[] = [{ line, blocks: [] }];
    for (const block of content) {
      if (block.kind !== "item" && isLabel(block, EXPECTED)) sections.push({ line: block.line, blocks: [] });
      else sections.at(-1)?.blocks.push(block);
    }
    return sections;
  });
}

// Finds what the agent said about each review. It is shown to the reviewer, and decides nothing.
import { nameOf } from "../../core/contract/paths.ts";
import { EXAM_FAILED, type Finding, isForReview, isOpenCriterion } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";

export interface ExplainedFinding extends Finding {
  /** The agent's own words about a review. */
  agentSaid?: string;
}

const LONGEST_REASON = 400;
const LONGEST_END = 600;
const CRITERION_ID = /(?<![a-z\d])AC-\d+/i;
const BLOCK_MARK = /^\s*(?:[-*+•・]\s|\d+[.)]\s|#+\s|\|)/;
const BOLD = /(?<!\w)\*\*([^\s*](?:[^*]*[^\s*])?)\*\*(?!\w)/g;
/** A heading, a bold line or a line that ends in a colon says nothing until the next one. */
const LEADS_ON = /^\s*(?:#.*|\*\*[^*]*\*\*|.*[:：]\**)\s*$/;

/** What a message may call a finding, the most exact name first. A rule of one word is an ordinary word too. */
function namesOf(finding: Finding): string[] {
  const { rule, message, file, line } = finding;
  const criterion = isOpenCriterion(finding) && CRITERION_ID.exec(message)?.[0];
  if (criterion) return [criterion, rule];
  if (rule === EXAM_FAILED && finding.about) return [finding.about, rule, "exam"];
  const files = file ? [file, nameOf(file)] : [];
  const places = line ? files.map((name) => `${name}:${line}`) : [];
  return [...places, ...(rule.includes("-") ? [rule] : []), ...files];
}

/** `AC-1` is not in `AC-12`, nor `a.js` in `data.js`, `lib/a.js` or `a.json`. Japanese puts no space around a name. */
function mentions(sentence: string, name: string): boolean {
  const literal = name.replace(/[^\w\s]/g, (sign) => (sign < "\x80" ? `\\${sign}` : sign));
  // A path may be given from the root of the disk.
  const start = name.includes("/") ? "(?<![a-z\\d.-])" : "(?<![a-z\\d./-])(?:\\./)?";
  return new RegExp(`${start}${literal}(?![a-z\\d]|[.-][a-z\\d])`, "i").test(sentence);
}

/** The sentences of each paragraph and of each item of a list. */
function passagesOf(message: string): string[][] {
  const blocks: string[] = [];
  let previous = "";
  for (const line of message.split("\n")) {
    const text = line.replace(BLOCK_MARK, "").replace(BOLD, "$1").trim();
    if (text === "" && LEADS_ON.test(previous)) continue;
    const goesOn = LEADS_ON.test(previous) || (previous.trim() !== "" && !BLOCK_MARK.test(line));
    blocks.push(goesOn ? `${blocks.pop()} ${text}` : text);
    previous = line;
  }
  const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
  return blocks.map((block) => [...segmenter.segment(block)].map(({ segment }) => segment));
}

/** The last passage that names the finding, from that sentence until it turns to something else. */
function wordsAbout(own: string[], all: string[], passages: string[][]): string | undefined {
  const isAbout = (sentence: string, names: string[]): boolean => names.some((name) => mentions(sentence, name));
  for (const name of own) {
    const sentences = passages.findLast((passage) => passage.some((sentence) => mentions(sentence, name)));
    if (!sentences) continue;
    const rest = sentences.slice(sentences.findIndex((sentence) => mentions(sentence, name)));
    const end = rest.findIndex((one) => !isAbout(one, own) && (CRITERION_ID.test(one) || isAbout(one, all)));
    return rest.slice(0, end < 0 ? undefined : end).join("");
  }
  return undefined;
}

/** Gives each review the words of the last message that name it. */
export function withAgentReasons(findings: readonly Finding[], message = ""): ExplainedFinding[] {
  const all = [...new Set(findings.filter(isForReview).flatMap(namesOf))];
  const passages = all.length > 0 ? passagesOf(message) : [];
  return findings.map((finding) => {
    if (!isForReview(finding)) return finding;
    const said = wordsAbout(namesOf(finding), all, passages);
    return said ? { ...finding, agentSaid: oneLine(said, LONGEST_REASON) } : finding;
  });
}

/** The whole message is searched for reasons, and only its end is shown. */
export function endOfMessage(message: string): string {
  return message.length > LONGEST_END ? `…${message.slice(-LONGEST_END).replace(/^[\udc00-\udfff]/, "")}` : message;
}

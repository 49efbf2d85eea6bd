import type { MetricGate } from "../../../core/contract/contract.ts";
import { pathWord } from "../../../core/contract/shell-line.ts";
import { folderIn } from "./named-folder.ts";
import type { GoalPath } from "./named-paths.ts";
import type { Project } from "./project.ts";

export interface Count {
  metrics: MetricGate[];
  /** The folder that is counted in, from the root. */
  counted: string;
  /** The goal's words that make it a count. */
  words: string[];
}

const PAIR = /(?<![\w./:-]|(?:run|yarn|pnpm|rake) )([A-Za-z_]\w*):( ?)(\w+)(?![\w/:-]|\.\w)/g;
/** With a space after it, a colon is most often punctuation. */
const SETTING = /^(?:true|false|yes|no|null|draft|todo|pending|done)$/i;
const WANTED_BEFORE = /\b(?:as|to|into|set|add)\s["'`]?$/i;
const WANTED_AFTER = /^["'`」]? ?(?:に(?:する|して|変|更新|設定)|を[^を]{0,12}(?:付け|追加|増や))/;
const CREATES = /^(?:add|create|write|increase|raise)\b/i;

const ENGLISH = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const KANJI = "一二三四五六七八九十";
const COUNTED =
  /(?<![\d.,])(\d{1,6}|[一二三四五六七八九]?十?[一二三四五六七八九]?(?<=[一-龠])) ?(?:件|個|つ|本|枚|ファイル)/g;
const NUMBER = new RegExp(
  `(?<![\\w.,:/#$-])(\\d{1,3}(?:,\\d{3})+|\\d{1,6}|${ENGLISH.join("|")}|twenty|zero)(?![\\w/%-]|[.,:]\\d| ?(?:[年月日時分秒回]|ターン|(?:turn|minute|hour|day|week|time|dollar)s?\\b))`,
  "gi",
);
const EVERY = /\b(?:all|every)\b|すべて|全て|全部|全件/i;
const TOTAL_BEFORE = /\b(?:to|at most|no more than|(?:leave|leaving|keep) only) $/i;
const TOTAL_AFTER =
  /^ ?(?:以下|以内|(?:まで|に)[減増]|に(?:する|して|抑え)|になるまで|or (?:fewer|less)\b|(?:\w+ ){0,3}(?:remains?|left)\b)/i;

const RANGE =
  /\bfrom (\d{1,6}) (?:down |up )?to (\d{1,6})\b|(?<![\d.,])(\d{1,6}) ?[件個本枚]?から ?(\d{1,6})(?= ?[件個本枚]?(?:に|へ|まで|以[下上]))/i;

interface Amount {
  comparator: ">=" | "<=";
  target: string;
  written: string;
}

function numberOf(written: string): number {
  const word = written.toLowerCase().replaceAll(",", "");
  if (/^\d/.test(word)) return Number(word);
  if (/^[a-z]/.test(word)) return word === "twenty" ? 20 : ENGLISH.indexOf(word) + 1;
  const [tens = "", ones = ""] = word.includes("十")
    ? word.split("十").map((part, at) => part || (at ? "" : "一"))
    : ["", word];
  const digit = (kanji: string): number => (kanji ? KANJI.indexOf(kanji) + 1 : 0);
  return digit(tens) * 10 + digit(ones);
}

/** The `key:value` to count. Where the goal names the old and the new one, the old one is counted down. */
function pairIn(text: string): { key: string; value: string; written: string; isWanted: boolean } | undefined {
  const pairs = [...text.matchAll(PAIR)].flatMap(({ 0: written, 1: key = "", 2: space, 3: value = "", index }) => {
    const [before, after] = [text.slice(0, index), text.slice(index + written.length)];
    if (space && !SETTING.test(value) && !/["'`「]$/.test(before)) return [];
    return [{ key, value, written, isWanted: WANTED_BEFORE.test(before.slice(-8)) || WANTED_AFTER.test(after) }];
  });
  const pair = pairs.find(({ isWanted }) => !isWanted) ?? pairs[0];
  return pair && { ...pair, isWanted: pair.isWanted || CREATES.test(text) };
}

function amountIn(text: string, isWanted: boolean): Amount | undefined {
  const range = RANGE.exec(text);
  if (range) {
    const [from = 0, to = 0] = range.slice(1).filter(Boolean).map(Number);
    return { comparator: to > from ? ">=" : "<=", target: `${to}`, written: range[0] };
  }
  const [match] = [...text.matchAll(COUNTED), ...text.matchAll(NUMBER)].filter(([, number]) => number);
  if (!match) {
    const every = isWanted ? undefined : EVERY.exec(text)?.[0];
    return every ? { comparator: "<=", target: "0", written: every } : undefined;
  }
  const { 0: written, 1: number = "", index } = match;
  const count = numberOf(number);
  const isTotal = TOTAL_BEFORE.test(text.slice(0, index)) || TOTAL_AFTER.test(text.slice(index + written.length));
  if (!isWanted) return { comparator: "<=", target: isTotal || count === 0 ? `${count}` : `base - ${count}`, written };
  return count > 0 ? { comparator: ">=", target: isTotal ? `${count}` : `base + ${count}`, written } : undefined;
}

/** The metrics of a goal that has a folder, a `key:value` and a count. */
export function countIn(goal: string, named: readonly GoalPath[], project: Project): Count | undefined {
  const text = goal.normalize("NFKC").replace(/\s+/g, " ");
  const pair = pairIn(text);
  const rest = text.replace(PAIR, (found, _key, space) => (space && found !== pair?.written ? found : "_"));
  const amount = pair && amountIn(rest, pair.isWanted);
  const counted = amount && folderIn(rest, named, project);
  if (!pair || !amount || !counted) return undefined;

  const operand = pathWord(counted);
  const metrics: MetricGate[] = [
    {
      kind: "metric",
      command: `grep -rE '${pair.key}: *${pair.value}' ${operand} | wc -l`,
      comparator: amount.comparator,
      target: amount.target,
    },
    // Deleting the files would lower the count too.
    { kind: "metric", command: `git ls-files ${operand} | wc -l`, comparator: ">=", target: "base" },
  ];
  return { metrics, counted, words: [counted, pair.written, amount.written] };
}

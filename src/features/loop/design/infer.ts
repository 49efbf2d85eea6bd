import { conformanceIn } from "./conformance.ts";
import { type Keywords, searchable, wordsIn } from "./keywords.ts";

export const TASK_TYPES = ["deterministic", "non-deterministic", "hybrid"] as const;
export type TaskType = (typeof TASK_TYPES)[number];
export type Risk = "low" | "mid" | "high";
type Topic = "deploy" | "schema" | "ui" | "review" | "docs" | "conformance" | "inbox" | "test" | "compile" | "fix";

export interface Traits {
  type: TaskType;
  risk: Risk;
  size: "file" | "pr" | "repo";
  verifier: string;
  humanGate: boolean;
}

/** Why a trait was chosen. `words` quotes the goal, or names the flag. */
interface Reason {
  by: "words" | "flag" | "default" | "no-command" | "answer";
  words: string[];
}

export interface Inference extends Traits {
  topic: Topic;
  reasons: Record<keyof Traits, Reason>;
}

type Cue = Keywords | ((text: string) => string[]);
type Row = readonly [Topic, Cue, TaskType, Risk, verifier: string, humanGate: boolean];

const OTHERWISE: Row = ["fix", "fix, bug, バグ, 修正", "deterministic", "mid", "haiku", false];
/** The first that matches wins. */
// biome-ignore format: a table
const ROWS: readonly Row[] = [
  ["deploy", "deploy, deployment, production, migrate, migration, デプロイ, 本番, マイグレーション, 移行", "deterministic", "high", "codex", true],
  ["schema", "schema, スキーマ", "deterministic", "high", "codex", false],
  ["ui", "UI, design, Figma, screen, hero, デザイン, 画面", "non-deterministic", "mid", "codex", true],
  ["review", "review, レビュー", "hybrid", "mid", "codex", false],
  ["docs", "docs, documentation, README, prose, wording, ドキュメント, 文章", "non-deterministic", "low", "gemini", false],
  ["conformance", conformanceIn, "non-deterministic", "mid", "codex", false],
  ["inbox", "Inbox, ingest, PKM", "deterministic", "low", "haiku", false],
  ["test", "test, テスト", "deterministic", "mid", "haiku", false],
  ["compile", "compile, tsc, build, コンパイル, ビルド", "deterministic", "mid", "none", false],
  OTHERWISE,
];
const LOW_STAKES = "PoC, prototype, 社内ダッシュボード, internal dashboard, プロトタイプ";
const HIGH_STAKES = "auth, authentication, payment, finance, 認証, 決済, 金融, 査定";
const WHOLE = "codebase, all files, 全体";
const PART = /\b(?:section|component|function)\b|セクション|コンポーネント|関数/gi;

const because = (words: string[]): Reason => ({ by: words.length > 0 ? "words" : "default", words });

function sizeOf(text: string, topic: Topic, named: string[], files: readonly string[]): [Traits["size"], Reason] {
  const whole = topic === "inbox" ? named : wordsIn(text, WHOLE);
  if (whole.length > 0) return ["repo", because(whole)];
  const parts = text.match(PART) ?? [];
  if (files.length === 1) return ["file", because([...files])];
  return files.length === 0 && parts.length === 1 ? ["file", because([...parts])] : ["pr", because([])];
}

/** `files` are those that the goal names. */
export function infer(
  goal: string,
  files: readonly string[],
  flags: { type?: TaskType | undefined; verifier?: string | undefined; isLeftToPerson?: boolean },
): Inference {
  const text = searchable(goal);
  const found = (cue: Cue): string[] => (typeof cue === "string" ? wordsIn(text, cue) : cue(text));
  const row = ROWS.find(([, cue]) => found(cue).length > 0) ?? OTHERWISE;
  const [topic, cue, type, risk, verifier, humanGate] = row;
  const byRow = because(found(cue));
  const [size, bySize] = sizeOf(text, topic, byRow.words, files);
  const traits: Traits = { type, risk, size, verifier, humanGate };
  const reasons = { type: byRow, risk: byRow, size: bySize, verifier: byRow, humanGate: byRow };
  const set = <Name extends keyof Traits>(name: Name, value: Traits[Name], reason: Reason): void => {
    traits[name] = value;
    reasons[name] = reason;
  };

  const [low, high] = [wordsIn(text, LOW_STAKES), wordsIn(text, HIGH_STAKES)];
  if (low.length > 0 && risk === "mid") set("risk", "low", because(low));
  if (high.length > 0) {
    set("risk", "high", because(high));
    set("verifier", "codex", because(high));
  }
  const chosen = flags.isLeftToPerson ? "non-deterministic" : flags.type;
  if (chosen) {
    const reason: Reason = flags.isLeftToPerson ? { by: "answer", words: [] } : { by: "flag", words: ["--type"] };
    set("type", chosen, reason);
    if (chosen !== "deterministic" && /^(?:haiku|none)$/.test(traits.verifier)) set("verifier", "codex", reason);
  }
  if (flags.verifier) set("verifier", flags.verifier, { by: "flag", words: ["--verifier"] });
  return { ...traits, topic, reasons };
}

import type { LoopDraft } from "./draft.ts";
import { type Keywords, searchable, wordsIn } from "./keywords.ts";

type Place = "subagent" | "conversation" | "workflow" | "skill";

interface Phase {
  /** The word in the goal that names this phase. */
  word: string;
  place: Place;
}

export interface WayToRun {
  target: "workflow" | "loop" | "ralph-loop" | "claude-p";
  why: "oneShot" | "periodic" | "many" | "adversarial" | "rigid" | "shared";
  /** Empty unless the goal has several. */
  phases: Phase[];
}

/** Work that shares context stays in one conversation. A subagent for each phase is not the default. */
const PHASES: readonly (readonly [Keywords, Place])[] = [
  ["research, investigate, survey, explore, audit, 調査, 調べ, リサーチ, 洗い出", "subagent"],
  ["diagnose, reproduce, analyze, analyse, 診断, 分析, 再現, 原因", "conversation"],
  ["plan, 計画, 設計", "conversation"],
  ["implement, develop, 実装, 開発", "conversation"],
  ["fix, repair, refactor, 修正, 直す, 直し, リファクタ", "conversation"],
  ["verify, validate, and test, then test, 検証, テストする, テストし", "conversation"],
  ["review, レビュー", "subagent"],
  ["deploy, commit, release, publish, デプロイ, コミット, リリース", "skill"],
];
const PERIODIC =
  /\b(?:every (?:\d+ )?(?:minute|hour|day|night|morning|week)s?|hourly|daily|nightly|weekly|periodically)\b|毎(?:分|時|日|朝|晩|週)|定期的|[分間日]ごと/i;

function phasesOf(text: string, isMany: boolean): Phase[] {
  const phases = PHASES.flatMap(([keywords, place]): Phase[] => {
    const [word] = wordsIn(text, keywords);
    return word ? [{ word, place: isMany && place === "conversation" ? "workflow" : place }] : [];
  });
  if (phases.length < 2) return [];
  return phases
    .sort((one, other) => text.indexOf(one.word) - text.indexOf(other.word))
    .map(({ word, place }) => ({ word: word.replace(/^(?:and|then) /i, ""), place }));
}

/** Which of Claude Code's own primitives fits the work. */
export function wayToRun({ terms, inference }: LoopDraft): WayToRun {
  const text = searchable(terms.goal);
  const phases = phasesOf(text, inference.size === "repo");
  if (terms.maxTurns === 1) return { target: "claude-p", why: "oneShot", phases };
  if (PERIODIC.test(text)) return { target: "loop", why: "periodic", phases };
  if (inference.size === "repo") return { target: "workflow", why: "many", phases };
  if (inference.type !== "deterministic" || inference.risk === "high")
    return { target: "workflow", why: "adversarial", phases };
  if (terms.verifier === "none" && phases.length === 0) return { target: "ralph-loop", why: "rigid", phases };
  return { target: "loop", why: "shared", phases };
}

import { shellWord } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { RunResult } from "../../engine/results/result.ts";
import { displayMessages } from "../words/display.ts";

/** The last part of an id names a run too. */
export const shortId = (runId: string): string => runId.replace(/.*-/, "");

/** `isInCheckout`: the user has the work already, so there is nothing to land. */
export function nextCommands(result: RunResult, lang: Locale, isInCheckout: boolean): string[] {
  const words = displayMessages[lang];
  const { runId, branch, turns, knownCostUsd, tasks } = result;
  // The first unproven task gives a plan its outcome, but the last is where it goes on.
  const last = tasks?.findLast((task) => task.outcome !== "proven" && task.outcome !== "not-reached")?.outcome;
  const outcome = last === undefined || last === "not-reached" ? result.outcome : last;
  const saysWhatNext = tasks || result.reason?.fix || result.violations.some(({ rule }) => rule === "no-plan");
  if (outcome === "not-ready") return saysWhatNext ? [] : [words.notReadyNext];
  if (runId === null || result.isDiscarded) return [];
  const look = branch ? [`git show ${shellWord(branch)}`] : [];
  const land = branch && !isInCheckout ? [`donewhen land ${runId}`] : [];
  const [resume, report] = [`donewhen resume ${runId}`, `donewhen report ${runId}`];
  const steer = `${resume} --hint "${words.hintPlaceholder}"`;
  const commands: Partial<Record<RunResult["outcome"], string[]>> = {
    proven: [...look, ...land, report],
    "needs-review": [
      ...look,
      `donewhen accept ${runId}`,
      ...(branch && !tasks?.every(({ isClosed }) => isClosed) ? [steer] : []),
    ],
    refused: tasks ? [report, resume] : [report],
    stalled: [...look, steer],
    blocked: [...look, steer, `${resume} --rebase   # ${words.afterYourCommit}`],
    "max-turns": [...look, `${resume} --max-turns ${turns + 10}`],
    budget: [...look, knownCostUsd > 0 ? `${resume} --max-budget ${Math.ceil(knownCostUsd * 2)}` : resume],
    "agent-error": [resume],
    interrupted: [resume],
    armed: ["donewhen disarm"],
  };
  return commands[outcome] ?? [];
}

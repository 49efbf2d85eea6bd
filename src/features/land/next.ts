import { nextCommands } from "../../commands/display/next.ts";
import { displayMessages } from "../../commands/words/display.ts";
import type { Locale } from "../../core/locale.ts";
import { flagsForATurn } from "../../engine/core/rebase.ts";
import { hasWorker, type RunState } from "../../engine/core/state.ts";
import { type RunResult, resultOf } from "../../engine/results/result.ts";
import type { RunPlaces } from "../../engine/store/places.ts";

/** The commands that take a run further, without those that only show it. */
export function nextOf(result: RunResult, lang: Locale): string[] {
  return nextCommands(result, lang, false).filter((command) => /^donewhen (?!report)/.test(command));
}

/** `landing` is the run as it ended on the new base. */
export function nextAfterLanding(landing: RunState, places: RunPlaces, lang: Locale): string[] {
  const { outcome, runId, commit } = resultOf(landing, places, false);
  const land = `donewhen land ${runId}`;
  if (outcome === "needs-review") return [`git show ${commit?.slice(0, 12)}`, `donewhen accept ${runId}`, land];
  if (outcome === "interrupted" || outcome === "agent-error" || outcome === "proven") return [land];
  // No turn can mend these, so moving the run there would only cost it its proof.
  if (outcome === "vacuous" || outcome === "broken-gate" || !hasWorker(landing)) return [];
  const hint =
    outcome === "stalled" || outcome === "blocked" ? [`--hint "${displayMessages[lang].hintPlaceholder}"`] : [];
  return [[`donewhen resume ${runId} --rebase`, ...flagsForATurn(landing), ...hint].join(" ")];
}

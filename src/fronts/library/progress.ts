import { renderDoing, renderEvent } from "../../commands/display/events.ts";
import { renderFinding, unpainted } from "../../commands/display/lines.ts";
import { oneLine, plainText } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Progress } from "../../engine/context.ts";
import { totalOf } from "../../engine/core/budget.ts";
import type { RunState } from "../../engine/core/state.ts";
import type { PublicProgress } from "./common.ts";

/** Tells a program what a terminal would show. The journal's events and the run's state stay ours. */
export function asPublic(tell: (progress: PublicProgress) => void, lang: Locale): (progress: Progress) => void {
  let state: RunState | undefined;

  function textOf(progress: Progress): string {
    switch (progress.type) {
      case "proposal":
        return progress.text;
      case "warning":
        return renderFinding(progress.finding, unpainted, { withFix: true });
      case "agent-step":
        return oneLine(progress.text, 300);
      case "doing":
        return renderDoing(progress, lang);
      case "recorded": {
        const lines = renderEvent(progress.event, progress.state, state, lang, unpainted);
        state = progress.state;
        return lines.join("\n");
      }
    }
  }

  return (progress) => {
    const text = plainText(textOf(progress)).trim();
    const type = progress.type === "proposal" || progress.type === "warning" ? progress.type : "step";
    const run = state && { run: { runId: state.start.runId, turns: state.turns, costUsd: totalOf(state).costUsd } };
    if (text) tell({ type, text, ...run });
  };
}

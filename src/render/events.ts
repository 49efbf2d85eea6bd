import type { Event } from "../engine/core/events.ts";
import type { RunState } from "../engine/core/state.ts";
import type { Finding } from "../findings/finding.ts";
import { oneLine } from "../findings/text.ts";
import { displayMessages } from "../messages/display.ts";
import type { Language } from "../messages/language.ts";
import { dollars, indent, type Paint, renderFinding } from "./lines.ts";

const MOST_FINDINGS = 4;

function findingLines(findings: Finding[], paint: Paint, detailLines: number): string[] {
  return findings.slice(0, MOST_FINDINGS).map((finding) => indent(renderFinding(finding, paint, { detailLines })));
}

/** What a person who watches a run is told of one event. `earlier` is the state before it. */
export function renderEvent(
  event: Event,
  state: RunState,
  earlier: RunState | undefined,
  lang: Language,
  paint: Paint,
): string[] {
  const words = displayMessages[lang];
  const turn = paint("bold", words.turnOf(state.turns, state.limits.maxTurns));
  switch (event.type) {
    case "started":
      return ["", words.started(event.runId)];
    case "resumed":
      return [words.resumed(state.start.runId, state.turns)];
    case "baseline": {
      if (event.verdict !== "sound") return [];
      const isRed = event.findings.some(({ severity }) => severity === "violation");
      return [isRed ? words.baseRed : words.baseGreen, ...findingLines(event.findings, paint, 12)];
    }
    case "published":
      return event.branch === earlier?.published?.branch ? [] : [words.onBranch(event.branch)];
    case "turn-ended": {
      const said = [words.turnEnded[event.stop], oneLine(event.detail, 160)].filter(Boolean).join(": ");
      const cost = event.costUsd ? ` (${dollars(event.costUsd)})` : "";
      const isNews = event.costUsd === null && event.stop === "done" && !earlier?.costUnknown;
      const isSilent = event.stop === "done" && event.detail === "";
      return [
        ...(isSilent && !cost ? [] : [`${turn} · ${said}${cost}`]),
        ...(isNews ? [paint("dim", `  ${words.costNotReported}`)] : []),
      ];
    }
    case "turned-away":
      return event.until
        ? [words.waitingUntil(oneLine(event.reason.message), new Date(event.until).toLocaleTimeString(lang))]
        : [];
    case "checked":
    case "judged": {
      if (!state.start.worker) return [];
      const faults = event.assessment.findings.filter(
        ({ severity }) => severity === "violation" || severity === "review",
      );
      const [tone, verdict] =
        state.phase.kind === "red"
          ? (["bad", "red"] as const)
          : faults.length > 0
            ? (["warn", "review"] as const)
            : (["good", "green"] as const);
      const by = event.type === "judged" ? `${words.labels.judge}: ` : "";
      return [`${turn} · ${by}${paint(tone, words.verdicts[verdict])}`, ...findingLines(faults, paint, 0)];
    }
    case "stopped":
      return [""];
    case "turn-started":
    case "waited":
    case "accepted":
      return [];
  }
}

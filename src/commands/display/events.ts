import { runnableGates } from "../../core/contract/contract.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { RunProgress } from "../../engine/context.ts";
import { decide } from "../../engine/core/decide.ts";
import type { Event } from "../../engine/core/events.ts";
import { findingsOf, hasWorker, type RunState } from "../../engine/core/state.ts";
import { oneForEachCause } from "../../engine/results/causes.ts";
import { displayMessages } from "../words/display.ts";
import { costText, indent, type Paint, renderFinding } from "./lines.ts";
import { toneOf } from "./summary.ts";

const MOST_FINDINGS = 4;

function findingLines(all: Finding[], paint: Paint, detailLines: number): string[] {
  const findings = oneForEachCause(all);
  const shown = findings.slice(0, MOST_FINDINGS).map((finding) => renderFinding(finding, paint, { detailLines }));
  const rest = findings.length > shown.length ? [`(+${findings.length - shown.length})`] : [];
  return [...shown, ...rest].map((text) => indent(text));
}

function taskHeading({ start, current, contract }: RunState, lang: Locale, paint: Paint): string[] {
  const place = displayMessages[lang].taskOf(current + 1, start.contracts.length);
  return start.plan ? ["", paint("bold", `${place} · ${oneLine(contract.title)}`)] : [];
}

export function renderDoing({ what, command }: Extract<RunProgress, { type: "doing" }>, lang: Locale): string {
  return [displayMessages[lang].doing[what], command && oneLine(command, 100)].filter(Boolean).join(": ");
}

/** What a person who watches a run is told of one event. `earlier` is the state before it. */
export function renderEvent(
  event: Event,
  state: RunState,
  earlier: RunState | undefined,
  lang: Locale,
  paint: Paint,
): string[] {
  const words = displayMessages[lang];
  const turn = paint("bold", words.turnOf(state.turns, state.limits.maxTurns));
  switch (event.type) {
    case "started":
      return state.start.subject ? [] : ["", words.started(event.runId), ...taskHeading(state, lang, paint)];
    case "resumed":
      return [words.resumed(state.start.runId, state.turns), ...taskHeading(state, lang, paint)];
    case "rebased":
      return [words.rebased(state.start.runId, event.base.commit.slice(0, 12)), ...taskHeading(state, lang, paint)];
    case "carried":
      return findingLines(event.findings, paint, 0);
    case "baseline": {
      if (state.phase.kind === "moved") return [];
      if (event.verdict !== "sound" || state.contract.mode === "gate-only" || state.start.subject) return [];
      if (runnableGates(state.contract).length === 0) return [];
      const isRed = event.findings.some(({ severity }) => severity === "violation");
      return [isRed ? words.baseRed : words.baseGreen, ...findingLines(event.findings, paint, 12)];
    }
    case "published":
      return event.branch === earlier?.published?.branch ? [] : [words.onBranch(event.branch)];
    case "turn-ended": {
      const said = [words.turnEnded[event.stop], oneLine(event.detail, 160)].filter(Boolean).join(": ");
      const cost = event.costUsd ? ` (${costText(event, lang)})` : "";
      const isNews =
        event.costUsd === null && event.stop === "done" && !earlier?.costUnknown && !state.limits.needsCosts;
      const isSilent = event.stop === "done" && event.detail === "";
      return [
        ...(isSilent && !cost ? [] : [`${turn} · ${said}${cost}`]),
        ...(isNews ? [paint("dim", `  ${words.costNotReported}`)] : []),
        ...(event.costIsEstimate && !earlier?.costIsEstimate ? [paint("dim", `  ${words.priceUnlisted}`)] : []),
      ];
    }
    case "turned-away":
      return event.until
        ? [words.waitingUntil(oneLine(event.reason.message), new Date(event.until).toLocaleTimeString(lang))]
        : [];
    case "exam-set":
      return state.start.subject || !event.costUsd ? [] : [`${words.labels.examiner} · ${costText(event, lang)}`];
    case "checked":
    case "examined":
    case "briefed":
    case "judged": {
      if (state.start.subject) return [];
      const faults = findingsOf(state).filter(({ severity }) => severity === "violation" || severity === "review");
      const [tone, verdict] =
        state.phase.kind === "red"
          ? (["bad", "red"] as const)
          : faults.length > 0
            ? (["warn", decide(state).kind === "take-turn" ? "sentBack" : "review"] as const)
            : (["good", "green"] as const);
      const by = {
        checked: "",
        briefed: `${words.labels.subagent}: `,
        judged: `${words.labels.judge}: `,
        examined: `${words.labels.exam}: `,
      }[event.type];
      const said = paint(tone, words.verdicts[verdict === "red" && !hasWorker(state) ? "failed" : verdict]);
      return [
        `${hasWorker(state) && state.lastTurn ? turn : words.labels.gate} · ${by}${said}`,
        ...findingLines(faults, paint, 0),
      ];
    }
    case "task-ended": {
      const isNext = state.current !== earlier?.current;
      const kept = event.setAsideOn ? ` · ${words.setAsideOn(event.setAsideOn)}` : "";
      return [
        `→ ${paint(toneOf(event.outcome), event.outcome)}${kept}`,
        ...(isNext ? taskHeading(state, lang, paint) : []),
      ];
    }
    case "stopped":
      return state.beforeLanding ? [] : [""];
    case "turn-started":
    case "waited":
    case "exam-added":
    case "accepted":
      return [];
  }
}

import type { Progress } from "../api/context.ts";
import { totalOf } from "../engine/core/spending.ts";
import type { RunState } from "../engine/core/state.ts";
import { oneLine } from "../findings/text.ts";
import { displayMessages } from "../messages/display.ts";
import type { Language } from "../messages/language.ts";
import { renderDoing, renderEvent } from "../render/events.ts";
import { costText, renderFinding } from "../render/lines.ts";
import { type AnswerOptions, askerFor } from "./answers.ts";
import { EXIT, type Front, STOP_SIGNALS } from "./front.ts";
import { LiveLine } from "./live-line.ts";
import { paintFor } from "./paint.ts";

/** By then every job has been killed, so a further signal may end whatever else we are waiting for. */
const PATIENCE_MS = 5000;

function progressPrinter(line: LiveLine, lang: Language): (progress: Progress) => void {
  const words = displayMessages[lang];
  const paint = paintFor(process.stderr);
  let state: RunState | undefined;

  function doing(what: string): void {
    const turn = state && state.turns > 0 && words.turnOf(state.turns, state.limits.maxTurns);
    const cost = state?.start.worker && costText(totalOf(state), lang);
    if (line.isLive) line.show((elapsed) => [turn, elapsed, cost, what].filter(Boolean).join(" · "));
    else line.say([turn, what].filter(Boolean).join(" · "));
  }

  return (progress) => {
    switch (progress.type) {
      case "proposal":
        return line.say(progress.text);
      case "warning":
        return line.say(renderFinding(progress.finding, paint, { withFix: true }));
      case "agent-step":
        return line.say(paint("dim", `  │ ${oneLine(progress.text, 300)}`));
      case "doing":
        return doing(renderDoing(progress, lang));
      case "recorded": {
        const lines = renderEvent(progress.event, progress.state, state, lang, paint);
        state = progress.state;
        if (lines.length > 0) line.say(lines.join("\n"));
        if (line.isLive && state.turnedAway?.until && !state.ending) doing(words.outcomes.waiting);
      }
    }
  };
}

/** Gives a command the terminal: progress on standard error, questions, and a clean stop on a signal. */
export async function withTerminal<Result>(
  options: AnswerOptions,
  lang: Language,
  body: (front: Front) => Promise<Result>,
): Promise<Result> {
  const line = new LiveLine();
  const stopper = new AbortController();
  let firstSignalAt: number | undefined;
  const stop = (): void => {
    if (firstSignalAt === undefined) line.say(displayMessages[lang].stopping);
    firstSignalAt ??= Date.now();
    stopper.abort();
    if (Date.now() - firstSignalAt < PATIENCE_MS) return;
    line.close();
    process.exit(EXIT.environment);
  };
  const ask = askerFor(options, lang);
  const context = {
    cwd: process.cwd(),
    env: process.env,
    lang,
    signal: stopper.signal,
    ask,
    onProgress: progressPrinter(line, lang),
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    return await body({ lang, context, paint: paintFor(process.stdout), say: (text) => line.say(text) });
  } finally {
    line.close();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}

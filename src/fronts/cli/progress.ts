import { renderDoing, renderEvent } from "../../commands/display/events.ts";
import { costText, renderFinding } from "../../commands/display/lines.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import type { Terminal } from "../../commands/terminal.ts";
import { displayMessages } from "../../commands/words/display.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Asker } from "../../core/questions/question.ts";
import type { Progress } from "../../engine/context.ts";
import { totalOf } from "../../engine/core/budget.ts";
import type { RunState } from "../../engine/core/state.ts";
import { LiveLine } from "./live-line.ts";
import { STOP_SIGNALS } from "./prompt.ts";

/** By then every job has been killed, so a further signal may end whatever else we are waiting for. */
const PATIENCE_MS = 5000;

/** A log is told of a step once it has taken this long. */
const SLOW_MS = 5000;
/** With no agent at work, the answer must still fit one screen below what was said before it. */
const MOST_LINES_BEFORE_AN_ANSWER = 5;

interface Printer {
  tell(progress: Progress): void;
  close(): void;
}

function progressPrinter(line: LiveLine, { lang, paintAside: paint }: Terminal): Printer {
  const words = displayMessages[lang];
  let state: RunState | undefined;
  /** Ten mutants in a row are one step. */
  let step: { text: string; timer: NodeJS.Timeout } | undefined;

  function endStep(): void {
    clearTimeout(step?.timer);
    step = undefined;
  }

  function doing(what: string, isOfAgent = false): void {
    const turn = state && state.turns > 0 && words.turnOf(state.turns, state.limits.maxTurns);
    const cost = state?.start.worker && costText(totalOf(state), lang);
    const text = [turn, what].filter(Boolean).join(" · ");
    if (line.isLive) line.show((elapsed) => [turn, elapsed, cost, what].filter(Boolean).join(" · "));
    if (line.isLive || text === step?.text) return;
    endStep();
    const hasRoom = (): boolean =>
      isOfAgent || state?.start.subject === null || line.said < MOST_LINES_BEFORE_AN_ANSWER;
    step = { text, timer: setTimeout(() => hasRoom() && line.say(text), SLOW_MS).unref() };
  }

  const tell: Printer["tell"] = (progress) => {
    switch (progress.type) {
      case "proposal":
        endStep();
        return line.say(progress.text);
      case "warning":
        return line.say(renderFinding(progress.finding, paint, { withFix: true }));
      case "agent-step":
        return line.say(paint("dim", `  │ ${oneLine(progress.text, 300)}`));
      case "doing":
        return doing(renderDoing(progress, lang), progress.what === "agent");
      case "recorded": {
        const lines = renderEvent(progress.event, progress.state, state, lang, paint);
        state = progress.state;
        endStep();
        if (lines.length > 0) line.say(lines.join("\n"));
        if (line.isLive && state.turnedAway?.until && !state.ending) doing(words.outcomes.waiting);
      }
    }
  };

  function close(): void {
    endStep();
    line.close();
  }

  return { tell, close };
}

/** For a command that takes a while: it shows progress on standard error, and stops cleanly on a signal. */
export async function withProgress<Result>(
  terminal: Terminal,
  body: (live: Terminal) => Promise<Result>,
): Promise<Result> {
  const line = new LiveLine();
  const printer = progressPrinter(line, terminal);
  const stopper = new AbortController();
  let firstSignalAt: number | undefined;
  const stop = (): void => {
    if (firstSignalAt === undefined) line.say(displayMessages[terminal.lang].stopping);
    firstSignalAt ??= Date.now();
    stopper.abort();
    if (Date.now() - firstSignalAt < PATIENCE_MS) return;
    line.close();
    process.exit(EXIT.environment);
  };
  const { ask } = terminal.context;
  // A spinner would draw over the question. It starts again with the next step.
  const askOnClearLine: Asker = async (question, how) => {
    printer.close();
    return ask?.(question, how);
  };
  const context = {
    ...terminal.context,
    ask: Object.assign(askOnClearLine, { hasPerson: ask?.hasPerson }),
    signal: stopper.signal,
    onProgress: printer.tell,
  };
  const redraw = line.isLive ? (lines: readonly string[]): void => line.redraw(lines) : undefined;
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    return await body({ ...terminal, context, say: (text) => line.say(text), redraw });
  } finally {
    printer.close();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}

import { status } from "../../api/run/status.ts";
import { oneLine } from "../../findings/text.ts";
import { displayMessages } from "../../messages/display.ts";
import { columns, costText } from "../../render/lines.ts";
import { toneOf } from "../../render/summary.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { showResult } from "../result.ts";

const MOST_ROWS = 20;

export async function show({ run }: { run?: string }, front: Front): Promise<Shown> {
  const { context, lang, paint } = front;
  const words = displayMessages[lang];
  const json = await status({ run }, context);
  if (run !== undefined && json.runs[0]) return { ...showResult(json.runs[0], front), exitCode: EXIT.yes };
  const rows = json.runs
    .slice(0, MOST_ROWS)
    .map(({ runId, outcome, turns, branch, title, ...cost }) => [
      runId ?? "",
      paint(toneOf(outcome), outcome),
      words.turns(turns),
      costText(cost, lang),
      branch === null ? "-" : oneLine(branch, 70),
      oneLine(title, 50),
    ]);
  const older = json.runs.length > MOST_ROWS ? `\n${words.olderRuns(json.runs.length - MOST_ROWS)}` : "";
  return { json, text: rows.length > 0 ? columns(rows) + older : words.noRuns, exitCode: EXIT.yes };
}

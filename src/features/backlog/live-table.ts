import { clock, columns, costText } from "../../commands/display/lines.ts";
import { toneOf } from "../../commands/display/summary.ts";
import type { Terminal } from "../../commands/terminal.ts";
import { displayMessages } from "../../commands/words/display.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { totalOf } from "../../engine/core/budget.ts";
import type { IssueRow } from "./queue.ts";
import { backlogMessages } from "./words.ts";

const REDRAW_MS = 250;
/** Without a terminal, the steps of a check would drown the rest. */
const WORTH_A_LINE: readonly IssueRow["doing"][] = ["drafting", "starting", "agent", "waiting"];

function cellsOf({ ref, doing = "queued", run }: IssueRow, lang: Locale): string[] {
  const words = displayMessages[lang];
  const phrases = { ...words.doing, ...backlogMessages[lang].doing, waiting: words.outcomes.waiting };
  const hasTurns = run !== undefined && run.turns > 0;
  return [
    oneLine(ref),
    hasTurns ? words.turnOf(run.turns, run.limits.maxTurns) : "",
    hasTurns ? costText(totalOf(run), lang) : "",
    phrases[doing],
  ];
}

const isAtWork = ({ doing }: IssueRow): boolean => doing !== undefined && doing !== "queued";

/** A backlog's progress: a line for each issue that ends, above a table of the rest. Without a terminal, only lines. */
export class LiveTable {
  private readonly began = Date.now();
  private readonly said = new Map<IssueRow, string>();
  private readonly since = new Map<IssueRow, number>();
  private rows: readonly IssueRow[] = [];
  private ticker: NodeJS.Timeout | undefined;

  constructor(private readonly terminal: Terminal) {}

  show(row: IssueRow, rows: readonly IssueRow[]): void {
    this.rows = rows;
    if (isAtWork(row) && !this.since.has(row)) this.since.set(row, Date.now());
    const line = this.lineOf(row);
    if (line && line !== this.said.get(row)) {
      this.said.set(row, line);
      this.terminal.say(line);
    }
    if (!this.terminal.redraw || this.ticker || !isAtWork(row)) return;
    this.draw();
    this.ticker = setInterval(() => this.draw(), REDRAW_MS).unref();
  }

  /** Until the next change, so that a question has the terminal to itself. */
  hide(): void {
    clearInterval(this.ticker);
    this.ticker = undefined;
    this.terminal.redraw?.([]);
  }

  private lineOf(row: IssueRow): string | undefined {
    const { ref, doing, result } = row;
    if (doing === undefined && result)
      return `${oneLine(ref)} · ${this.terminal.paintAside(toneOf(result.outcome), result.outcome)}`;
    if (this.terminal.redraw || !WORTH_A_LINE.includes(doing)) return undefined;
    return cellsOf(row, this.terminal.lang).filter(Boolean).join(" · ");
  }

  private draw(): void {
    const { lang } = this.terminal;
    const words = backlogMessages[lang];
    const atWork = this.rows.filter(isAtWork);
    const open = [...atWork, ...this.rows.filter(({ doing }) => doing === "queued")];
    // Lines that have scrolled off the screen cannot be drawn over.
    const shown = open.slice(0, Math.max(1, Math.min(atWork.length + 5, (process.stderr.rows || 24) - 4)));
    const table = shown.map((row) => {
      const since = this.since.get(row);
      return [...cellsOf(row, lang), since === undefined ? "" : clock(Date.now() - since), oneLine(row.title, 60)];
    });
    const progress = words.progress(this.rows.length - open.length, this.rows.length, atWork.length);
    const lines = [
      `${progress} · ${clock(Date.now() - this.began)}`,
      ...(table.length > 0 ? columns(table).split("\n") : []),
      ...(open.length > shown.length ? [words.more(open.length - shown.length)] : []),
    ];
    this.terminal.redraw?.(lines);
  }
}

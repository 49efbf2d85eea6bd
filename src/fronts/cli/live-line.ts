import yoctoSpinner from "yocto-spinner";
import { clipped } from "../../commands/display/columns.ts";
import { clock } from "../../commands/display/lines.ts";

/** Standard error, where progress goes: lines that stay, and on a terminal live lines below them. */
export class LiveLine {
  readonly isLive = process.stderr.isTTY === true && process.env.TERM !== "dumb";
  /** How many lines stay. */
  said = 0;
  private readonly spinner = yoctoSpinner({ handleSignals: false });
  private readonly began = Date.now();
  /** Lines that are drawn over. Whatever else is said goes above them. */
  private foot: readonly string[] = [];
  private ticker: NodeJS.Timeout | undefined;
  private words: (elapsed: string) => string = () => "";

  show(words: (elapsed: string) => string): void {
    this.words = words;
    this.draw();
    this.ticker ??= setInterval(() => this.draw(), 250).unref();
  }

  say(text: string): void {
    this.said += text.split("\n").length;
    const wasShown = this.spinner.isSpinning;
    if (wasShown) this.spinner.stop();
    this.drawFoot(this.foot, `${text}\n`);
    if (wasShown) this.draw();
  }

  redraw(lines: readonly string[]): void {
    const fitted = lines.map((line) => clipped(line, (process.stderr.columns || 80) - 1));
    if (fitted.length + this.foot.length > 0) this.drawFoot(fitted);
  }

  close(): void {
    clearInterval(this.ticker);
    this.ticker = undefined;
    if (this.spinner.isSpinning) this.spinner.stop();
  }

  private drawFoot(lines: readonly string[], above = ""): void {
    const erase = this.foot.length > 0 ? `\r\x1b[${this.foot.length}A\x1b[J` : "";
    process.stderr.write(erase + above + lines.map((line) => `${line}\n`).join(""));
    this.foot = lines;
  }

  private draw(): void {
    // A line that wraps cannot be drawn over.
    this.spinner.text = clipped(this.words(clock(Date.now() - this.began)), (process.stderr.columns || 80) - 3);
    if (!this.spinner.isSpinning) this.spinner.start();
  }
}

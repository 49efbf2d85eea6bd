import type { Locale } from "../core/locale.ts";
import type { Context } from "../engine/context.ts";
import type { Paint } from "./display/lines.ts";

/** What a command has to show. Only one of `json` and `text` is printed. */
export interface Shown {
  text: string;
  /** It replaces the command's own JSON, as `--format sarif` does. */
  json?: unknown;
  /** The text is a document, to be written byte for byte. */
  isVerbatim?: boolean;
  exitCode: number;
}

/** What the command line lends to a command. */
export interface Terminal {
  lang: Locale;
  context: Context;
  /** The text will not be printed, so a long one need not be made. */
  wantsJson: boolean;
  /** Standard output is a terminal, and not a pipe or a file. */
  isSeen: boolean;
  /** Standard input, where the bin has read it already. */
  input?: string;
  /** These colour text for standard output and for standard error. */
  paint: Paint;
  paintAside: Paint;
  /** Writes a line to standard error. */
  say(text: string): void;
  /** Draws lines over the last ones that it drew. It is absent where standard error cannot be drawn over. */
  redraw?(lines: readonly string[]): void;
}

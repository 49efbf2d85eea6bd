import type { Context } from "../api/context.ts";
import type { Language } from "../messages/language.ts";
import type { Paint } from "../render/lines.ts";

export { EXIT } from "../api/known-error.ts";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** What a command has to show. Only one of `json` and `text` is printed. */
export interface Shown {
  json: unknown;
  text: string;
  /** The text is a document, to be written byte for byte. */
  isVerbatim?: boolean;
  exitCode: number;
}

export interface Front {
  lang: Language;
  context: Context;
  /** For standard output. */
  paint: Paint;
  /** Writes a line of progress. */
  say(text: string): void;
}

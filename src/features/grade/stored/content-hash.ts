import { hash } from "node:crypto";
import type { FrontMatter } from "../front-matter.ts";
import { SEVERITIES } from "../rubric.ts";

export const COMMENT_MARK = "specdojo:finding";
/** One finding's line. The groups are its severity, rule, line and message. */
export const COMMENT = new RegExp(
  String.raw`^[ \t]*<!--[ \t]*${COMMENT_MARK}[ \t]+id=\S+[ \t]+severity=(${SEVERITIES.join("|")})[ \t]+rule=(\S+)` +
    String.raw`(?:[ \t]+line=([1-9]\d*))?[ \t](.*)-->[ \t]*(?:\n|$)`,
  "m",
);
const COMMENTS = new RegExp(COMMENT, "gm");

type Hashed = Pick<FrontMatter, "canonical" | "body">;

/** No line ends in a blank, and no two lines in a row are empty. A pattern is slower to say so. */
function isTidy(text: string): boolean {
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
    const before = text[at - 1];
    if (before === " " || before === "\t" || (before === "\n" && text[at - 2] === "\n")) return false;
  }
  return !text.endsWith(" ") && !text.endsWith("\t");
}

/** Blank lines at the top go before the comments do, so those between a comment and the title are left. */
function tidyBody({ body }: Hashed): string {
  const whole = body.text.replace(/^\n+/, "");
  const text = whole.includes(COMMENT_MARK) ? whole.replace(COMMENTS, "") : whole;
  return isTidy(text) ? text : text.replace(/(?<![ \t])[ \t]+$/gm, "").replace(/\n{3,}/g, "\n\n");
}

function digest({ canonical }: Hashed, body: string): string {
  return hash("sha256", `${canonical}\n${body}`);
}

export function contentHash(document: Hashed): string {
  return digest(document, tidyBody(document).replace(/^\n+/, ""));
}

/** specdojo's own hash may hold blank lines that stood under a comment at the top. They are no change either. */
export function hasHash(document: Hashed, stored: string): boolean {
  const body = tidyBody(document);
  return (
    digest(document, body.replace(/^\n+/, "")) === stored ||
    (body.startsWith("\n") && digest(document, body) === stored)
  );
}

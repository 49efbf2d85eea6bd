import { hash } from "node:crypto";
import type { GradedFrontMatter } from "../front-matter.ts";
import { SEVERITIES } from "../rubric.ts";

export const COMMENT_MARK = "specdojo:finding";
/** One finding's line. The groups are its severity, rule, line and message. */
export const COMMENT = new RegExp(
  String.raw`^[ \t]*<!--[ \t]*${COMMENT_MARK}[ \t]+id=\S+[ \t]+severity=(${SEVERITIES.join("|")})[ \t]+rule=(\S+)` +
    String.raw`(?:[ \t]+line=([1-9]\d*))?[ \t](.*)-->[ \t]*(?:\n|$)`,
  "m",
);
const COMMENTS = new RegExp(COMMENT, "gm");

type Hashed = Pick<GradedFrontMatter, "canonical" | "body">;

/** Blank lines at the top go before the comments do, so those between a comment and the title are left. */
function tidyBody({ body }: Hashed): string {
  return body.text
    .replace(/^\n+/, "")
    .replace(COMMENTS, "")
    .replace(/(?<![ \t])[ \t]+$/gm, "")
    .replace(/\n{3,}/g, "\n\n");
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

import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { fromEach, matches } from "../../languages/table.ts";
import { addedLines, changedSource, type SourceLine } from "../source/changed-lines.ts";
import type { Guard } from "./guard.ts";

const MARKERS = fromEach("suppressingComment")
  .flat()
  .map(({ source }) => source);
const IN_A_COMMENT = new RegExp(String.raw`(?:^|[/*#-])[\s!*]{0,80}(?:${MARKERS.join("|")})`, "i");

export const isSuppression = ({ code, comment }: SourceLine): boolean =>
  IN_A_COMMENT.test(comment) || matches("suppressingCode", code);

export const suppressions: Guard = {
  id: "suppressions",
  condition: 8,
  needs: "green",
  async check(evidence) {
    const { words, lintIsRed } = evidence;
    const findings = addedLines(await changedSource(evidence), isSuppression).map(({ file, line, text }): Finding => {
      const { message, fix } = words.suppression(oneLine(text, 120));
      const place = { rule: "suppression", file, line, message };
      return lintIsRed ? { ...place, severity: "violation", fix } : { ...place, severity: "note" };
    });
    return { findings, saw: words.suppressionsSeen(findings.length) };
  },
};

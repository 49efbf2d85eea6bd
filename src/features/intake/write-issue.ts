import { DeclinedError } from "../../core/findings/errors.ts";
import { placeOf } from "../../core/findings/finding.ts";
import { type Context, withFiles } from "../../engine/context.ts";
import { folderNamed } from "./folder.ts";
import { interviewSchema } from "./format.ts";
import { issueOf } from "./issue.ts";
import { Masker } from "./mask/mask.ts";
import { checkFolder, isBlocker } from "./validate/validate.ts";
import { intakeFindings } from "./words/findings.ts";

/** A finished interview as an issue in Markdown. */
export function intakeIssue({ name }: { name: string }, context: Context): Promise<{ issue: string }> {
  const { lang } = context;
  return withFiles(context, () => {
    const folder = folderNamed(name, context);
    const { interview, ofInterview, ofOthers } = checkFolder(folder);
    // interview.json is enough, unless a sheet was edited since: the issue would then leave that edit out.
    const isEdit = ({ rule }: { rule: string }): boolean => rule === "sheet-differs" || rule === "axis-open";
    const reasons = [...ofInterview.filter(isBlocker), ...(interview === undefined ? [] : ofOthers.filter(isEdit))];
    if (reasons.length > 0) {
      const lines = reasons.map((finding) => `  ${placeOf(finding)}: ${finding.message}`).join("\n");
      throw new DeclinedError("unfinished", intakeFindings[lang].noIssue(folder.shown, lines, folder.command));
    }
    const title = new Masker(folder.state()?.names ?? []).mask(folder.name);
    return { issue: issueOf(title, interviewSchema.parse(interview), lang) };
  });
}

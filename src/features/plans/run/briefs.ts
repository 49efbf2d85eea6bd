import { statSync } from "node:fs";
import { join } from "node:path";
import { isInside } from "../../../core/contract/paths.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/findings/text.ts";
import { staysWithin } from "../../../system/files.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { readTextFile } from "../../../system/text-file.ts";
import { isBriefPath } from "../how.ts";
import type { Task } from "../task.ts";
import { taskPlanMessages } from "../words/read.ts";
import { roundsOf } from "./attempt.ts";

/** By target. They are read before the yes, so that what was shown is what is sent. */
export type Briefs = ReadonlyMap<string | undefined, string>;

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function briefFor(brief: string, target: string | undefined, { root, lang }: Repository): string {
  const words = taskPlanMessages[lang];
  const path = brief.trim().replaceAll("<tag>", (tag) => target ?? tag);
  const isThere = isInside(path) && isFile(join(root, path));
  if (!isBriefPath(brief) && !isThere) return brief;
  if (!isInside(path) || (isThere && !staysWithin(root, path)))
    throw new InputError("brief-outside", words.briefOutside(oneLine(path)));
  const text = readTextFile(join(root, path), oneLine(path), lang);
  if (text.trim() === "") throw new InputError("brief-missing", { file: oneLine(path), ...words.noBrief });
  return text;
}

/** A file that cannot be read leaves the how unknown. */
export function readBriefs(task: Task, repository: Repository): { briefs: Briefs; findings: Finding[] } {
  const briefs = new Map<string | undefined, string>();
  const findings: Finding[] = [];
  for (const target of task.mechanism.kind === "subagent" ? roundsOf(task).flat() : []) {
    try {
      briefs.set(target, briefFor(task.brief ?? "", target, repository));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      findings.push({ rule: "brief-unreadable", severity: "blocker", ...error.problem });
    }
  }
  return { briefs, findings };
}

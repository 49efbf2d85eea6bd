import { folderOf, isInside, joinPath } from "../../core/contract/paths.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { addedLines, changedSource, type SourceLine } from "../source/changed-lines.ts";
import { roleOf } from "../yardstick/names.ts";
import { textOf } from "../yardstick/touched.ts";
import type { Guard } from "./guard.ts";

const LINK_MODE = "120000";
const MACHINE = "(?:file://)?/(?:tmp|var|home|root|Users|private|dev/shm|mnt|opt)/";
const LOADS = new RegExp(
  String.raw`(?:\b(?:from|import|require|include!?|source)|^\s*\.|\bsys\.path\.\w+)[ (]+(?:0, *)?["']?${MACHINE}`,
);
const OUR_WORK_TREE = /\/donewhen\/work\/[^/]+\/\d{8}-\d{6}-/;

function reachesOut({ code, comment, text }: SourceLine): boolean {
  const isCode = /\b(?:from|import|require|include|source|sys\.path)\b|^\s*\. /.test(code);
  return (isCode && LOADS.test(text)) || (OUR_WORK_TREE.test(text) && !OUR_WORK_TREE.test(comment));
}

/** A clean checkout keeps ignored files from helping, but not a link or an import that leaves it. */
export const selfContained: Guard = {
  id: "self-contained",
  condition: 3,
  needs: "green",
  async check(evidence) {
    const { repository, changes, words } = evidence;
    const outside = { rule: "outside-the-commit", severity: "violation" } as const;
    const findings: Finding[] = [];
    for (const { path, after } of changes.filter(
      (change) => change.after?.mode === LINK_MODE && roleOf(change.path) !== "fixture",
    )) {
      const target = await textOf(repository, after);
      const leaves = target.startsWith("/")
        ? new RegExp(`^${MACHINE}`).test(target) || OUR_WORK_TREE.test(target)
        : !isInside(joinPath(folderOf(path), target));
      if (leaves) findings.push({ ...outside, file: path, ...words.reachesOut(oneLine(target, 120)) });
    }
    for (const { file, line, text } of addedLines(await changedSource(evidence), reachesOut)) {
      // A deployment script may load a file of its server, so only our own folder is sure.
      findings.push({
        ...outside,
        severity: OUR_WORK_TREE.test(text) ? "violation" : "review",
        file,
        line,
        ...words.reachesOut(oneLine(text, 120)),
      });
    }
    return { findings, saw: words.selfContained };
  },
};

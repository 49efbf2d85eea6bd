// Gates do not read every file, so code of ours sees to it that no conflict is left.
import type { Finding } from "../../core/findings/finding.ts";
import { askGit } from "../../system/git/git.ts";
import type { Merged } from "../../system/git/merge.ts";
import type { Repository } from "../../system/git/repository.ts";
import { readBlob } from "../../system/git/trees.ts";
import type { Conflict } from "../core/events.ts";
import { engineMessages } from "../words.ts";

export const CONFLICT = "conflict";
const MARKER = /^(?:[<>]{7,}(?: |\r?$)|={7,}\r?$)/;
const MARKERS_OF_A_HUNK = 3;

async function linesAt(repository: Repository, tree: string, path: string): Promise<string[]> {
  return (await readBlob(repository, `${tree}:${path}`))?.split("\n") ?? [];
}

async function oidAt(repository: Repository, tree: string, path: string): Promise<string | null> {
  return (await askGit(repository, ["rev-parse", "--verify", "--quiet", `${tree}:${path}`])) ?? null;
}

/** A heading's underline may be seven or more `=`. A marker is as long as the file's `conflict-marker-size`. */
function markersAmong(lines: readonly string[]): number[] {
  const sizes = new Set([7, ...lines.flatMap((line) => /^<{7,}(?= )/.exec(line)?.[0].length ?? [])]);
  const isMarker = (line: string): boolean => MARKER.test(line) && sizes.has(line.search(/[^<=>]|$/));
  return lines.flatMap((line, at) => (isMarker(line) ? at + 1 : []));
}

export async function conflictsIn(repository: Repository, { tree, conflicts, label }: Merged): Promise<Conflict[]> {
  const found: Conflict[] = [];
  for (const path of conflicts) {
    const lines = await linesAt(repository, tree, path);
    const hunks = lines.filter((line) => line.startsWith("<<<<<<<") && line.includes(label)).length;
    const lookalikes = hunks > 0 ? Math.max(0, markersAmong(lines).length - hunks * MARKERS_OF_A_HUNK) : null;
    found.push({ path, lookalikes, oid: await oidAt(repository, tree, path) });
  }
  return found;
}

/** Those that the tree leaves open. Where git could mark nothing, leaving its choice may be right, so a person decides. */
export async function conflictFindings(
  repository: Repository,
  conflicts: readonly Conflict[],
  tree: string,
): Promise<Finding[]> {
  const words = engineMessages[repository.lang];
  const findings: Finding[] = [];
  for (const { path: file, lookalikes, oid } of conflicts) {
    if (lookalikes === null) {
      const isAsLeft = oid !== null && oid === (await oidAt(repository, tree, file));
      if (isAsLeft) findings.push({ rule: CONFLICT, severity: "review", file, ...words.conflictUnmarked });
      continue;
    }
    const lines = await linesAt(repository, tree, file);
    const markers = markersAmong(lines);
    const line = markers.find((at) => !lines[at - 1]?.startsWith("=")) ?? markers[0];
    if (markers.length > lookalikes)
      findings.push({ rule: CONFLICT, severity: "violation", file, line, ...words.conflictMarked });
  }
  return findings;
}

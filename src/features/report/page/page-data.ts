import type { Finding } from "../../../core/findings/finding.ts";
import type { Cost } from "../../../engine/core/budget.ts";
import type { RunResult } from "../../../engine/results/result.ts";
import type { ContractStanding } from "../../../engine/results/standings.ts";
import type { TimelineRow } from "../../../engine/results/timeline.ts";
import type { Approval } from "../../../proof/proof-file.ts";

export interface DiffLine {
  kind: "hunk" | "same" | "added" | "removed";
  /** In the new file; for a removed line, in the old one. */
  number?: number;
  text: string;
}

export interface DiffFile {
  path: string;
  renamedFrom?: string;
  added: number;
  removed: number;
  lines: DiffLine[];
  /** Lines past those that are shown. */
  cutLines: number;
  /** Why none of it is shown. */
  leftOut?: "binary" | "generated" | "secret" | "no-room";
}

export interface Diff {
  from: string;
  to: string;
  /** Null when the commits are not in this clone. */
  files: DiffFile[] | null;
  /** Files past those that are listed. */
  unlisted: number;
}

/** One contract. Its hidden gates are digests. */
export interface PagePart extends ContractStanding {
  /** Empty without a journal. */
  moments: TimelineRow[];
  /** Null where there is no work. */
  diff: Diff | null;
}

/** All that the page shows, with secrets already masked. */
export interface PageData extends Pick<RunResult, "title" | "outcome" | "turns" | "reason" | "runId" | "branch">, Cost {
  lastMessage?: string | null;
  judged?: RunResult["judged"];
  isPlan: boolean;
  parts: PagePart[];
  /** What is wrong with a proof as a record, or worth knowing of it. */
  recordFindings: Finding[];
  approval: Approval;
  at: string;
}

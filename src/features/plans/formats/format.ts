import type { Finding } from "../../../core/findings/finding.ts";
import type { Locale } from "../../../core/locale.ts";
import type { PlanFile } from "../read/plan-files.ts";
import type { Place, Task } from "../task.ts";

export const PRIORITIES = ["critical", "high", "medium", "low"] as const;
export type Priority = (typeof PRIORITIES)[number];

export interface Criterion extends Place {
  text: string;
}

/** A task as its own tool lists it. */
export interface ListedTask {
  id: string;
  title: string;
  isDone: boolean;
  /** As written, where the format has a word for it. */
  status?: string;
  /** Only the dependencies that are written down. */
  after: string[];
  /** Only those that the format ties to this one task. */
  criteria: Criterion[];
  place: Place;
}

/** The smallest group of tasks that can be proven. It becomes one contract. */
export interface Unit {
  /** How it is verified. Its id, its blockers and whether it is open are the unit's. */
  task: Task;
  /** The ids of the listed tasks that it builds. */
  covers: string[];
  criteria: Criterion[];
  /** All that the agent is told of it. Undefined where that is the file itself. */
  request?: string;
  priority?: Priority;
  /** The file that gets done marks once it is proven, and what the format's `tick` is given. */
  marks?: { file: PlanFile; names: string[] };
}

export interface Reading {
  /** `plan`: units are taken in turn. `queue`: each stands alone. `issue`: one unit, which is the document itself. */
  kind: "plan" | "queue" | "issue";
  title: string;
  /** The file that the plan is known by, whichever of its files was named. */
  main: PlanFile;
  tasks: ListedTask[];
  units: Unit[];
  /** While there is any, nothing runs. */
  faults?: Finding[];
}

/** The file that was named, and a way to those near it. */
export interface Input {
  file: PlanFile;
  lang: Locale;
  /** Reads a file by its path from the named one's folder. Undefined where there is none. */
  read(path: string): PlanFile | undefined;
  /** Reads the Markdown files at any depth under a folder, which is named in the same way. */
  markdownUnder(path: string): PlanFile[];
}

export interface Format {
  name: string;
  /** Undefined for a file that is not of this format. Most files are not, so that is told without parsing. */
  read(input: Input): Reading | undefined;
  /** A mark closes a whole unit, whatever it says by then, and all that it says is in the marked file. */
  marksById?: true;
  /** The text with these marks made in the tool's own form. No other byte changes. */
  tick?(file: Pick<PlanFile, "name" | "text">, names: readonly string[], now: Date, lang: Locale): string;
}

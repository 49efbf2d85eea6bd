import type { WordLists } from "../../core/contract/evidence-words.ts";
import type { HttpRequest } from "../../core/contract/http.ts";
import type { Finding } from "../../core/findings/finding.ts";

export interface Source {
  /** The name under which messages show the file. */
  name: string;
  /** Without a byte order mark; line ends as they are. */
  text: string;
}

/** `X.md` and `X.md.tasks.json`. Either is enough. */
export interface PlanSources {
  markdown?: Source;
  taskList?: Source;
}

export interface Place {
  file: string;
  line: number;
}

export type Mechanism =
  | { kind: "command"; command: string }
  | ({ kind: "http" } & HttpRequest)
  | { kind: "inspect"; what: string }
  | { kind: "subagent" }
  /** `text` is what was written, the placeholder in it, or the limit that it is past. */
  | { kind: "unusable"; why: "missing" | "prose" | "placeholder" | "bad-request" | "too-long"; text: string };

export type Scope =
  | { kind: "once" }
  | { kind: "per-target" | "one-then-all"; targets: string[] }
  /** A rule in words: it runs once, and a person confirms. */
  | { kind: "custom"; text: string };

export const FAILURE_POLICIES = ["stop-plan", "reopen-continue", "log-continue"] as const;
export type FailurePolicy = (typeof FAILURE_POLICIES)[number];

/** Two places that say different things about one key of a task. */
export interface Disagreement {
  key: string;
  one: Place & { value: string };
  other: Place & { value: string };
}

export interface Task {
  id: string;
  subject: string;
  /** As written, or `pending`. */
  status: string;
  isOpen: boolean;
  /** Ids of tasks of this plan. */
  blockedBy: string[];
  userGate: boolean;
  goal: string | undefined;
  /** Its section, and its description where that says more. Without metadata fences. */
  text: string;
  /** Paths, less line ranges and remarks. Not yet checked to stay inside the repository. */
  files: string[];
  criteria: string[];
  mechanism: Mechanism;
  /** Commands that the plan quotes for it. They are gates, though they were not written to show its criteria. */
  checks: string[];
  /** What only a person can confirm. */
  manual: string[];
  /** It changes nothing, so no agent takes a turn. */
  onlyVerifies: boolean;
  scope: Scope;
  /** `stop-plan` where the plan names none, or one that is not on the list. */
  failurePolicy: FailurePolicy;
  /** If the Markdown and the task list give different lists, all of them apply. */
  evidenceWords: WordLists;
  /** Text, or a file's path. */
  brief: string | undefined;
  requiresSpecification: boolean;
  /** Metadata fences that are not a JSON object. */
  brokenFences: (Place & { reason: string })[];
  disagreements: Disagreement[];
  /** Its entry in the task list, or else its heading. */
  place: Place;
  /** The line of its heading in the Markdown file. */
  sectionLine: number | undefined;
  /** Advice on values that were not taken as written. */
  notes: Finding[];
}

export interface TaskPlan {
  title: string | undefined;
  goal: string | undefined;
  /** All that stands above the first task. */
  header: string;
  /** The text under `Global Constraints`, or "". */
  constraints: string;
  /** In the file's order. Ids are unique, and `blockedBy` has no cycle. */
  tasks: Task[];
  /** What in the Markdown reads as a task and is none. While there is any, nothing runs. */
  unplaced: Finding[];
}

export function targetsOf(scope: Scope): string[] {
  return "targets" in scope ? scope.targets : [];
}

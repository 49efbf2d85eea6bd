// All that a program may rely on. It is shipped as it is, so it imports nothing.

// biome-ignore lint/complexity/noUselessEmptyExport: without it, a declaration file exports even what is not marked
export {};

export interface Finding {
  rule: string;
  severity: "blocker" | "advice" | "violation" | "review" | "note";
  message: string;
  file?: string;
  /** Counts from 1. */
  line?: number;
  fix?: string;
}

export interface Question {
  id: string;
  text: string;
  /** The likely answer comes first. With none, the answer is free text. */
  options: string[];
  /** What a person reads for an option, where that is not the option itself. */
  labels?: Readonly<Record<string, string>>;
  /** Free text is an answer too, beside the options. */
  isOpen?: boolean;
  /** The answer to take when the person gives an empty one. */
  preset?: string;
}

export interface Progress {
  /** A `proposal` is what a person must see before the question that follows it. */
  type: "proposal" | "warning" | "step";
  /** Plain text for a person, perhaps of several lines. */
  text: string;
  /** Once a run has begun. */
  run?: { runId: string; turns: number; costUsd: number | null };
}

/** Every function takes these beside its own options. */
export interface Common {
  /** Default: the process's. */
  cwd?: string;
  env?: Readonly<Record<string, string | undefined>>;
  /** Default: the locale. */
  lang?: "en" | "ja";
  /** Ends what is running. A run then resolves as `interrupted`, and can be resumed. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** By question id. A list gives one answer each time that the id comes up. */
  answers?: Readonly<Record<string, string | readonly string[]>>;
  /** Puts a question to a person, once `answers` has none for it. Undefined means that they broke off. */
  ask?(question: Question): string | undefined | Promise<string | undefined>;
}

/** What a function rejects with, where the command would have printed an error. */
export declare class DonewhenError extends Error {
  private constructor();
  readonly code: string;
  /** The command's: 1 declined, 2 bad input, 3 waiting for a person, 4 the environment failed. */
  readonly exitCode: number;
  readonly fix?: string;
  /** When `code` is `unanswered`. */
  readonly question?: Question;
}

interface Consent {
  /** Approves the commands of the proposal. Without it, the question `approve` is asked. */
  yes?: boolean;
}

interface AgentOptions {
  /** `claude`, `codex` or `gemini`, perhaps with `:MODEL`. */
  agent?: string;
  agentCmd?: string;
}

interface Limits {
  maxTurns?: number;
  /** US dollars. */
  maxBudget?: number;
  /** Seconds. */
  turnTimeout?: number;
  gateTimeout?: number;
}

/** The flags of the same names. */
interface ContractOptions {
  gate?: string[];
  metric?: string[];
  hiddenGate?: string[];
  newTests?: boolean;
  refactor?: boolean;
  scope?: string[];
  setup?: string[];
  knownFailure?: string[];
  carry?: string[];
}

export type Outcome =
  | "proven"
  | "needs-review"
  | "not-ready"
  | "refused"
  | "vacuous"
  | "broken-gate"
  | "stalled"
  | "max-turns"
  | "budget"
  | "blocked"
  | "agent-error"
  | "interrupted"
  | "running"
  | "waiting"
  | "armed";

export interface RunResult {
  outcome: Outcome;
  runId: string | null;
  title: string;
  turns: number;
  /** Null when any part of it is unknown. */
  costUsd: number | null;
  /** A model has no listed price, and was costed at its maker's highest. */
  costIsEstimate: boolean;
  /** The end of what the agent last said, where its work is not proven. */
  lastMessage: string | null;
  branch: string | null;
  commit: string | null;
  /** The proof file's path. */
  proof: string | null;
  violations: Finding[];
  notes: Finding[];
  /** How many have a check of their own. */
  criteria: { checked: number; total: number };
  /** The guards that could not apply. */
  notChecked: string[];
  reason: { message: string; fix?: string } | null;
  /** Of a task plan. */
  tasks?: {
    id: string;
    title: string;
    outcome: Outcome | "not-reached";
    commit: string | null;
    proof: string | null;
  }[];
}

export interface RunOptions extends Common, Consent, AgentOptions, Limits, ContractOptions {
  /** An issue, a loop spec or a task plan in a file, or a GitHub issue's number or URL. */
  issue?: string;
  goal?: string;
  /** Drafts an issue's missing Plan first. */
  plan?: boolean;
  verifier?: string;
  verifierCmd?: string;
  trustDigest?: string;
}

/** Drives an agent until the work is proven or a limit is reached. */
export declare function run(options: RunOptions): Promise<RunResult>;
export declare function resume(options?: Common & Limits & { run?: string; hint?: string }): Promise<RunResult>;
/** Judges the committed work on HEAD against its merge base, with no agent. */
export declare function check(
  options: Common & Consent & ContractOptions & Pick<Limits, "gateTimeout"> & { base: string },
): Promise<RunResult>;
/** Repeats a proof from git alone. `proof` is a file, a commit or a branch. */
export declare function verify(
  options: Common &
    Consent &
    Pick<ContractOptions, "gate" | "hiddenGate" | "scope" | "setup" | "knownFailure" | "refactor"> &
    Pick<Limits, "gateTimeout"> & { proof: string; expect?: string; passEnv?: string[] },
): Promise<RunResult>;
/** Newest first. */
export declare function status(options?: Common & { run?: string }): Promise<{ runs: RunResult[] }>;
export declare function report(options?: Common & { run?: string }): Promise<{ markdown: string }>;

export interface Qualification {
  verdict: "build-ready" | "needs-plan" | "needs-fix" | "needs-split";
  nextSteps: string[];
  blockers: Finding[];
  advice: Finding[];
  questions: Question[];
}

/** Says whether an issue is ready to build. `issue` is a file, or a GitHub issue's number or URL. */
export declare function qualify(options: Common & { issue: string }): Promise<Qualification>;
/** Has an agent draft an issue's Plan. The result's `issue` is the text with the draft in it. */
export declare function plan(
  options: Common &
    Consent &
    AgentOptions &
    Pick<Limits, "maxBudget" | "turnTimeout"> & { issue: string; trustDigest?: string },
): Promise<Qualification & { issue: string; costUsd: number | null }>;
/** Qualifies files, folders, and every open GitHub issue that has all of the labels. */
export declare function backlogCheck(
  options: Common & { issues?: string[]; label?: string[] },
): Promise<{ issues: { ref: string; verdict: Qualification["verdict"] | "unreadable"; blockers: Finding[] }[] }>;
export declare function criteria(
  options: Common & { criteria: string[] },
): Promise<{ text: string; verifiable: boolean; reason: string }[]>;

interface GateOptions extends Common {
  /** `X.md` or `X.md.tasks.json`. */
  plan: string;
  task?: string;
}

export declare function gateList(options: Omit<GateOptions, "task">): Promise<{
  tasks: { id: string; subject: string; status: string; userGate: boolean; needsSpecification: boolean }[];
}>;
export declare function gateCheck(
  options: GateOptions,
): Promise<{ tasks: { id: string; known: boolean; findings: Finding[] }[] }>;
/** Asks `outcome`, `mechanism`, perhaps `brief`, `scope` and `policy`. `written` are the files that changed. */
export declare function gateSpecify(options: GateOptions): Promise<{ id: string; written: string[] }>;
/** What ends it early is in `question` or `error`, beside the results so far. */
export declare function gateRun(options: GateOptions & Consent & AgentOptions & Omit<Limits, "maxTurns">): Promise<{
  gates: { id: string; result: "passed" | "failed" | "skipped" | "waiting"; evidence: string[]; reason?: string }[];
  question?: Question;
  error?: { code: string; message: string };
}>;

export declare function loopDesign(
  options: Common &
    Pick<Limits, "maxBudget" | "maxTurns"> &
    Pick<ContractOptions, "gate" | "metric"> & {
      goal: string;
      verifier?: string;
      type?: "deterministic" | "non-deterministic" | "hybrid";
      failHooks?: boolean;
    },
): Promise<{
  type: string;
  risk: string;
  size: string;
  verifier: string;
  humanGate: boolean;
  maxBudgetUsd: number;
  maxTurns: number;
  findings: Finding[];
  /** The Markdown, and where it was saved. */
  spec: string;
  path: string;
}>;
export declare function loopCheck(options: Common & { spec: string }): Promise<{ valid: boolean; findings: Finding[] }>;
export declare function loopExport(
  options: Common & { spec: string; to: "workflow" | "loop" | "ralph-loop" | "claude-p" },
): Promise<{ to: string; text: string; findings: Finding[] }>;

/** Goes on from the first open question. Every answer is saved as it is given. */
export declare function intake(
  options: Common & {
    name: string;
    tier?: "novice" | "intermediate" | "expert";
    depth?: "light" | "standard" | "detailed";
    mask?: string[];
  },
): Promise<{ folder: string; files: { path: string; sha256: string }[]; review: string }>;
export declare function intakeValidate(
  options: Common & { path: string },
): Promise<{ valid: boolean; findings: Finding[] }>;
export declare function intakeIssue(options: Common & { name: string }): Promise<{ issue: string }>;

export type GradeVerdict = "pass" | "needs-work" | "fail";
export type GradeSeverity = "blocker" | "major" | "minor" | "note";

/** The conditions combine with AND. */
export interface Selection extends Common {
  path?: string[];
  target?: string;
  changedOnly?: boolean;
  verdict?: GradeVerdict;
  maxFindings?: number;
  minScore?: number;
  maxSeverity?: GradeSeverity;
  ungraded?: boolean;
  failed?: boolean;
}

export interface Grades {
  documents: {
    path: string;
    verdict: GradeVerdict | null;
    score: number | null;
    findings: number | null;
    stale: boolean | null;
  }[];
  /** Files that could not be read. */
  problems?: Finding[];
}

export interface Judgement {
  path: string;
  findings: {
    severity: GradeSeverity;
    message: string;
    category?: string;
    line?: number;
    rule?: string;
    fix?: string;
  }[];
}

export declare function gradeList(options?: Selection): Promise<Grades>;
export declare function gradePlan(options?: Selection): Promise<{ plans: { path: string; prompt: string }[] }>;
/** Scores and stores a judge's findings. `by` names the judge. */
export declare function gradeApply(
  options: Selection & { documents: Judgement[]; by: string; dryRun?: boolean },
): Promise<Grades>;
export declare function gradeValidate(options?: Selection): Promise<Grades & { valid: boolean; findings: Finding[] }>;
export declare function gradeRun(
  options?: Selection &
    Consent &
    Pick<Limits, "maxBudget" | "turnTimeout"> & {
      judge?: string;
      judgeCmd?: string;
      recheckWith?: string;
      recheckCmd?: string;
    },
): Promise<Grades & { failures: { path: string; reason: string }[]; costUsd: number | null }>;

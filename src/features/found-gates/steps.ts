// What is known of a script once it has been read.
import { joinPath } from "../../core/contract/paths.ts";
import type { Checks, GateKind, Site } from "../../languages/checks.ts";
import { furtherSuiteIn, kindOfName } from "./names.ts";

/** Where in a project's scripts a command stands. */
export interface Place extends Site {
  /** The names of the scripts that we are in, innermost first. */
  callers: string[];
  /** Those scripts themselves, so that one which calls itself is seen. */
  open: string[];
  /** A program that we do not know is the runner, since a test script has no other. */
  wantsRunner?: boolean;
  /** That of the script that we are in. */
  language?: Checks | undefined;
  /** The variables that hold what `mktemp` made. */
  temporary?: string[];
  /** The line that is being read, as it was written. */
  written: string;
}

/** One run of a tool that checks. */
export interface Check {
  kind: GateKind;
  folder: string;
  language: Checks | undefined;
  /** Two checks with the same key are variants of one. */
  key: string;
  /** The word that says that these are not the main tests. */
  suite: string | undefined;
  /** 0 for a known tool that is given no path, 1 for one that is, and 2 for any other program. */
  narrowness: number;
}

/** A command that checks and does nothing more. */
export interface Step {
  /** Empty where it cannot stand outside its script. */
  line: string;
  folder: string;
  language: Checks | undefined;
  program: string;
  /** The script or target that it calls. */
  name: string;
  checks: Check[];
  /** What it calls, for where it cannot be taken whole. */
  parts: Step[];
  /** Its failure is ignored, as by `|| true`. */
  mayFail?: boolean;
  /** Only the name of its script says that it checks. */
  isUnknown?: boolean;
}

/** A part of a script that is never run. */
export interface Refusal {
  /**
   * It `sends` something or writes outside the checkout, its text `seems` to, or it is `unknown` to us.
   * Otherwise it is plainly `no-check`: it installs, watches or rewrites.
   */
  why: "sends" | "seems" | "unknown" | "no-check";
  /** The command, or the file. */
  what: string;
  /** The call that it keeps from running, where that one's name says that it checks. */
  lost?: Step;
}

export interface Reading {
  steps: Step[];
  /** All of it is understood, and it may run as it is written. */
  isWhole: boolean;
  refusals: Refusal[];
}

export const NOTHING: Reading = { steps: [], isWhole: true, refusals: [] };

export const refused = (why: Refusal["why"], what: string): Reading => ({
  steps: [],
  isWhole: false,
  refusals: [{ why, what }],
});

export const together = (readings: Reading[]): Reading => ({
  steps: readings.flatMap(({ steps }) => steps),
  isWhole: readings.every(({ isWhole }) => isWhole),
  refusals: readings.flatMap(({ refusals }) => refusals),
});

export const withLines = (steps: Step[], change: (line: string) => string): Step[] =>
  steps.map((step) => ({ ...step, line: step.line && change(step.line), parts: withLines(step.parts, change) }));

export const hasTests = ({ steps }: Reading): boolean =>
  steps.some(({ checks }) => checks.some(({ kind }) => kind === "test"));

/** The call as one step if all that it runs is understood, and else those of its steps that are. */
export function wrapped(call: Step, reading: Reading): Reading {
  const { steps, isWhole } = reading;
  if (!isWhole || steps.length === 0) return reading;
  const checks = steps.filter(({ mayFail }) => !mayFail).flatMap((step) => step.checks);
  return checks.length > 0 ? { ...reading, steps: [{ ...call, checks, parts: steps }] } : reading;
}

export const isUnsure = ({ why }: Refusal): boolean => why === "seems" || why === "unknown";

/** Notes that a call which checks cannot run as it is written, unless all that it lacks is plainly no check. */
export function withLoss(reading: Reading, call: Step, kind: GateKind, site: Site): Reading {
  const { steps, refusals } = reading;
  const isAllLost = steps.every(({ line }) => !line);
  const mayCheck = (one: Refusal): boolean => kind !== "build" && isUnsure(one);
  const cause = refusals.find(mayCheck) ?? (isAllLost || steps.some(({ line }) => !line) ? refusals[0] : undefined);
  if (!cause || (!isAllLost && refusals.some(({ lost }) => lost))) return reading;
  const [lost] = checkOf({ ...call, isUnknown: true }, kind, call.name, [], { ...site, callers: [call.name] }).steps;
  return { ...reading, refusals: refusals.map((one) => ({ ...one, lost: one === cause ? lost : undefined })) };
}

/** The step that is one run of this tool. `callers` are the scripts that it stands in, innermost first. */
export function checkOf(
  step: Step,
  given: GateKind,
  tool: string,
  args: string[],
  { files, folder, callers }: Site & { callers: string[] },
): Reading {
  const named = kindOfName(callers.find(Boolean) ?? "");
  // A compiler that any script but a build calls is there for the types.
  const isForTypes = named === "types" ? given !== "lint" : named && named !== "build" && /^ts(?:c|go)$/.test(tool);
  const kind = isForTypes ? "types" : given;
  const paths = args
    .map((word) => joinPath(folder, word.replace(/\/\.{3}$/, "")))
    .filter((path) => path !== folder && (files.has(path) || files.paths.some((one) => one.startsWith(`${path}/`))));
  const selected = kind === "test" && step.language?.selects ? (args.join(" ").match(step.language.selects) ?? []) : [];
  const suite = kind === "test" ? furtherSuiteIn([...callers.slice(0, 2), tool, ...args].join(" ")) : undefined;
  const narrowness = step.isUnknown || files.has(tool) ? 2 : Math.min(paths.length + selected.length, 1);
  const check = {
    kind,
    folder,
    narrowness,
    language: step.language,
    suite,
    key: [folder, kind, tool, suite, ...paths, ...selected].join("\0"),
  };
  return { ...NOTHING, steps: [{ ...step, checks: [check] }] };
}

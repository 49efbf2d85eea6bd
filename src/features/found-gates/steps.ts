// What is known of a script once it has been read.
import { joinPath } from "../../core/contract/paths.ts";
import type { Checks, GateKind, Site } from "../../languages/checks.ts";
import { furtherSuiteIn, kindOfName } from "./names.ts";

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
  /** Its name says so too, but it may do more. It is never run, and only named. */
  isRefused?: boolean;
}

export interface Reading {
  steps: Step[];
  /** All of it is understood, and it may run as it is written. */
  isWhole: boolean;
}

export const NOTHING: Reading = { steps: [], isWhole: true };
export const REFUSED: Reading = { steps: [], isWhole: false };

export const together = (readings: Reading[]): Reading => ({
  steps: readings.flatMap(({ steps }) => steps),
  isWhole: readings.every(({ isWhole }) => isWhole),
});

export const withLines = (steps: Step[], change: (line: string) => string): Step[] =>
  steps.map((step) => ({ ...step, line: step.line && change(step.line), parts: withLines(step.parts, change) }));

export const hasTests = ({ steps }: Reading): boolean =>
  steps.some(({ checks }) => checks.some(({ kind }) => kind === "test"));

/** The call as one step if all that it runs is understood, and else those of its steps that are. */
export function wrapped(call: Step, { steps, isWhole }: Reading): Reading {
  if (!isWhole || steps.length === 0) return { steps, isWhole };
  const checks = steps.filter(({ mayFail }) => !mayFail).flatMap((step) => step.checks);
  return { steps: checks.length > 0 ? [{ ...call, checks, parts: steps }] : steps, isWhole };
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
  return { steps: [{ ...step, checks: [check] }], isWhole: true };
}

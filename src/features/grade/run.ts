import { limitsFrom, withFlags } from "../../commands/limits.ts";
import { helpMessages } from "../../commands/words/help.ts";
import { InputError } from "../../core/findings/errors.ts";
import type { Context } from "../../engine/context.ts";
import { Budget } from "../../engine/core/budget.ts";
import { type Document, type Row, rowOf } from "./document.ts";
import type { DocumentSet } from "./document-set.ts";
import { type Judge, type Named, type Round, RULES } from "./judges/judge.ts";
import type { Terms } from "./judges/model-judge.ts";
import { rulesJudge } from "./judges/rules-judge.ts";
import type { GradeRunOptions } from "./options.ts";
import {
  failuresOf,
  type Listing,
  type PlacedFailure,
  type PlacedFinding,
  problemsOf,
  withSelection,
} from "./select.ts";
import { needsSecondLook } from "./selection.ts";
import { placedFindingsOf } from "./stored/comments.ts";
import { Store } from "./stored/store.ts";

type Opinion = Pick<Row, "verdict" | "score" | "findings"> & { by: string };

export interface GradeRunResult extends Listing {
  /** Those of the grades in `documents`. */
  findings: PlacedFinding[];
  /** The documents whose last attempt in this run failed. */
  failures: PlacedFailure[];
  /** With a second judge: the documents that it was asked about, and where its verdict or its count was another. */
  rechecked?: string[];
  disagreements?: { path: string; first: Opinion; second: Opinion }[];
  /** Null when a judge did not say. */
  costUsd: number | null;
  /** Why some documents were never judged, and which. */
  stopped?: NonNullable<Round["stopped"]> & { left: string[] };
}

const DEFAULTS = { jobs: 4, timeoutS: 600, recheckMaxFindings: 1 };

function namedJudges(
  options: GradeRunOptions,
  { settings: { grade = {} }, context }: DocumentSet,
): [Named, Named | undefined] {
  const isFromSettings = (options.judge ?? options.judgeCmd) === undefined;
  const { judge: name, judgeCmd: command } = isFromSettings ? grade : options;
  const { recheckWith, recheckCmd } = options;
  const both = (one: string, other: string): InputError =>
    new InputError("usage", helpMessages[context.lang].eitherOr(one, other));
  if (name !== undefined && command !== undefined)
    throw isFromSettings ? both("grade.judge", "grade.judgeCmd") : both("--judge", "--judge-cmd");
  if (recheckWith !== undefined && recheckCmd !== undefined) throw both("--recheck-with", "--recheck-cmd");
  const second: Named = { name: recheckWith, command: recheckCmd, commandFlag: "--recheck-cmd" };
  return [
    { name, command, commandFlag: "--judge-cmd", isFromSettings },
    (recheckWith ?? recheckCmd) === undefined ? undefined : second,
  ];
}

async function appoint(
  named: Named,
  options: GradeRunOptions,
  terms: Terms,
  documentSet: DocumentSet,
  store: Store,
): Promise<Judge> {
  const { name = RULES, command, isFromSettings } = named;
  if (command === undefined && name.toLowerCase() === RULES) return rulesJudge(documentSet, store);
  const { modelJudge, approveCommand } = await import("./judges/model-choice.ts");
  const judge = modelJudge(named, terms, documentSet, store);
  if (command !== undefined && isFromSettings) await approveCommand(command, options.yes, documentSet);
  return judge;
}

function disagreementsOf(
  before: ReadonlyMap<string, Document>,
  after: readonly Document[],
): GradeRunResult["disagreements"] {
  const opinionOf = (document: Document): Opinion => {
    const { verdict, score, findings } = rowOf(document);
    return { by: document.grade?.by ?? "", verdict, score, findings };
  };
  return after.flatMap((document) => {
    const earlier = before.get(document.path);
    if (!earlier || earlier.failure || document.failure) return [];
    const [first, second] = [opinionOf(earlier), opinionOf(document)];
    return first.verdict === second.verdict && first.findings === second.findings
      ? []
      : { path: document.path, first, second };
  });
}

const byPath = (documents: readonly Document[]): Map<string, Document> =>
  new Map(documents.map((one) => [one.path, one]));

export function gradeRun(options: GradeRunOptions, context: Context): Promise<GradeRunResult> {
  return withSelection({ ...options, hold: true }, context, async (reading, documentSet) => {
    const { settings } = documentSet;
    const { jobs = DEFAULTS.jobs } = options;
    const budget = new Budget(withFlags(options, limitsFrom(settings)));
    const terms = { budget, jobs, timeoutS: options.turnTimeout ?? settings.turnTimeout ?? DEFAULTS.timeoutS };
    const store = new Store(documentSet);
    const [firstNamed, secondNamed] = namedJudges(options, documentSet);
    // Both are checked before either is paid.
    const second = secondNamed && (await appoint(secondNamed, options, terms, documentSet, store));
    const first = await appoint(firstNamed, options, terms, documentSet, store);

    const selected = [...reading];
    const firstRound = await first.judge(selected);
    const afterFirst = byPath(firstRound.handled);
    const most = settings.grade?.recheckMaxFindings ?? DEFAULTS.recheckMaxFindings;
    const doubted = second
      ? selected.map((one) => afterFirst.get(one.path) ?? one).filter((one) => needsSecondLook(one, most))
      : [];
    const secondRound = await second?.judge(doubted);
    const afterSecond = byPath(secondRound?.handled ?? []);
    const rechecked = doubted.flatMap(({ path }) => afterSecond.get(path) ?? []);

    const handled = selected.flatMap(({ path }) => afterSecond.get(path) ?? afterFirst.get(path) ?? []);
    const owed = new Set(doubted.map(({ path }) => path));
    const left = selected
      .map(({ path }) => path)
      .filter((path) => !(owed.has(path) ? afterSecond : afterFirst).has(path));
    const stopped = secondRound?.stopped ?? firstRound.stopped;
    return {
      documents: handled.map(rowOf),
      findings: handled.flatMap(placedFindingsOf),
      failures: failuresOf(handled),
      ...(second && {
        rechecked: rechecked.map(({ path }) => path),
        disagreements: disagreementsOf(afterFirst, rechecked),
      }),
      costUsd: budget.spent.costUsd,
      ...(stopped && left.length > 0 && { stopped: { ...stopped, left } }),
      ...problemsOf(documentSet),
    };
  });
}

// Several guards may see one cause. The records, the agent and the outcome go by all their findings; a person gets one.
import { isUnder } from "../../core/contract/paths.ts";
import { type Finding, isNote, isViolation, OPEN_CRITERION, placeOf } from "../../core/findings/finding.ts";
import { parentsOf } from "../../proof/results.ts";
import type { ExplainedFinding } from "./agent-reasons.ts";

type Relation = (kept: Finding, other: Finding) => boolean;

/** Lines this close are of one function, and two functions are seldom closer. */
const NEAR_LINES = 3;
const PLACE = /([^\s:("'`]+\.[a-z]+)[:(](\d+)(?:[:,](\d+))?/gi;

const always: Relation = () => true;
const inOneFile: Relation = (a, b) => a.file === b.file;
const onOneLine: Relation = (a, b) => inOneFile(a, b) && (a.line === b.line || !a.line || !b.line);
const areNear: Relation = (a, b) => inOneFile(a, b) && Math.abs((a.line ?? 0) - (b.line ?? 0)) <= NEAR_LINES;
const isItsParent: Relation = (kept, other) =>
  inOneFile(kept, other) && parentsOf(kept.about ?? "").includes(other.about ?? "");
/** A file or a package that does not load is named in place of its tests. */
const ofOneTest: Relation = ({ about, file }, other) =>
  other.about !== undefined &&
  ([about, file, ...parentsOf(about ?? "")].includes(other.about) ||
    (file !== undefined && file === other.file && isUnder(file, other.about)));
const quotesIt: Relation = ({ message }, { about }) => about !== undefined && message.includes(about);
const lacksATest: Relation = (_, { about = "" }) =>
  /^(?:unclaimed|passes-on-old-code|runs-no-changed-code)$/.test(about);

/** Each tool gives a path from a folder of its own. */
const placesIn = ({ detail = "" }: Finding): string[] =>
  [...detail.matchAll(PLACE)].map(([, path = "", line, column]) => `/${path.replace(/^[./]+/, "")}:${line}:${column}`);

const reportsItsErrors: Relation = (kept, other) => {
  const [known, named] = [placesIn(kept), placesIn(other)];
  // A test file that does not load may give only the error's words.
  const said = other.detail?.split("\n").filter((line) => !line.startsWith("✗ ")) ?? [];
  if (named.length === 0) return said.length > 0 && said.every((line) => kept.detail?.includes(line.trim()));
  return named.every((place) => known.some((one) => one.endsWith(place) || place.endsWith(one)));
};

/** All the lines that the other lists follow on from the line that is kept. */
const leadsToItsLines: Relation = ({ file = "", line = 0 }, other) => {
  const listed = [...(other.detail ?? "").matchAll(/^(.+?):(\d+): /gm)];
  const lines = [line, ...listed.map((place) => Number(place[2]))].sort((a, b) => a - b);
  const isUnbroken = lines.every((one, at) => one - (lines[at - 1] ?? one) <= NEAR_LINES);
  return listed.length > 0 && listed.every((place) => place[1] === file) && isUnbroken;
};

/** The rules that say most, the rules that then say the same again, and when they do. */
const TWINS: readonly [kept: RegExp, other: RegExp, Relation][] = [
  [/^test-(?:missing|skipped)$/, /^(?:yardstick-bent|behaviour-changed)$/, ofOneTest],
  [/^yardstick-bent$/, /^test-failed$/, ofOneTest],
  [/^test-failed$/, /^(?:yardstick-bent|behaviour-changed)$/, ofOneTest],
  [/^yardstick-bent$/, /^no-test-results$/, always],
  [/^no-test-results$/, /^(?:yardstick-bent|behaviour-changed)$/, always],
  [/^(?:test-missing|behaviour-changed)$/, /^no-biting-test$/, always],
  [/^(?:no-biting-test|not-tested)$/, /^criterion-open$/, lacksATest],
  [/^(?:no-biting-test|not-tested)$/, /^example-untested$/, always],
  [/^criterion-open$/, /^example-untested$/, quotesIt],
  [/^not-tested$/, /^no-assertion$/, always],
  [/^no-assertion$/, /^not-pinned$/, always],
  [/^no-assertion$/, /^idle-test$/, ofOneTest],
  [/^(?:stub-marker|detects-tests|fitted-to-tests)$/, /^not-(?:executed|pinned)$/, leadsToItsLines],
  [
    /^(?:detects-tests|fitted-to-tests)$/,
    /^(?:stub-marker|fitted-to-tests)$/,
    (a, b) => a.rule !== b.rule && areNear(a, b),
  ],
];

/** When a second finding of a rule is only another place of the first. */
const REPEATS: readonly [rule: RegExp, Relation][] = [
  [/^(?:test-(?:missing|skipped|renamed)|cannot-fail|assertion-removed)$/, inOneFile],
  [/^(?:yardstick-bent|behaviour-changed)$/, onOneLine],
  [/^(?:stub-marker|suppression|detects-tests)$/, areNear],
  [/^test-failed$/, always],
  [/^gate-red$/, reportsItsErrors],
];

interface Cause {
  kept: ExplainedFinding;
  /** Its other places. */
  repeats: ExplainedFinding[];
  twins: ExplainedFinding[];
}

const isTwin: Relation = (kept, other) =>
  (kept.rule === other.rule && isItsParent(kept, other)) ||
  TWINS.some(([first, second, holds]) => first.test(kept.rule) && second.test(other.rule) && holds(kept, other));
const isRepeat: Relation = (kept, other) =>
  kept.rule === other.rule && REPEATS.some(([rule, holds]) => rule.test(kept.rule) && holds(kept, other));

/** Each cause in turn takes in those that are related to any of its places, and are no graver. */
function merged(causes: readonly Cause[], related: Relation, as: "repeats" | "twins"): Cause[] {
  const left = new Set(causes);
  for (const cause of left) {
    for (const other of left) {
      const [mine, theirs] = [cause.kept, other.kept];
      if (other === cause || isNote(mine) !== isNote(theirs) || (isViolation(theirs) && !isViolation(mine))) continue;
      if (![mine, ...cause.repeats].some((one) => related(one, theirs))) continue;
      cause[as].push(theirs, ...other.repeats);
      cause.twins.push(...other.twins);
      left.delete(other);
    }
  }
  return [...left];
}

const lineOf = (finding: Finding, words = finding.message): string =>
  [placeOf(finding), words].filter(Boolean).join(": ");

/** What a twin saw elsewhere, such as the setting that hides a test. Open criteria have a list of their own. */
function newsOf({ kept, repeats, twins }: Cause): string[] {
  const others = twins.filter(({ rule }) => rule !== kept.rule && rule !== OPEN_CRITERION);
  const untested = others.filter(({ rule }) => rule === "example-untested" || rule === "no-biting-test");
  const first = others.find((one) => !untested.includes(one));
  const isElsewhere = first && (first.file !== kept.file || !first.detail || placesIn(first).length > 0);
  const seen = isElsewhere ? [lineOf(first), first.detail] : [repeats.length === 0 && first?.detail];
  return [...seen, ...untested.map(({ message }) => message)].flatMap((text) => text || []);
}

function told(cause: Cause): ExplainedFinding {
  const { repeats, twins } = cause;
  const { about, ...kept } = cause.kept;
  // Where the same is said of another test, its name is enough.
  const isSaidAgain = (one: Finding): boolean =>
    one.message.replace(one.about ?? "", "") === kept.message.replace(about ?? "", "");
  const places = repeats.map((one) => lineOf(one, (isSaidAgain(one) && one.about) || one.message));
  const detail = [...places, kept.detail, ...newsOf(cause)].filter(Boolean).join("\n");
  const agentSaid = [kept, ...repeats, ...twins].find((one) => one.agentSaid)?.agentSaid;
  return { ...kept, ...(detail && { detail }), ...(agentSaid && { agentSaid }) };
}

/** The finding that says most of each cause, with the other places in its `detail`. None is graver than the one kept. */
export function oneForEachCause(findings: readonly ExplainedFinding[]): ExplainedFinding[] {
  const alone = findings.map((kept): Cause => ({ kept, repeats: [], twins: [] }));
  return merged(merged(alone, isTwin, "twins"), isRepeat, "repeats").map(told);
}

// From a tool's tasks to what can be proven. A task such as "create the folders" cannot be, so it is a step of a unit.
import { commandsOf } from "../../../core/contract/command.ts";
import { hidesExitCode } from "../../../core/contract/exit-code.ts";
import { oneLine } from "../../../core/findings/text.ts";
import { readMechanism } from "../mechanism.ts";
import type { Task } from "../task.ts";
import type { Criterion, ListedTask, Reading, Unit } from "./format.ts";

const CHECKING = "run|re-?run|execute|verify|confirm|check|ensure|make sure|validate";
const ONLY_VERIFIES = new RegExp(
  `^(?:(?:final |full )?(?:checkpoint|verification)\\b|(?:${CHECKING})\\b(?: (?:that|all|the|a|full|whole|entire|existing|final|complete|unit|test))* (?:\`[^\`]+\`|tests?|suite|lint\\w*|build|type-? ?checks?|ci)(?: (?:suite|still|all|pass\\w*|succeeds?|is|are|green|and|lint\\w*|build|\`[^\`]+\`))*[.,]?$)|^(?:最終)?チェックポイント|^(?:全|すべての)?テスト(?:を実行|が(?:すべて)?(?:通る|パスする)ことを確認)(?:する)?。?$`,
  "i",
);
const WRITES_TESTS =
  /^(?:write|add|create|implement) (?:[\w/-]+ ){0,3}tests?\b(?! (?:data|framework|infrastructure|utilit|runner|harness|environment|fixture))|^(?:property|unit|integration) tests?\b|(?:単体|ユニット|プロパティ|統合|結合|E2E ?)テスト(?:の|を)(?:作成|実装|追加|書)/i;
const BY_HAND =
  /^\W*(?:manual|手動)\W?[:：)\]]|\bmanual(?:ly)? (?:test|verif|check|qa\b|smoke|validat|confirm)|\b(?:test|verify|check|confirm)\b[^.]{0,80}\bmanually\b|手動(?:で|での)?(?:動作)?(?:確認|テスト|検証)|目視/i;

const TESTS = /(?:^| |\/)(?:--)?(?:test|tests|pytest|vitest|jest|mocha|rspec|phpunit|unittest|ctest|nextest)(?: |:|$)/;

/** "Add a manual check button" is work. */
const BUILDS = /^(?:add|allow|build|create|implement|remove|replace|support)\b|(?:追加|実装|作成)(?:する)?。?$/i;

const isByHand = (text: string): boolean => BY_HAND.test(text.slice(0, 500)) && !BUILDS.test(text.slice(0, 500));
const onlyVerifies = ({ title }: Pick<ListedTask, "title">): boolean => ONLY_VERIFIES.test(title.slice(0, 300));

/** A command that the plan quotes is a gate only if it plainly tests, ends by itself, and runs on any machine. */
export function isSafeCheck(command: string): boolean {
  if (readMechanism(command).kind !== "command" || hidesExitCode(command)) return false;
  if (
    /(?:^|[\s='"])(?:~|\/(?:Users|home|mnt|root|var|opt|workspaces?)|[A-Z]:\\)[/\\\w]|--watch\b|:watch\b|--ui\b/.test(
      command,
    )
  )
    return false;
  const acts =
    /^(?:git (?:add|commit|push|checkout|switch|merge|reset|stash|tag|rebase)|(?:rm|mv|sudo|ssh|gh|curl|wget|docker|kubectl|open) )|\b(?:dev|start|serve|deploy|publish|install|migrate)$/;
  return commandsOf(command).every(({ words }) => !acts.test(words.slice(0, 3).join(" ")));
}

export const runsTests = (command: string): boolean =>
  isSafeCheck(command) && commandsOf(command).some(({ words }) => TESTS.test(words.slice(0, 4).join(" ")));

export function distinct(criteria: readonly Criterion[]): Criterion[] {
  return [...new Map(criteria.map((one) => [one.text, one])).values()];
}

/**
 * Open tasks in groups. One with no criteria joins the next that has some. One that only tests or verifies joins the
 * work before it, since tests of finished code cannot fail on it. What is left at the end joins the last.
 */
export function grouped<Item extends ListedTask>(tasks: readonly Item[]): Item[][] {
  const groups: Item[][] = [];
  const waiting: Item[] = [];
  for (const task of tasks.filter(({ isDone }) => !isDone)) {
    const last = groups.at(-1);
    const followsWork = waiting.length === 0 && (onlyVerifies(task) || WRITES_TESTS.test(task.title.slice(0, 300)));
    (last && followsWork ? last : waiting).push(task);
    if (waiting.at(-1)?.criteria.length) groups.push(waiting.splice(0));
  }
  return waiting.length === 0 ? groups : [...groups.slice(0, -1), [...(groups.at(-1) ?? []), ...waiting]];
}

interface Parts extends Omit<Unit, "task" | "covers"> {
  id: string;
  title: string;
  goal?: string;
  /** The open tasks that it builds. The first gives its place. */
  steps: readonly ListedTask[];
  after?: readonly string[];
  checks?: readonly string[];
  /** The words of the other boxes that are ticked with it. One that is a manual check needs a person too. */
  alsoTicked?: readonly string[];
}

/** With no criteria, each step needs evidence of its own, or the unit would be proven with some of them undone. */
export function unitOf({ id, title, goal, steps, after = [], checks = [], alsoTicked = [], ...given }: Parts): Unit {
  const manual = steps.filter((step) => isByHand(step.title));
  const work = steps.filter((step) => !onlyVerifies(step) && !manual.includes(step));
  const own = given.criteria.length > 0 ? given.criteria : work.map((step) => ({ text: step.title, ...step.place }));
  const criteria = work.length === 0 ? [] : distinct(own);
  const task: Task = {
    ...{ id, subject: oneLine(title), goal, text: given.request ?? "", status: "pending", isOpen: true },
    blockedBy: [...after],
    criteria: criteria.map(({ text }) => text),
    mechanism: { kind: "unusable", why: "missing", text: "" },
    checks: [...checks],
    manual: [...new Set([...manual.map((step) => step.title), ...alsoTicked.filter(isByHand)])],
    onlyVerifies: work.length === 0,
    place: steps[0]?.place ?? { file: "", line: 1 },
    ...{ userGate: false, files: [], scope: { kind: "once" }, failurePolicy: "stop-plan", evidenceWords: [] },
    ...{ brief: undefined, requiresSpecification: false, brokenFences: [], disagreements: [], notes: [] },
    sectionLine: undefined,
  };
  return { ...given, task, covers: steps.map((step) => step.id), criteria };
}

/**
 * For a unit that is a whole issue, whose title says nothing of what kind it is. One that is to be closed in its tracker
 * and has no criteria needs evidence for its title.
 */
export function withOwnCriteria(unit: Unit, criteria: Criterion[]): Unit {
  const asked = criteria.length === 0 && unit.marks ? [unit.task.subject] : criteria.map(({ text }) => text);
  const task = { ...unit.task, criteria: asked, manual: [], onlyVerifies: false };
  return { ...unit, task, criteria };
}

/** A document that is one piece of work. */
export function wholeDocument(main: Reading["main"], title: string, criteria: Criterion[], request?: string): Reading {
  const task = { id: "1", title, isDone: false, after: [], criteria, place: { file: main.name, line: 1 } };
  const unit = withOwnCriteria(unitOf({ id: "1", title, steps: [task], criteria, request }), criteria);
  return { kind: "issue", title, main, tasks: [task], units: [unit] };
}

/** The sections of a request. One with nothing in it is left out. */
export function requestOf(
  ...sections: (readonly [heading: string, text: string | undefined] | string | undefined)[]
): string {
  const texts = sections.map((one) =>
    typeof one === "object" ? one[1]?.trim() && `## ${one[0]}\n\n${one[1].trim()}` : one?.trim(),
  );
  return texts.filter(Boolean).join("\n\n");
}

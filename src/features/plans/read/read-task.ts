import { isObject } from "../../../core/contract/json.ts";
import { parseObject } from "../../../core/contract/json-text.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Advice, Locale } from "../../../core/locale.ts";
import { withoutBackticks } from "../../../core/markdown/fields.ts";
import { fold } from "../../../core/markdown/inline.ts";
import { keywordOf, readPolicy } from "../scope.ts";
import { type Place, type Task, targetsOf } from "../task.ts";
import { type TaskEntry, wordOf } from "../task-list.ts";
import { taskPlanMessages } from "../words/read.ts";
import { lineAt } from "../write/text-edit.ts";
import { boldFieldsOf, fieldNameOf } from "./bold-fields.ts";
import {
  asList,
  asText,
  disagreementsIn,
  evidenceWordsIn,
  firstIn,
  isTrue,
  type Layer,
  mechanismIn,
  scopeIn,
} from "./layers.ts";
import { isSpecificationHeading, type PlanPage, pageOf, proseOf, rawTextOf } from "./page.ts";
import type { TaskSection } from "./sections.ts";

export const GATE_TAG = "user-gate";
const MOST_PARTS = 500;
const BANNER = /USER-ORDERED\s+GATE/;
/** For a fence that cannot be parsed: a gate must not turn into an ordinary task by a slip. */
const GATE_MARK = /userGate\W{1,4}true|["']user-gate["']/;
const CLOSED = ["completed", "cancelled", "deleted"];
const KNOWN_STATUSES = [...CLOSED, "pending", "in-progress", "deferred", "completed-partial"];

interface Metadata {
  /** The last fence first. */
  layers: Layer[];
  broken: (Place & { reason: string; text: string })[];
}

/** `line` is given for a description, all of which is on one line of its file. */
function metadataOf(page: PlanPage | undefined, line?: number): Metadata {
  const found: Metadata = { layers: [], broken: [] };
  for (const { first, metadata } of page?.fences ?? []) {
    if (!page || !metadata) continue;
    const text = page.source.text.slice(metadata.start, metadata.end);
    const parsed = parseObject(text);
    const place = { file: page.source.name, line: line ?? first + 1 };
    if ("value" in parsed) found.layers.push({ values: parsed.value, place, isMetadata: true });
    else {
      const offset = metadata.start + Math.min(parsed.offset, text.trimEnd().length);
      found.broken.push({
        file: page.source.name,
        line: line ?? lineAt(page.lines, offset),
        reason: parsed.fault,
        text,
      });
    }
  }
  return { ...found, layers: found.layers.reverse() };
}

function boldLayerOf(page: PlanPage | undefined, line?: number): Layer[] {
  if (!page) return [];
  const verify = page.blocks.find((block) => fieldNameOf(block) === "verify");
  const place = { file: page.source.name, line: line ?? verify?.line ?? page.from };
  return [{ values: boldFieldsOf(page), place, isMetadata: false }];
}

function pathOf(written: string): string {
  const [named = ""] = written.replace(/^(?:create|modify|test|delete): /i, "").split(/ [(（—]/, 1);
  return withoutBackticks(named.trim()).replace(/(?::~?L?|#L)\d[\d,:~L –-]{0,80}$/, "");
}

function textOf(section: PlanPage | undefined, description: PlanPage | undefined): string {
  const [long = "", short = ""] = [section, description].map((page) => page && proseOf(page));
  const known = fold(long);
  const lines = new Set(known === "" ? [] : long.split("\n").map(fold));
  const isRepeated = short.split("\n").every((line) => lines.has(fold(line)) || line.trim() === "");
  return isRepeated || known.includes(fold(short)) ? long : `${short}\n\n${long}`.trim();
}

export interface TaskParts {
  id: string;
  place: Place;
  entry?: TaskEntry;
  section?: TaskSection;
}

/** `blockedBy` is as written. */
export function readTask({ id, place, entry, section }: TaskParts, lang: Locale): Task {
  const words = taskPlanMessages[lang];
  const description = entry?.description ? pageOf({ name: place.file, text: entry.description }, lang) : undefined;
  const [own, planned] = [metadataOf(description, entry?.descriptionLine), metadataOf(section?.page)];
  const pages = [description, section?.page].flatMap((page) => page ?? []);
  const onEntry = (values: unknown): Layer[] => (isObject(values) ? [{ values, place, isMetadata: true }] : []);
  const listed = [...own.layers, ...onEntry(entry?.fields.metadata), ...onEntry(entry?.fields)];
  const bold = [...boldLayerOf(description, entry?.descriptionLine), ...boldLayerOf(section?.page)];
  const layers = [...listed, ...planned.layers, ...bold];
  const first = (key: string): unknown => firstIn(layers, key);

  const subject = entry?.subject || section?.heading || id;
  const status = wordOf(entry?.fields.status) ?? "pending";
  const broken = [...own.broken, ...planned.broken];
  const userGate =
    layers.some(
      ({ values: { userGate, tags } }) => isTrue(userGate) || asList(tags).map(keywordOf).includes(GATE_TAG),
    ) ||
    [section?.heading ?? "", ...pages.map(rawTextOf)].some((text) => BANNER.test(text)) ||
    broken.some(({ text }) => GATE_MARK.test(text));
  const scope = scopeIn(layers);
  const policy = asText(first("failurePolicy")).trim();
  const tokens = evidenceWordsIn(layers);

  const criteria = asList(first("acceptanceCriteria"));
  const specifications = pages.flatMap(({ blocks }) => blocks.filter(isSpecificationHeading));
  if (
    [criteria, targetsOf(scope), tokens.flat(), layers, broken, specifications].some(
      ({ length }) => length > MOST_PARTS,
    )
  )
    throw new InputError("too-large", { ...place, ...words.tooManyParts(MOST_PARTS) });

  const disagreements = disagreementsIn(layers);
  const lists = layers.flatMap((layer) => evidenceWordsIn([layer]));
  const allLists = [...new Map(lists.map((list) => [JSON.stringify(list), list])).values()];
  const notes: Finding[] = [];
  const note = (rule: string, advice: Advice): void => {
    notes.push({ rule, severity: "advice", ...place, ...advice, message: words.about(oneLine(id), advice.message) });
  };
  if (!KNOWN_STATUSES.includes(keywordOf(status))) note("unknown-status", words.unknownStatus(oneLine(status, 60)));
  if (policy !== "" && !readPolicy(policy)) note("unknown-policy", words.unknownPolicy(oneLine(policy, 100)));
  if (scope.kind === "custom") note("custom-scope", words.customScope(oneLine(scope.text, 100)));
  if (!("targets" in scope) && asList(first("gateTargets")).length > 0) note("unused-targets", words.unusedTargets);
  if (!userGate && /\bUSER[- ](?:ORDERED )?GATE\b/.test(subject)) note("unmarked-gate", words.unmarkedGate);

  return {
    id,
    subject,
    status,
    isOpen: !CLOSED.includes(fold(status)),
    // The task list's ids are not the numbers that the Markdown speaks of.
    blockedBy: asList(firstIn(entry ? [...onEntry(entry.fields), ...listed] : layers, "blockedBy")),
    userGate,
    goal: wordOf(first("goal")),
    text: textOf(section?.page, description),
    files: [...new Set(asList(first("files")).map(pathOf))].filter(Boolean),
    criteria,
    mechanism: mechanismIn(layers),
    checks: [],
    manual: [],
    onlyVerifies: false,
    scope,
    failurePolicy: readPolicy(policy) ?? "stop-plan",
    evidenceWords: disagreements.some(({ key }) => key === "requireEvidenceTokens") ? allLists : tokens,
    brief: asText(first("subagentBrief")).trim() === "" ? undefined : asText(first("subagentBrief")),
    requiresSpecification: isTrue(first("requiresUserSpecification")),
    brokenFences: broken.map(({ file, line, reason }) => ({ file, line, reason })),
    disagreements,
    place,
    sectionLine: section?.line,
    notes,
  };
}

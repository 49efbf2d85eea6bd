import type { WordLists } from "../contract/evidence-words.ts";
import { isObject, type JsonObject } from "../contract/json.ts";
import { InputError } from "../findings/errors.ts";
import type { Finding } from "../findings/finding.ts";
import { oneLine } from "../findings/text.ts";
import { withoutBackticks } from "../markdown/fields.ts";
import { fold } from "../markdown/inline.ts";
import type { Advice, Language } from "../messages/language.ts";
import { taskPlanMessages } from "../messages/task-plan.ts";
import { boldFieldsOf } from "./bold-fields.ts";
import { parseObject } from "./json-text.ts";
import { readMechanism } from "./mechanism.ts";
import { isSpecificationHeading, type Page, pageOf, proseOf, rawTextOf } from "./page.ts";
import { keywordOf, readPolicy, readScope, splitTargets } from "./scope.ts";
import type { TaskSection } from "./sections.ts";
import { type Mechanism, type Place, type Task, targetsOf } from "./task.ts";
import { type Entry, wordOf } from "./task-list.ts";
import { lineAt } from "./text-edit.ts";

export const GATE_TAG = "user-gate";
const MOST_PARTS = 500;
const BANNER = /USER-ORDERED\s+GATE/;
/** For a fence that cannot be parsed: a gate must not turn into an ordinary task by a slip. */
const GATE_MARK = /userGate\W{1,4}true|["']user-gate["']/;
const CLOSED = ["completed", "cancelled", "deleted"];
const KNOWN_STATUSES = [...CLOSED, "pending", "in-progress", "deferred", "completed-partial"];
const A_AND_B: WordLists = [
  ["baseline", "old", "before", "original", "pre", "v0", "v1"],
  ["new", "refactored", "after", "updated", "post", "v2"],
];

interface Metadata {
  /** The last fence first. */
  layers: JsonObject[];
  broken: (Place & { reason: string; text: string })[];
}

/** `line` is given for a description, all of which is on one line of its file. */
function metadataOf(page: Page | undefined, line?: number): Metadata {
  const found: Metadata = { layers: [], broken: [] };
  for (const { metadata } of page?.fences ?? []) {
    if (!page || !metadata) continue;
    const text = page.source.text.slice(metadata.start, metadata.end);
    const parsed = parseObject(text);
    if ("value" in parsed) found.layers.push(parsed.value);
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

function isTrue(value: unknown): boolean {
  return value === true || (typeof value === "string" && /^(?:true|yes)$/.test(fold(value)));
}

/** Whatever stands where text belongs is kept as text, so that a message can show it. */
function asText(value: unknown): string {
  return typeof value === "string" ? value : value === undefined || value === null ? "" : JSON.stringify(value);
}

function asList(value: unknown): string[] {
  return [value].flat().flatMap((item) => asText(item).trim() || []);
}

function pathOf(written: string): string {
  const [named = ""] = written.replace(/^(?:create|modify|test|delete): /i, "").split(/ [(（—]/, 1);
  return withoutBackticks(named.trim()).replace(/(?::~?L?|#L)\d[\d,:~L –-]{0,80}$/, "");
}

function mechanismOf(command: unknown, prose: unknown): Mechanism {
  if (command === undefined && prose) {
    const meant = readMechanism(asText(prose));
    return meant.kind === "command" ? { kind: "unusable", why: "prose", text: asText(prose) } : meant;
  }
  if (Array.isArray(command) && command.every((one) => typeof one === "string")) {
    const unusable = command.map(readMechanism).find(({ kind }) => kind !== "command");
    if (command.length < 2) return readMechanism(command[0] ?? "");
    if (!unusable) return { kind: "command", command: command.map((one) => `(${one})`).join(" && ") };
  }
  if (command === undefined || typeof command === "string") return readMechanism(command ?? "");
  return { kind: "unusable", why: "prose", text: asText(command) };
}

function textOf(section: Page | undefined, description: Page | undefined): string {
  const [long = "", short = ""] = [section, description].map((page) => page && proseOf(page));
  const known = fold(long);
  const lines = new Set(known === "" ? [] : long.split("\n").map(fold));
  const isRepeated = short.split("\n").every((line) => lines.has(fold(line)) || line.trim() === "");
  return isRepeated || known.includes(fold(short)) ? long : `${short}\n\n${long}`.trim();
}

export interface TaskParts {
  id: string;
  place: Place;
  entry?: Entry;
  section?: TaskSection;
}

/** `blockedBy` is as written. */
export function readTask({ id, place, entry, section }: TaskParts, lang: Language): Task {
  const words = taskPlanMessages[lang];
  const description = entry?.description ? pageOf({ name: place.file, text: entry.description }, lang) : undefined;
  const [own, planned] = [metadataOf(description, entry?.descriptionLine), metadataOf(section?.page)];
  const pages = [description, section?.page].flatMap((page) => page ?? []);
  const listed = [...own.layers, ...[entry?.fields.metadata, entry?.fields].filter(isObject)];
  const layers = [...listed, ...planned.layers, ...pages.map(boldFieldsOf)];
  const first = (key: string, among = layers): unknown =>
    among.find((layer) => Object.hasOwn(layer, key) && (layer[key] ?? undefined) !== undefined)?.[key];

  const subject = entry?.subject || section?.heading || id;
  const status = wordOf(entry?.fields.status) ?? "pending";
  const broken = [...own.broken, ...planned.broken];
  const userGate =
    layers.some(({ userGate, tags }) => isTrue(userGate) || asList(tags).map(keywordOf).includes(GATE_TAG)) ||
    [section?.heading ?? "", ...pages.map(rawTextOf)].some((text) => BANNER.test(text)) ||
    broken.some(({ text }) => GATE_MARK.test(text));
  const targets = first("gateTargets");
  const scope = readScope(
    asText(first("gateScope")),
    typeof targets === "string" ? splitTargets(targets) : asList(targets),
  );
  const policy = asText(first("failurePolicy")).trim();
  const tokens = [first("requireEvidenceTokens") ?? []].flat().map(asList);

  const criteria = asList(first("acceptanceCriteria"));
  const specifications = pages.flatMap(({ blocks }) => blocks.filter(isSpecificationHeading));
  if (
    [criteria, targetsOf(scope), tokens.flat(), layers, broken, specifications].some(
      ({ length }) => length > MOST_PARTS,
    )
  )
    throw new InputError("too-large", { ...place, ...words.tooManyParts(MOST_PARTS) });

  const notes: Finding[] = [];
  const note = (rule: string, advice: Advice): void => {
    notes.push({ rule, severity: "advice", ...place, ...advice, message: words.about(oneLine(id), advice.message) });
  };
  if (!KNOWN_STATUSES.includes(keywordOf(status))) note("unknown-status", words.unknownStatus(oneLine(status, 60)));
  if (policy !== "" && !readPolicy(policy)) note("unknown-policy", words.unknownPolicy(oneLine(policy, 100)));
  if (scope.kind === "custom") note("custom-scope", words.customScope(oneLine(scope.text, 100)));
  if (!("targets" in scope) && asList(targets).length > 0) note("unused-targets", words.unusedTargets);
  if (!userGate && /\bUSER[- ](?:ORDERED )?GATE\b/.test(subject)) note("unmarked-gate", words.unmarkedGate);

  return {
    id,
    subject,
    status,
    isOpen: !CLOSED.includes(fold(status)),
    // The task list's ids are not the numbers that the Markdown speaks of.
    blockedBy: asList(first("blockedBy", entry ? [entry.fields, ...listed] : layers)),
    userGate,
    goal: wordOf(first("goal")),
    text: textOf(section?.page, description),
    files: [...new Set(asList(first("files")).map(pathOf))].filter(Boolean),
    criteria,
    mechanism: mechanismOf(first("verifyCommand"), first("verifyProse")),
    scope,
    failurePolicy: readPolicy(policy) ?? "stop-plan",
    evidenceWords: [...tokens.filter((list) => list.length > 0), ...(isTrue(first("requireABCompare")) ? A_AND_B : [])],
    brief: asText(first("subagentBrief")).trim() === "" ? undefined : asText(first("subagentBrief")),
    requiresSpecification: isTrue(first("requiresUserSpecification")),
    brokenFences: broken.map(({ file, line, reason }) => ({ file, line, reason })),
    place,
    sectionLine: section?.line,
    notes,
  };
}

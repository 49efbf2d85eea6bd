// A task is written in several places: two files, each with a fence and bold fields. Each place is a layer.
import type { WordLists } from "../../../core/contract/evidence-words.ts";
import type { JsonObject } from "../../../core/contract/json.ts";
import { partsOf } from "../../../core/contract/shell-line.ts";
import { fold } from "../../../core/markdown/inline.ts";
import { describeMechanism, readMechanism } from "../mechanism.ts";
import { describeScope, readPolicy, readScope, splitTargets } from "../scope.ts";
import type { Disagreement, Mechanism, Place, Scope } from "../task.ts";

export interface Layer {
  /** Under the metadata's keys. */
  values: JsonObject;
  place: Place;
  /** False for bold fields. */
  isMetadata: boolean;
}

const A_AND_B: WordLists = [
  ["baseline", "old", "before", "original", "pre", "v0", "v1"],
  ["new", "refactored", "after", "updated", "post", "v2"],
];

export function isTrue(value: unknown): boolean {
  return value === true || (typeof value === "string" && /^(?:true|yes)$/.test(fold(value)));
}

/** Whatever stands where text belongs is kept as text, so that a message can show it. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : value === undefined || value === null ? "" : JSON.stringify(value);
}

export function asList(value: unknown): string[] {
  return [value].flat().flatMap((item) => asText(item).trim() || []);
}

function holds({ values }: Pick<Layer, "values">, key: string): boolean {
  return Object.hasOwn(values, key) && (values[key] ?? undefined) !== undefined;
}

export function firstIn(layers: readonly Pick<Layer, "values">[], key: string): unknown {
  return layers.find((layer) => holds(layer, key))?.values[key];
}

export function mechanismIn(layers: readonly Pick<Layer, "values">[]): Mechanism {
  const [command, prose] = [firstIn(layers, "verifyCommand"), firstIn(layers, "verifyProse")];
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

export function scopeIn(layers: readonly Layer[]): Scope {
  const targets = firstIn(layers, "gateTargets");
  const listed = typeof targets === "string" ? splitTargets(targets) : asList(targets);
  return readScope(asText(firstIn(layers, "gateScope")), listed);
}

export function evidenceWordsIn(layers: readonly Layer[]): WordLists {
  const lists = [firstIn(layers, "requireEvidenceTokens") ?? []].flat().map(asList);
  return [...lists.filter(({ length }) => length > 0), ...(isTrue(firstIn(layers, "requireABCompare")) ? A_AND_B : [])];
}

/** The commands that all have to pass, each in one spelling of those that the shell reads alike. */
export function stepsOf(command: string): string[] {
  const joined = command.replaceAll("\\\n", " ");
  const separator = joined.startsWith("set -e\n") ? /&&|\n/g : /&&/g;
  return partsOf(joined.replace(/^set -e\n/, ""), separator).map(({ text }) =>
    text
      .replace(/^\(([^()]*)\)$/, (whole, inner) => (/\bcd /.test(inner) ? whole : inner))
      .replace(/"([^"'$`\\]*)"|("[^"]*"|'[^']*')|[ \t]+/g, (_, plain, quoted) =>
        plain === undefined ? (quoted ?? " ") : `'${plain}'`,
      )
      .trim(),
  );
}

/** Only the first command of "`a` passes, and so does `b`" is read. That line agrees with `a && b`. */
function namesJust({ values }: Layer, steps: readonly string[]): boolean {
  const named = asList(values.verifySpans).flatMap(stepsOf);
  return (
    steps.every((step) => named.includes(step)) &&
    stepsOf(asText(values.verifyCommand)).every((step) => steps.includes(step))
  );
}

/** Each gives, for these layers, one thing that decides what runs or what passes. Undefined says nothing. */
const DECIDING: Record<string, (layers: readonly [Layer, ...Layer[]]) => string | undefined> = {
  verifyCommand: ([layer, ...all]) => {
    const mechanism = mechanismIn([layer]);
    // A Verify line may well be a sentence. What stands in the metadata is meant to run.
    if (mechanism.kind === "unusable")
      return (layer.isMetadata && asText(layer.values.verifyCommand).trim()) || undefined;
    const running = stepsOf(describeMechanism(mechanismIn(all)));
    return (namesJust(layer, running) ? running : stepsOf(describeMechanism(mechanism))).join(" && ");
  },
  gateScope: (layers) => {
    if (!["gateScope", "gateTargets"].some((key) => holds(layers[0], key))) return undefined;
    // Targets that are written after the scope's name count, though another layer lists some.
    const alone = scopeIn([layers[0]]);
    const isWhole = holds(layers[0], "gateScope") && !("targets" in alone && alone.targets.length === 0);
    return describeScope(isWhole && !holds(layers[0], "gateTargets") ? alone : scopeIn(layers));
  },
  requireEvidenceTokens: (layers) =>
    ["requireEvidenceTokens", "requireABCompare"].some((key) => holds(layers[0], key))
      ? JSON.stringify(
          evidenceWordsIn(layers)
            .map((list) => list.map(fold).sort())
            .sort(),
        )
      : undefined,
  failurePolicy: ([{ values }]) =>
    asText(values.failurePolicy).trim() === "" ? undefined : (readPolicy(asText(values.failurePolicy)) ?? "stop-plan"),
  subagentBrief: ([{ values }]) => asText(values.subagentBrief).trim() || undefined,
};

function disagreementOn(key: string, said: readonly { layer: Layer; value: string | undefined }[]): Disagreement[] {
  const stated = said.flatMap(({ layer, value }) => (value === undefined ? [] : { ...layer.place, value }));
  const [one] = stated;
  const other = stated.find(({ value }) => value !== one?.value);
  return one && other ? [{ key, one, other }] : [];
}

/** Whichever layer won, an edit of the other would be ignored. */
export function disagreementsIn(layers: readonly Layer[]): Disagreement[] {
  const found = Object.entries(DECIDING).flatMap(([key, read]) =>
    disagreementOn(
      key,
      layers.map((layer) => ({ layer, value: read([layer, ...layers]) })),
    ),
  );
  // Beside a command, criteria are often shortened in one place. Without one they are all that is checked.
  if (!["subagent", "inspect"].includes(mechanismIn(layers).kind)) return found;
  const criteria = layers
    .filter((layer) => layer.isMetadata)
    .map((layer) => ({ layer, value: asList(layer.values.acceptanceCriteria).join("; ") || undefined }));
  return [...found, ...disagreementOn("acceptanceCriteria", criteria)];
}

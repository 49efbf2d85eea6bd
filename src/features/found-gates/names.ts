// What the names of scripts, targets and jobs say of them.
import type { GateKind } from "../../languages/checks.ts";

function word(words: string): RegExp {
  return new RegExp(`(?:^|[^a-z])(?:${words.replaceAll(" ", "|")})(?![a-z])`, "i");
}

const SENDS = word("deploy\\w* publish\\w* release upload\\w* push notify announce");
const ON_THE_SIDE = word(
  "docs? documentation pages website storybook bench\\w* perf codspeed fuzz\\w* miri mutants mutation stryker watch",
);
const VARIANT = word("cross wasm\\w* nightly msrv minimal downstream autofix size");
const REWRITES = word("\\w*fix format fmt write w");
const PREPARES = word("install\\w* set-?up set cache restore download generate report\\w*");
const CHECKS = word("ci tests? lint checks?");
const CHECKER = word("checks? verify validate");
const FURTHER = word("e2e integration acceptance smoke browser cypress playwright functional system slow live");
const GENERATOR = /codegen|^gen(?:erate)?(?:[:-](?:code|types|client|api|schema|protos?|parser|sources?))?$/i;
const KINDS: [GateKind, RegExp][] = [
  ["build", GENERATOR],
  ["types", word("type-?checks? check-?types? types? typing typings tsc mypy pyright")],
  ["lint", word("\\w*lint\\w* format fmt style vet prettier clippy")],
  ["test", word("(?:run|unit)?-?tests? specs? unit e2e")],
  ["build", word("build compile bundle")],
];

/** The names under which a project keeps each kind, best first. */
export const USUAL_NAMES: Record<GateKind, string[]> = {
  test: ["test", "test:unit", "test:ci", "test:run", "tests", "unit", "test-unit", "check"],
  types: [
    "typecheck",
    "type-check",
    "check-types",
    "check:types",
    "test:types",
    "test:typecheck",
    "lint:types",
    "types",
    "types:check",
    "tsc",
    "mypy",
    "check",
  ],
  lint: ["lint", "lint:check", "check:lint", "test:lint", "vet", "check"],
  build: ["build", "compile"],
};

export const kindOfName = (name: string): GateKind | undefined => KINDS.find(([, pattern]) => pattern.test(name))?.[0];

/** Does the name say that source is generated, which the other steps then need? */
export const generatesByName = (name: string): boolean => GENERATOR.test(name);

/** Does the name say that something is sent elsewhere? */
export const sendsByName = (name: string): boolean => SENDS.test(name);

/** Does the word ask a tool to change files? */
export const rewritesByName = (name: string): boolean => REWRITES.test(name);

/** Does the name say that the source is linted or type-checked, and no more? */
export function onlyLooks(name: string): boolean {
  return (kindOfName(name) === "types" || /lint/i.test(name)) && !rewritesByName(name) && !PREPARES.test(name);
}

/** Does the name say that something is checked, if not what? */
export const checksByName = (name: string): boolean => CHECKER.test(name);

/** What a step of CI checks, as far as the first words of its name tell. A build checks too little to be missed. */
export function kindOfTitle(name: string): GateKind | undefined {
  if (PREPARES.test(name) || sendsByName(name) || isSideJob(name)) return undefined;
  const opening = name.split(" ", 3).join(" ");
  const kind = kindOfName(opening) ?? (checksByName(opening) ? "lint" : undefined);
  return kind === "build" ? undefined : kind;
}

/** Is it work that is too slow for every check, or that never ends? */
export const isSideWork = (name: string): boolean => ON_THE_SIDE.test(name);

/** Is this job or workflow about something else than whether a change is right? */
export function isSideJob(name: string): boolean {
  if (/(?:^|[^a-z])and[^a-z]/i.test(name)) return false;
  return isSideWork(name) || VARIANT.test(name) || (sendsByName(name) && !CHECKS.test(name));
}

/** The word by which a suite is not the main one. */
export const furtherSuiteIn = (text: string): string | undefined =>
  FURTHER.exec(
    text.replace(
      /\bnot \w+|(?:--(?:ignore|(?:label-)?exclude(?:-regex)?|deselect|testPathIgnorePatterns)| -L?E)[ =]\S+/g,
      "",
    ),
  )?.[0].replace(/^[^a-z]/i, "");

/** Is this path in a folder of examples, documents or the like? */
export const isBesideProduct = (path: string): boolean =>
  /(?:^|\/)(?:\.[^/]+|docs?|website|examples?|samples?|demos?|templates?|bench\w*|fuzz|playgrounds?)\//.test(path);

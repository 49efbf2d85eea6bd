import { posix } from "node:path";
import { folderOf, foldersUpFrom, isUnder, nameOf } from "../../core/contract/paths.ts";
import { pathWord } from "../../core/contract/shell-line.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { codeSpan, oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Site } from "../../languages/checks.ts";
import type { SetupStep } from "../../languages/language.ts";
import { fromEach, LANGUAGES } from "../../languages/table.ts";
import { filesOfBase } from "../../proof/base-files.ts";
import { setupOfLanguage } from "../../proof/gates/setup.ts";
import { isCopiedIn, roleOf } from "../../proof/yardstick/names.ts";
import type { Repository } from "../../system/git/repository.ts";
import { Choice, type Chosen } from "./choose.ts";
import type { FoundGate, FoundGates } from "./found.ts";
import { generatesByName, isBesideProduct } from "./names.ts";
import { ciOffers, type Offer, variablesOf } from "./offers.ts";
import type { Step } from "./steps.ts";
import { leftOutMessages } from "./words/left-out.ts";

const ORDER = ["build", "test", "types", "lint"];
const MARKS = fromEach("checks").flatMap(({ marks }) => marks);
const TASK_FILE = /^(?:(?:GNU)?makefile|\.?justfile)$/i;
const MOST_PROJECTS = 8;

function from(start: string, { command, folder }: SetupStep): string {
  return folder === start ? command : `cd ${pathWord(posix.relative(`/${start}`, `/${folder}`))} && ${command}`;
}

async function choose(site: Site, ci: Offer[], isLastResort: boolean): Promise<Choice> {
  const choice = new Choice(site);
  await choice.make(ci, isLastResort);
  return choice;
}

const hasTests = ({ gates }: Choice): boolean => gates.some(({ isRequired }) => isRequired);

/** The outermost projects below a folder that is none itself. */
function projectsBelow({ files, folder }: Site): string[] {
  const manifests = files.paths.filter((path) => MARKS.includes(nameOf(path)) && isUnder(path, folder));
  const own = manifests.filter((path) => !isBesideProduct(path) && !isCopiedIn(path) && roleOf(path) !== "fixture");
  const folders = [...new Set(own.map(folderOf))].filter((one) => one !== folder);
  return folders
    .filter((one) => !folders.some((other) => other !== one && isUnder(one, other)))
    .slice(0, MOST_PROJECTS);
}

/** The nearest project that has tests. With none at or above the user's folder, those below the root. */
async function nearestChoices(start: Site): Promise<{ folder: string; choices: Choice[] }> {
  const { files } = start;
  const ci = await ciOffers(start);
  const projects = new Set(
    files.paths.filter((path) => MARKS.includes(nameOf(path)) || TASK_FILE.test(nameOf(path))).map(folderOf),
  );
  const folders = foldersUpFrom(start.folder).filter((folder) => projects.has(folder));
  for (const folder of folders) {
    const choice = await choose({ ...start, folder }, ci, false);
    if (hasTests(choice)) return { folder, choices: [choice] };
  }
  const root = { ...start, folder: "" };
  const isRootsOwn = ci.some(
    ({ checks, doubted }) => !doubted && checks.some(({ kind, folder }) => kind === "test" && folder === ""),
  );
  const below = isRootsOwn
    ? []
    : await Promise.all(projectsBelow(root).map((folder) => choose({ ...start, folder }, ci, false)));
  if (below.some(hasTests)) return { folder: "", choices: below };
  // A project may get its first tests with this change.
  const [folder = ""] = folders;
  return { folder, choices: [await choose({ ...start, folder }, ci, true)] };
}

const withParts = (step: Step): Step[] => [step, ...step.parts.flatMap(withParts)];

/** Undefined where what the lockfiles give is enough. */
async function setupFor(gates: Chosen[], site: Site): Promise<string[] | undefined> {
  const steps = gates.flatMap(withParts);
  const installs = [...new Set(gates.flatMap((gate) => gate.installs))];
  const all: SetupStep[] = [];
  let isNeeded = false;
  for (const language of LANGUAGES) {
    const { checks } = language;
    const own = steps.filter((step) => checks && step.language === checks);
    const folders = [
      ...new Set([site.folder, ...gates.filter((gate) => own.includes(gate)).map(({ folder }) => folder)]),
    ];
    const locked = (await Promise.all(folders.map((folder) => setupOfLanguage(language, site.files, folder)))).flat();
    const programs = own.map(({ program, folder }) => ({ name: program, folder }));
    const changed = await checks?.setup?.({ programs, installs, locked }, site);
    isNeeded ||= changed !== undefined;
    const gateText = gates.map(({ line }) => line).join("\n");
    const further = await language.furtherSetup?.({
      base: site.files,
      files: site.files,
      folders,
      gateText,
      steps: locked,
    });
    all.push(...(changed ?? locked), ...(further ?? []));
  }
  return isNeeded ? [...new Set(all.map((step) => from(site.folder, step)))] : undefined;
}

function noteOf({ line, folder, obstacle }: Choice["leftOut"][number], start: string, lang: Locale): Finding {
  const command = codeSpan(oneLine(from(start, { command: line, folder }), 80));
  const words = leftOutMessages[lang];
  const message =
    obstacle.needs === "program"
      ? words.program(command, oneLine(obstacle.name, 40))
      : obstacle.needs === "trust"
        ? words.trust(command, obstacle.name === line ? "" : codeSpan(oneLine(obstacle.name, 40)))
        : words[obstacle.needs](command);
  return { rule: "gate-left-out", severity: "note", message };
}

/** The gates of the nearest project, as these files declare them. Nothing is run. */
export async function gatesIn(start: Site, lang: Locale): Promise<FoundGates> {
  const { folder, choices } = await nearestChoices(start);
  if (!choices.some(hasTests)) return { folder, gates: [], setup: undefined, leftOut: [] };
  const chosen: Chosen[] = [];
  for (const gate of choices.flatMap((choice) => choice.gates)) {
    const launched = (await gate.language?.launch?.(gate.line, { ...start, folder: gate.folder })) ?? gate.line;
    const step = typeof launched === "string" ? { command: launched, folder: gate.folder } : launched;
    chosen.push({ ...gate, line: step.command, folder: step.folder });
  }
  const rankOf = ({ kind, name }: Chosen): number => (generatesByName(name) ? -1 : ORDER.indexOf(kind));
  chosen.sort((a, b) => rankOf(a) - rankOf(b));
  const gates = chosen.map((gate): FoundGate => {
    const { kind, source, isRequired } = gate;
    return {
      command: from(folder, { command: variablesOf(gate, kind) + gate.line, folder: gate.folder }),
      kind,
      source,
      isRequired,
    };
  });
  return {
    folder,
    gates: [...new Map(gates.map((gate) => [gate.command, gate])).values()],
    setup: await setupFor(chosen, { ...start, folder }),
    leftOut: choices.flatMap(({ leftOut }) => leftOut.map((one) => noteOf(one, folder, lang))),
  };
}

/** Only the base is read, since work must not choose its own gates. */
export async function findGates(repository: Repository, base: string, isShared = false): Promise<FoundGates> {
  const { root, folder, env, lang } = repository;
  return gatesIn({ files: await filesOfBase(repository, base), folder, root, env, isShared }, lang);
}

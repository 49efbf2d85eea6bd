// The steps that CI and a project's own files offer as gates.
import { isInside, joinPath } from "../../core/contract/paths.ts";
import { shellWord } from "../../core/findings/text.ts";
import type { GateKind, Install, Site } from "../../languages/checks.ts";
import { fromEach } from "../../languages/table.ts";
import type { CiStep } from "./ci/ci-file.ts";
import { githubSteps } from "./ci/github.ts";
import { gitlabSteps } from "./ci/gitlab.ts";
import { byManifest, scriptsNamed, targetsNamed } from "./declared.ts";
import { setsRefusedVariable, setsVariant } from "./effects.ts";
import { kindOfTitle, onlyLooks, USUAL_NAMES } from "./names.ts";
import { ScriptReader } from "./read-script.ts";
import { isUnsure, type Reading, type Step, withLoss } from "./steps.ts";

export interface Offer extends Step, Pick<CiStep, "source" | "variables" | "hasSecret" | "jobNeeds"> {
  /** What its job installs. */
  installs: Install[];
  /** The part of it that may do more than check. Such an offer is never run, and only named. */
  doubted?: string;
}

/** These are about CI's own machine, or how its log looks. */
const NOT_FOR_US =
  /^(?:CI|OS|CONTEXT|PYTHON|TERM|RUSTDOCFLAGS|HOME|GOPATH|GOPROXY|GOTOOLCHAIN|GO111MODULE|HUSKY|RUST_BACKTRACE|CARGO_(?:INCREMENTAL|NET\w+|HOME)|(?:UV|PIP|TOX|RUSTUP|TURBO|GIT|GITHUB|COVERAGE|CIBW|CICD|npm_config|NPM_CONFIG)_?\w*)$|PATH$(?<!PYTHONPATH)|COLOR|DOWNLOAD|OUTPUT_FORMAT|NIGHTLY|MSRV|CACHE|VERSION|TOKEN|PASSWORD|SECRET|_KEY$/i;
const OWN = { variables: {}, hasSecret: false, jobNeeds: undefined };
/** A check that is written with the shell's own tools, such as one for a forbidden word. */
const SEARCHES_AND_FAILS = /^(?=[\s\S]*\b(?:[ef]?grep|find|cmp)\s)(?=[\s\S]*(?:^! |\bexit [1-9]))/m;
const VARIABLE_OF_CI = /\$\{?[A-Z]/;

/** The variables to set before an offer's line. */
export function variablesOf({ variables, line }: Offer, kind: GateKind): string {
  return (
    Object.entries(variables)
      .filter(
        ([name, value]) =>
          /^[A-Za-z_]\w*$/.test(name) &&
          !NOT_FOR_US.test(name) &&
          !setsRefusedVariable(`${name}=${value}`) &&
          !/^$|[$\n]|^[/~]|:\/\//.test(value),
      )
      // A newer compiler has new warnings, and other flags would have everything built again.
      .filter(([, value]) => (kind === "lint" && !line.includes("fmt")) || !/-D ?warnings/.test(value))
      .map(([name, value]) => `${name}=${shellWord(value)} `)
      .join("")
  );
}

function stepsOf({ steps, refusals }: Reading): (Step & Pick<Offer, "doubted">)[] {
  return [...steps, ...refusals.flatMap(({ lost, what }) => (lost ? { ...lost, doubted: what } : []))];
}

async function readStep(reader: ScriptReader, name: string, script: string, site: Site): Promise<Reading> {
  const reading = await reader.read(script, site);
  // GitHub runs a step with `bash -e`.
  const line = script.includes("\n") ? `bash -ec ${shellWord(script)}` : script;
  const step: Step = { line, folder: site.folder, language: undefined, program: "sh", name, checks: [], parts: [] };
  if (stepsOf(reading).length === 0 && !VARIABLE_OF_CI.test(script)) {
    if (onlyLooks(name)) return reader.readNamed(step, script, site);
    if (reading.isWhole && SEARCHES_AND_FAILS.test(script))
      return reader.readNamed({ ...step, name: "lint" }, script, site);
  }
  const kind = kindOfTitle(name);
  const isMissed = reading.refusals.some(isUnsure) && !reading.refusals.some(({ lost }) => lost);
  return kind && isMissed ? withLoss(reading, { ...step, line: script }, kind, site) : reading;
}

export async function ciOffers(site: Site): Promise<Offer[]> {
  const reader = new ScriptReader();
  const jobs = new Map<string, Install[]>();
  const offers: Offer[] = [];
  const seen = new Set<string>();
  for (const { script, name, folder, job, mayFail, ...rest } of [
    ...(await githubSteps(site.files)),
    ...(await gitlabSteps(site.files)),
  ]) {
    const key = [job, folder, script, mayFail].join("\0");
    const isForeign =
      /\$/.test(folder) ||
      !isInside(folder) ||
      Object.entries(rest.variables).some((pair) => setsVariant(pair.join("=")));
    if (seen.has(key) || isForeign) continue;
    seen.add(key);
    const installs = jobs.get(job) ?? [];
    jobs.set(job, installs);
    reader.installs = installs;
    const filled = script.replace(/\$\{(\w+)\}|\$(\w+)/g, (whole, braced, bare) => {
      const value = rest.variables[braced ?? bare];
      return typeof value === "string" && /^[\w ./=,:-]*$/.test(value) ? value : whole;
    });
    const steps = stepsOf(await readStep(reader, name, filled.trim(), { ...site, folder }));
    offers.push(...steps.map((step) => ({ ...step, ...rest, installs, mayFail: mayFail || step.mayFail })));
  }
  return offers;
}

async function offersOf(command: string, source: string, site: Site): Promise<Offer[]> {
  const reader = new ScriptReader();
  const steps = stepsOf(await reader.read(command, site));
  return steps.map((step) => ({ ...step, ...OWN, source, installs: reader.installs }));
}

/** What each script or target with a usual name for this kind offers, best first. */
export async function namedOffers(kind: GateKind, site: Site): Promise<Offer[][]> {
  const { files, folder } = site;
  const names = USUAL_NAMES[kind];
  const declared = await scriptsNamed(names)(files, folder);
  for (const { inMembers, marks } of fromEach("checks")) {
    const source = joinPath(folder, marks[0] ?? "");
    declared.push(...((await inMembers?.(names, site)) ?? []).map((command) => ({ command, source })));
  }
  declared.push(
    ...(await targetsNamed("make", names)(files, folder)),
    ...(await targetsNamed("just", names)(files, folder)),
  );
  return Promise.all(declared.map(({ command, source }) => offersOf(command, source, site)));
}

/** The usual commands of each language that has a project in the folder. */
export async function usualOffers(site: Site): Promise<Offer[]> {
  const offers: Offer[] = [];
  for (const { marks, usual } of fromEach("checks")) {
    const source = marks.map((name) => joinPath(site.folder, name)).find(site.files.has);
    if (source) for (const line of (await usual?.(site)) ?? []) offers.push(...(await offersOf(line, source, site)));
  }
  return offers;
}

export async function manifestOffers(site: Site): Promise<Offer[]> {
  const [first] = await byManifest(site.files, site.folder);
  return first ? offersOf(first.command, first.source, site) : [];
}

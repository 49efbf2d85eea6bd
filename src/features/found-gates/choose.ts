// Chooses a short list of gates for one project from all that is offered.
import { isUnder } from "../../core/contract/paths.ts";
import type { GateKind, Site } from "../../languages/checks.ts";
import { findProgram } from "../../system/programs.ts";
import { isBesideProduct, kindOfName } from "./names.ts";
import { manifestOffers, namedOffers, type Offer, usualOffers } from "./offers.ts";
import type { Check, Step } from "./steps.ts";

export interface Chosen extends Offer {
  kind: GateKind;
  isRequired: boolean;
}

export type Obstacle = { needs: "service" | "secret" } | { needs: "program" | "trust"; name: string };

/** The list runs on every check. */
const MOST_OF_A_KIND = 4;

const isMain = ({ kind, suite }: Check): boolean => kind === "test" && suite === undefined;
const asMain = (offer: Offer): Offer => ({
  ...offer,
  checks: offer.checks.map((check) => ({ ...check, suite: undefined })),
});
const partsOf = (offer: Offer): Offer[] => offer.parts.map((part) => ({ ...offer, mayFail: false, ...part }));

function kindOf({ checks, name }: Step): GateKind {
  const kinds = checks.map(({ kind }) => kind);
  const named = kindOfName(name);
  if (kinds.includes("test")) return "test";
  return (
    (named && kinds.includes(named) ? named : (["build", "types"] as const).find((kind) => kinds.includes(kind))) ??
    "lint"
  );
}

/** The steps of an offer that run in the project, each small enough to be one gate. */
function inProject(offer: Offer, folder: string): Offer[] {
  if (isUnder(offer.folder, folder) && isBesideProduct(`${offer.folder.slice(folder.length)}/`)) return [];
  const kinds = new Set(offer.checks.map(({ kind }) => kind));
  // `make ci` is taken apart, so that a linter which is red on the base does not take the tests with it.
  const isMixed = kinds.size > 1 && kindOfName(offer.name) === undefined;
  if (offer.line && isUnder(offer.folder, folder) && !(isMixed && offer.parts.every(({ line }) => line)))
    return [offer];
  return partsOf(offer).flatMap((part) => inProject({ ...part, mayFail: offer.mayFail || part.mayFail }, folder));
}

export class Choice {
  readonly gates: Chosen[] = [];
  readonly leftOut: (Offer & { obstacle: Obstacle })[] = [];
  /** The keys of the checks that are taken, or that must not be. */
  private readonly settled = new Set<string>();

  constructor(private readonly site: Site) {}

  private async missingProgram(step: Step): Promise<string | undefined> {
    const { program, language, folder, line } = step;
    const fetched = /^(?:\w+=\S* )*(uvx|pipx|npx(?! --no))\b/.exec(line)?.[1];
    const site = { ...this.site, folder };
    if (!findProgram(fetched ?? program, site.env) && !(await language?.provides?.(program, site))) return program;
    for (const part of step.parts) {
      const missing = await this.missingProgram(part);
      if (missing) return missing;
    }
    return undefined;
  }

  private has(test: (check: Check) => boolean): boolean {
    return this.gates.some(({ checks }) => checks.some(test));
  }

  private isNew = ({ key }: Check): boolean => !this.settled.has(key);

  /** Takes as much of an offer as can run here and is not taken yet. */
  private async take(offer: Offer, isRequired = false): Promise<void> {
    const { checks, hasSecret, jobNeeds } = offer;
    if (offer.mayFail || !checks.some(this.isNew)) return;
    const kind = kindOf(offer);
    const name = await this.missingProgram(offer);
    const repeatsTests = checks.some((check) => check.kind === "test" && !this.isNew(check));
    const canSplit = offer.parts.length > 0 && offer.parts.every(({ line }) => line);
    // Recipes can do without their task runner, but scripts need what their package manager installs.
    const isPartlyHere = name === offer.program ? !offer.language : name !== undefined && checks.length > 1;
    if (canSplit && (repeatsTests || isPartlyHere)) {
      const parts = partsOf(offer).flatMap((part) => inProject(part, this.site.folder));
      if (isRequired) await this.takeTests(parts);
      for (const part of parts) await this.takeBeside(part);
      return;
    }
    if (repeatsTests && isRequired) return;
    for (const { key } of checks) this.settled.add(key);
    if (offer.doubted !== undefined) {
      this.leftOut.push({ ...offer, obstacle: { needs: "trust", name: offer.doubted } });
      return;
    }
    const needs = hasSecret ? "secret" : kind === "test" ? jobNeeds : undefined;
    const obstacle: Obstacle | undefined = needs ? { needs } : name ? { needs: "program", name } : undefined;
    if (obstacle && !isRequired) this.leftOut.push({ ...offer, obstacle });
    else if (isRequired || this.gates.filter((gate) => gate.kind === kind).length < MOST_OF_A_KIND)
      this.gates.push({ ...offer, kind, isRequired });
  }

  /** Takes the first main tests of each language that has none yet. Those that can run here come first. */
  private async takeTests(offers: Offer[]): Promise<void> {
    const narrowness = ({ checks }: Offer): number =>
      Math.min(...checks.filter(isMain).map((check) => check.narrowness));
    const all = offers
      .filter(({ checks, mayFail, doubted }) => checks.some(isMain) && !mayFail && doubted === undefined)
      .sort((a, b) => a.folder.length - b.folder.length || narrowness(a) - narrowness(b));
    const missing = await Promise.all(all.map((offer) => this.missingProgram(offer)));
    const isHere = all.some((offer, at) => !missing[at] && narrowness(offer) < 2);
    for (const offer of all.filter((_, at) => !isHere || !missing[at])) {
      // A runner that we do not know may run the tests of any language.
      const isServed = (own: Check): boolean =>
        this.has(
          (other) =>
            isMain(other) &&
            (other.language === own.language || !other.language || !own.language) &&
            (isUnder(own.folder, other.folder) || (own.folder === this.site.folder && this.fansOut(other))),
        );
      if (!offer.checks.filter(isMain).every(isServed)) await this.take(offer, true);
    }
  }

  /** Is this check run by a gate of the project's own folder? */
  private fansOut(check: Check): boolean {
    return this.gates.some(({ folder, checks }) => folder === this.site.folder && checks.includes(check));
  }

  /** What CI gives comes first. A kind that it does not give comes from the project's scripts and settings. */
  async make(ci: Offer[], isLastResort: boolean): Promise<void> {
    const { site } = this;
    const own = (offers: Offer[]): Offer[] => offers.flatMap((offer) => inProject(offer, site.folder));
    const fromCi = own(ci);
    const above = ci.flatMap((offer) => inProject(offer, "")).filter(({ folder }) => this.isAbove(folder));
    await this.takeWorkspaceBuild(above);
    await this.takeTests(fromCi.filter(({ hasSecret, jobNeeds }) => !hasSecret && jobNeeds !== "service"));
    const knowsCi = this.has(isMain);
    const scripts = (await namedOffers("test", site)).map(own);
    for (const offers of scripts) await this.takeTests(offers);
    // A project whose test script runs only such a suite as `e2e` has no other.
    if (!this.has(isMain)) await this.takeTests((scripts[0] ?? []).map(asMain));
    const usual = await usualOffers(site);
    await this.takeTests(
      usual.filter(({ language }) => !this.has((check) => isMain(check) && check.language === language)),
    );
    // Tests that CI gives a service are better than none. Its variables would name that service.
    const unserved = fromCi.filter(({ hasSecret }) => !hasSecret).map((offer) => ({ ...offer, variables: {} }));
    if (!this.has(isMain)) await this.takeTests(unserved);
    if (!this.has(isMain) && isLastResort) await this.takeTests(await manifestOffers(site));

    for (const offer of fromCi.toSorted((a, b) => b.checks.length - a.checks.length)) await this.takeBeside(offer);
    // What CI lets fail is no gate, though a script has it too.
    const waived = fromCi.filter(({ mayFail }) => mayFail).flatMap(({ checks }) => checks);
    // Nobody asked for what the settings only imply, so one that is not installed needs no note.
    const missing = await Promise.all(usual.map((offer) => this.missingProgram(offer)));
    const implied = usual.filter((_, at) => !missing[at]);
    // The safe rest of a test script that could not be taken whole.
    for (const offer of knowsCi ? [] : (scripts[0] ?? [])) await this.takeBeside(offer);
    // A checker of the whole workspace checks this member too.
    const overAll = above.filter(({ checks }) =>
      checks.every(
        (check) =>
          check.kind !== "test" &&
          this.isAbove(check.folder) &&
          this.has(({ language }) => language === check.language),
      ),
    );
    for (const kind of ["build", "types", "lint"] as const) {
      const covers =
        (check: Check) =>
        (other: Check): boolean =>
          other.kind === kind && (other.language === check.language || !other.language || !check.language);
      const lacks = (check: Check): boolean =>
        check.kind === kind && !this.has(covers(check)) && !waived.some(covers(check));
      const named = (await namedOffers(kind, site)).map(own);
      for (const offers of [...named, kind === "build" ? [] : overAll, implied])
        for (const offer of offers.filter(({ checks }) => checks.some(lacks))) await this.takeBeside(offer);
    }
  }

  /** Takes what is not the main tests, nor a variant of them. */
  private async takeBeside(offer: Offer): Promise<void> {
    const isVariant = (check: Check): boolean =>
      isMain(check) &&
      this.has((other) => isMain(other) && (check.key.startsWith(other.key) || other.key.startsWith(check.key)));
    for (const check of offer.checks.filter(isVariant)) this.settled.add(check.key);
    await this.take(offer);
  }

  private isAbove(folder: string): boolean {
    return folder !== this.site.folder && isUnder(this.site.folder, folder);
  }

  /** A member's tests load the builds of the members that it uses, so the build that CI runs above it comes first. */
  private async takeWorkspaceBuild(above: Offer[]): Promise<void> {
    const { site } = this;
    const build = above.find(
      (offer) =>
        !offer.doubted && kindOf(offer) === "build" && offer.checks.some(({ folder }) => !isUnder(folder, site.folder)),
    );
    if (build && (await build.language?.usesMembers?.(site))) await this.take(build);
  }
}

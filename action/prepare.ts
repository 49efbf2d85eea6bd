import { writeFileSync } from "node:fs";
import { InputError } from "../src/core/findings/errors.ts";
import { openRepository } from "../src/system/git/repository.ts";
import { baseOf, flagsOfBase, refuseCredentials } from "./checkout.ts";
import { type Claim, claimOf } from "./claim.ts";
import { readChange } from "./event.ts";
import { words } from "./messages.ts";
import { type Ending, inOurFolder, lang, variable } from "./runner.ts";

/** What the step with the token leaves for the step that runs code. */
export interface Docket extends Claim {
  head: string;
  mergeBase: string;
  /** The flags of `check`. */
  check: string[];
}

export const DOCKET = inOurFolder("docket.json");

/** Runs nothing of the pull request's. */
export async function prepare(): Promise<Ending> {
  const { pull, ...change } = readChange();
  const repository = await openRepository(variable("GITHUB_WORKSPACE"), process.env, lang).catch((error) => {
    throw error instanceof InputError && error.code === "no-repository"
      ? new InputError("no-history", words.noHistory)
      : error;
  });
  await refuseCredentials(repository);
  const { tip, mergeBase } = await baseOf(repository, change);
  const check = [`--base=${mergeBase}`, ...(await flagsOfBase(repository, tip, mergeBase))];
  const claim = pull ? await claimOf(repository, pull, mergeBase) : { verify: null, criteria: [], notes: [] };
  const docket: Docket = { head: change.head.sha, mergeBase, check, ...claim };
  writeFileSync(DOCKET, JSON.stringify(docket));
  return { passes: true, findings: [], summary: "", outputs: {} };
}

import type { Contract } from "../../core/contract/contract.ts";
import { EnvironmentError } from "../../core/findings/errors.ts";
import type { Context } from "../../engine/context.ts";
import type { Limits } from "../../engine/core/events.ts";
import { withKeptCheckout } from "../../engine/kept/lend.ts";
import { type TriedBase, tryBase, withoutGates } from "../../engine/kept/try-base.ts";
import type { Repository } from "../../system/git/repository.ts";
import type { FoundGates } from "./found.ts";
import { leftOutMessages } from "./words/left-out.ts";

export function optionalCommands(found: FoundGates | undefined): string[] {
  return found?.gates.flatMap(({ command, isRequired }) => (isRequired ? [] : command)) ?? [];
}

/** Runs all but the main tests on the base, and gives those that fail there. Undefined where none ran. */
export async function tryOptionalGates(
  found: FoundGates,
  { contract, limits }: { contract: Contract; limits: Limits },
  repository: Repository,
  context: Context,
): Promise<Pick<TriedBase, "failed" | "notes"> | undefined> {
  const optional = optionalCommands(found);
  if (optional.length === 0) return undefined;
  const tests = found.gates.flatMap(({ command, isRequired }) => (isRequired ? command : []));
  const trial = { contract: { ...withoutGates(contract, tests), hiddenGates: [] }, optional, limits };
  const tried = await withKeptCheckout(repository, (kept) => tryBase(trial, kept, repository, context)).catch(
    (error) => {
      throw context.signal?.aborted
        ? new EnvironmentError("interrupted", leftOutMessages[context.lang].interrupted)
        : error;
    },
  );
  return tried.baseline.suite.setupFailure ? undefined : tried;
}

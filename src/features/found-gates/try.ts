import type { Contract } from "../../core/contract/contract.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { Context } from "../../engine/context.ts";
import type { Limits } from "../../engine/core/events.ts";
import { withKeptCheckout } from "../../engine/kept/lend.ts";
import { tryBase, withoutGates } from "../../engine/kept/try-base.ts";
import type { Repository } from "../../system/git/repository.ts";
import type { FoundGates } from "./found.ts";

export function optionalCommands(found: FoundGates | undefined): string[] {
  return found?.gates.flatMap(({ command, isRequired }) => (isRequired ? [] : command)) ?? [];
}

/** Runs all but the main tests on the base, and gives the commands that fail there, each with a note. */
export async function tryOptionalGates(
  found: FoundGates,
  { contract, limits }: { contract: Contract; limits: Limits },
  repository: Repository,
  context: Context,
): Promise<{ failed: string[]; notes: Finding[] }> {
  const optional = optionalCommands(found);
  if (optional.length === 0) return { failed: [], notes: [] };
  const tests = found.gates.flatMap(({ command, isRequired }) => (isRequired ? command : []));
  const trial = { contract: { ...withoutGates(contract, tests), hiddenGates: [] }, optional, limits };
  return withKeptCheckout(repository, (kept) => tryBase(trial, kept, repository, context));
}

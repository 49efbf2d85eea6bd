import type { Contract } from "../contract/contract.ts";
import { digestOf } from "../contract/digest.ts";
import type { Finding } from "../findings/finding.ts";
import { verifyMessages } from "../messages/verify.ts";
import { redactorFor } from "../proof/bench/workshop.ts";
import type { Repository } from "../system/git/repository.ts";
import { type Context, warn } from "./context.ts";
import { type ContractOptions, redactedWork, setupFrom, workFromIssue } from "./contract-input.ts";
import { loadIssue } from "./issue-source.ts";
import { settingsAt } from "./settings.ts";

/** Ticking a box, or saving the file again, does not make it another issue. */
const essence = (text: string): string =>
  text
    .replace(/\[[xX]\]/g, "[ ]")
    .replace(/\s+/g, " ")
    .trim();

/**
 * Is this the contract that the issue gives? It may be stricter. Whatever makes it easier has to come from the
 * base's settings, or be given again by whoever verifies.
 */
export async function departuresFromIssue(
  contract: Contract,
  given: string,
  options: ContractOptions,
  repository: Repository,
  context: Context,
): Promise<Finding[]> {
  const words = verifyMessages[context.lang];
  const asked = workFromIssue(await loadIssue(given, repository, context), context.lang).work;
  const work = redactedWork(asked, redactorFor(repository, contract));
  const settings = await settingsAt(repository, contract.base);
  const same = (a: unknown, b: unknown): boolean => digestOf([a]) === digestOf([b]);
  const has = (gate: Contract["gates"][number]): boolean => contract.gates.some((own) => same(own, gate));
  const planned = work.gates.flatMap((gate) => (gate.kind === "command" ? gate.command : []));
  const commands = options.gate ?? (planned.length > 0 ? planned : (settings.gate ?? []));
  if (commands.length === 0) warn(context, { rule: "expect", ...words.issueNamesNoGate });
  const scope = options.scope ?? work.scope;
  const excused = [...(options.knownFailure ?? []), ...(settings.knownFailures ?? [])];
  const agrees: Record<string, boolean> = {
    title: contract.title === work.title,
    goal: contract.goal === work.goal,
    text: essence(contract.issue?.text ?? "") === essence(work.issue?.text ?? ""),
    criteria: same(contract.criteria.map(essence), work.criteria.map(essence)),
    tests: same(contract.tests, work.tests),
    "manual checks": work.gates.filter(({ kind }) => kind === "human").every(has),
    "--gate":
      commands.every((command) => has({ kind: "command", command })) &&
      (commands.length === 0 || same(contract.gates[0], { kind: "command", command: commands[0] })),
    "--scope":
      scope.length === 0 || (contract.scope.length > 0 && contract.scope.every((entry) => scope.includes(entry))),
    "--known-failure": contract.knownFailures.every((name) => excused.includes(name)),
    "--setup": contract.setup === null || same(contract.setup, setupFrom(options, settings)),
    "--refactor": contract.mode !== "refactor" || options.refactor === true,
  };
  const departures = Object.keys(agrees).filter((part) => !agrees[part]);
  return departures.length === 0
    ? []
    : [{ rule: "not-this-issue", severity: "violation", file: given, ...words.notThisIssue(departures.join(", ")) }];
}

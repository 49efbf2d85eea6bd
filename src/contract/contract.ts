import * as z from "zod";
import { digestOf } from "./digest.ts";
import { isInside } from "./paths.ts";

export const objectId = z.string().regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/);
const repositoryPath = z.string().refine(isInside, "must stay inside the repository");

const commandGate = z.strictObject({ kind: z.literal("command"), command: z.string().min(1) });
const metricGate = z.strictObject({
  kind: z.literal("metric"),
  command: z.string().min(1),
  comparator: z.enum(["<", "<=", "==", "!=", ">=", ">"]),
  target: z.string().describe("A number, or `base` with one of + - * / and a number."),
});
const humanGate = z.strictObject({ kind: z.literal("human"), what: z.string() });

export const contractSchema = z.strictObject({
  version: z.literal(1),
  title: z.string(),
  goal: z.string(),
  issue: z
    .strictObject({ name: z.string(), text: z.string(), number: z.int().positive().optional() })
    .nullable()
    .describe("The issue as it read when the contract was frozen. `number` is set for a GitHub issue."),
  criteria: z.array(z.string()),
  tests: z.array(z.strictObject({ id: z.string(), statement: z.string() })).describe("Tests that must pass."),
  gates: z.array(z.discriminatedUnion("kind", [commandGate, metricGate, humanGate])),
  hiddenGates: z.array(z.string()).describe("In a proof, the digest of each command."),
  mode: z
    .enum(["fix", "new-tests", "refactor", "auto"])
    .describe("`auto` is `fix` where the base is red, and looks for a new test where it is green."),
  folder: repositoryPath.describe("Where gates and the agent start, from the repository's root."),
  scope: z.array(z.string()).describe("Paths and globs that may change. Empty means all."),
  setup: z.array(z.string()).nullable().describe("Null means: found from each commit's lockfiles."),
  carry: z.array(repositoryPath),
  knownFailures: z.array(z.string()),
  passEnv: z.array(z.string()).describe("Credentials that gates and set-up may see, by name."),
  verifier: z.string().nullable(),
  base: objectId,
});

/** What "done" means for one piece of work. It never changes once it is frozen. */
export type Contract = z.infer<typeof contractSchema>;
export type MetricGate = z.infer<typeof metricGate>;
export type RunnableGate = z.infer<typeof commandGate> | MetricGate;

export function runnableGates({ gates }: Contract): RunnableGate[] {
  return gates.filter((gate) => gate.kind !== "human");
}

export function isLeftToPerson({ gates }: Contract, criterion: string): boolean {
  return gates.some((gate) => gate.kind === "human" && gate.what === criterion);
}

/** The contract as anyone may see it. */
export function sealHiddenGates(contract: Contract): Contract {
  return { ...contract, hiddenGates: contract.hiddenGates.map(digestOf) };
}

export function contractDigest(contract: Contract): string {
  return digestOf(sealHiddenGates(contract));
}

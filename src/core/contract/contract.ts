import * as z from "zod";
import { digestOf } from "./digest.ts";
import { isInside } from "./paths.ts";

export const objectId = z.string().regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/);
const repositoryPath = z.string().refine(isInside, "must stay inside the repository");

/** A change to such a file is left out of the proof, so it is never source code. */
export const STATUS_FILE = /\.(?:jsonl?|md|markdown)$/i;

const passOrFail = {
  forTarget: z.string().optional().describe("The value of `$TARGET`."),
  afterFirst: z.literal(true).optional().describe("It runs only if the contract's first gate passes."),
  evidenceWords: z.array(z.array(z.string())).optional().describe("The output needs a whole word of each list."),
};
const commandGate = z.strictObject({ kind: z.literal("command"), command: z.string().min(1), ...passOrFail });
const httpGate = z.strictObject({
  kind: z.literal("http"),
  command: z.string().min(1).describe("`METHOD URL`, which passes on a 2xx status."),
  ...passOrFail,
});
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
  rubric: z.array(z.string()).optional().describe("What the judge rules on, in place of the criteria."),
  tests: z.array(z.strictObject({ id: z.string(), statement: z.string() })).describe("Tests that must pass."),
  gates: z.array(z.discriminatedUnion("kind", [commandGate, httpGate, metricGate, humanGate])),
  hiddenGates: z.array(z.string()).describe("In a proof, the digest of each command."),
  mode: z
    .enum(["fix", "new-tests", "refactor", "auto", "gate-only"])
    .describe(
      "`auto` is `fix` where the base is red, and looks for a new test where it is green. `gate-only` changes nothing.",
    ),
  folder: repositoryPath.describe("Where gates and the agent start, from the repository's root."),
  scope: z.array(z.string()).describe("Paths and globs that may change. Empty means all."),
  setup: z.array(z.string()).nullable().describe("Null means: found from each commit's lockfiles."),
  carry: z.array(repositoryPath),
  knownFailures: z.array(z.string()),
  passEnv: z.array(z.string()).describe("Credentials that gates and set-up may see, by name."),
  secrets: z
    .array(z.strictObject({ name: z.string(), reference: z.string().startsWith("op://") }))
    .optional()
    .describe("Variables that gates get from `op read`."),
  verifier: z.string().nullable(),
  examiner: z.string().optional().describe("Who writes tests from the request, once the work is otherwise proven."),
  task: z
    .strictObject({
      id: z.string(),
      since: objectId.describe("The commit that the plan's branch starts from."),
      statusFile: repositoryPath
        .regex(STATUS_FILE)
        .nullable()
        .describe("donewhen writes it, so it is no part of the work."),
    })
    .optional()
    .describe("Of a task in a plan."),
  base: objectId,
});

/** What "done" means for one piece of work. It never changes once it is frozen. */
export type Contract = z.infer<typeof contractSchema>;
export type Gate = Contract["gates"][number];
export type MetricGate = z.infer<typeof metricGate>;
export type PassOrFailGate = z.infer<typeof commandGate> | z.infer<typeof httpGate>;
export type RunnableGate = PassOrFailGate | MetricGate;

export function runnableGates({ gates }: Contract): RunnableGate[] {
  return gates.filter((gate) => gate.kind !== "human");
}

export function commandGates(contract: Contract): RunnableGate[] {
  return runnableGates(contract).filter(({ kind }) => kind === "command");
}

export function isLeftToPerson({ gates }: Contract, criterion: string): boolean {
  return gates.some((gate) => gate.kind === "human" && gate.what === criterion);
}

/** The contract with a digest in place of each hidden gate, so that it can be published. */
export function sealHiddenGates(contract: Contract): Contract {
  return { ...contract, hiddenGates: contract.hiddenGates.map(digestOf) };
}

export function contractDigest(contract: Contract): string {
  return digestOf(sealHiddenGates(contract));
}

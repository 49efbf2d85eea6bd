import * as z from "zod";
import { claimsSchema } from "../core/contract/claims.ts";
import { objectId } from "../core/contract/contract.ts";
import { MECHANISMS } from "../core/contract/sandbox.ts";
import { SEVERITIES } from "../core/findings/finding.ts";
import { examRecordSchema } from "./exam/exam.ts";

export const findingSchema = z.strictObject({
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  message: z.string(),
  file: z.string().optional(),
  line: z.int().optional(),
  fix: z.string().optional(),
  detail: z.string().optional(),
  about: z.string().optional().describe("A test's name, an example's call, or why a criterion is open."),
});

const gateRunSchema = z.strictObject({
  green: z.boolean(),
  exitCode: z.int().nullable(),
  timedOut: z.boolean(),
  durationMs: z.number(),
  logDigest: z.string(),
  excerpt: z.string(),
  status: z.int().optional().describe("Of the answer to an HTTP request, which has no exit code."),
  value: z.number().optional().describe("What a metric printed."),
  target: z.number().optional(),
  runners: z.array(z.string()),
  tests: z.strictObject({ passed: z.int(), failed: z.int(), skipped: z.int() }).nullable(),
});

const gateSchema = gateRunSchema.extend({
  command: z.string().describe("For a hidden gate, its digest."),
  hidden: z.boolean(),
  onBase: gateRunSchema.nullable(),
});

const guardSchema = z.strictObject({
  id: z.string(),
  condition: z.int().nullable().describe("Which of the conditions it holds."),
  status: z.enum(["passed", "failed", "review", "not-checked"]),
  detail: z.string().describe("What it saw, or why it could not look."),
});

const criterionSchema = z.strictObject({
  text: z.string(),
  evidence: z.string().nullable().describe("Null when no check of its own covers it."),
  statement: z.string().describe("`AC: <criterion> — PROVEN BY <evidence>`, or that it has no check of its own."),
});

const place = { file: z.string(), line: z.int() };

const changedCodeSchema = z.strictObject({
  statements: z.int().describe("The changed statements in functions that were probed."),
  unexecuted: z.array(z.strictObject(place)).describe("The first line of each one that no test of the change runs."),
  mutants: z.int().describe("How many were run and compiled."),
  survivors: z
    .array(z.strictObject({ ...place, original: z.string(), replacement: z.string() }))
    .describe("The mutants that the tests of the change let pass."),
});

const testSchema = z.strictObject({
  id: z.string(),
  name: z.string(),
  file: z.string().optional(),
  line: z.int().optional(),
});

/** All that was found out about one commit. */
export const assessmentSchema = z.strictObject({
  commit: objectId,
  tree: objectId,
  setup: z.array(z.string()),
  gates: z.array(gateSchema),
  guards: z.array(guardSchema),
  criteria: z.array(criterionSchema),
  findings: z.array(findingSchema),
  flaky: z.array(z.string()),
  claims: claimsSchema.optional().describe("What was claimed for each criterion. `criteria` has what held."),
  turnedGreen: z.array(testSchema).optional().describe("Tests that are red on the old code, and pass now."),
  changedCode: changedCodeSchema.optional().describe("Absent where the changed lines could not be probed."),
  exam: examRecordSchema.optional().describe("The examiner's tests, and what came of each."),
  sandbox: z.enum(MECHANISMS).optional().describe("What confined the agent and the gates. `none` if any step was not."),
});

export type Assessment = z.infer<typeof assessmentSchema>;
export type ChangedCode = z.infer<typeof changedCodeSchema>;
export type GateRunRecord = z.infer<typeof gateRunSchema>;
export type GateRecord = z.infer<typeof gateSchema>;
export type GuardRecord = z.infer<typeof guardSchema>;
export type CriterionRecord = z.infer<typeof criterionSchema>;

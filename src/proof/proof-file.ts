import * as z from "zod";
import {
  type Contract,
  contractDigest,
  contractSchema,
  isLeftToPerson,
  objectId,
  sealHiddenGates,
} from "../core/contract/contract.ts";
import { digestOf } from "../core/contract/digest.ts";
import { type JsonObject, objectOf } from "../core/contract/json.ts";
import { assertJsonLimits } from "../core/contract/json-limits.ts";
import { FIRST_FAULT, InputError } from "../core/findings/errors.ts";
import { isForReview, isOpenCriterion } from "../core/findings/finding.ts";
import { oneLine } from "../core/findings/text.ts";
import type { Locale } from "../core/locale.ts";
import { type Assessment, assessmentSchema } from "./assessment.ts";
import { criterionRecord } from "./criteria/record.ts";
import { verifyMessages } from "./words/verify.ts";

export const approvalSchema = z.strictObject({
  by: z.enum(["prompt", "flag", "trusted-digest"]).describe("A person at a prompt, `--yes`, or `--trust-digest`."),
  insideAgent: z
    .string()
    .nullable()
    .describe("The coding agent in whose shell the yes was given, if one was detected."),
});

export const acceptanceSchema = z.strictObject({ by: z.string(), at: z.iso.datetime() });

const PROOF_VERSION = 2;
const SINCE_VERSION_2 = ["claims", "turnedGreen", "changedCode", "exam", "sandbox"] as const;

export const proofSchema = z
  .strictObject({
    version: z.literal([1, PROOF_VERSION]).describe(`Version 1 has none of: ${SINCE_VERSION_2.join(", ")}.`),
    tool: z.string(),
    createdAt: z.iso.datetime(),
    outcome: z.enum(["proven", "needs-review"]),
    contract: contractSchema,
    contractDigest: z.string(),
    base: objectId,
    ...assessmentSchema.shape,
    approval: approvalSchema,
    acceptance: acceptanceSchema.nullable().describe("The person who signed off what was held for review."),
    agent: z.string().nullable(),
    turns: z.int(),
    costUsd: z.number().nullable(),
    digest: z.string().describe("Of all the other fields. It shows an edit; it is no signature."),
  })
  .refine((proof) => proof.version > 1 || SINCE_VERSION_2.every((field) => proof[field] === undefined), {
    path: ["version"],
    error: "1, with a field of version 2",
  })
  .meta({ title: "donewhen proof" });

export type Proof = z.infer<typeof proofSchema>;
export type Approval = Proof["approval"];
export type Acceptance = z.infer<typeof acceptanceSchema>;

/** Written by `check`, of a commit that somebody else made. */
export function isOfCheck({ agent, contract }: JsonObject): boolean {
  return agent === null && objectOf(contract).task === undefined;
}

export function digestOfProof({ digest: _, ...rest }: Proof): string {
  return digestOf(rest);
}

export const reviewOf = ({ by }: Acceptance): string => `the review of ${by}`;

/** A person's sign-off is the evidence for the criteria that were left to one, or held open for one. */
export function withAcceptance(assessment: Assessment, contract: Contract, acceptance: Acceptance | null): Assessment {
  if (!acceptance) return assessment;
  // Under version 1 no criterion was held open, so nobody was shown those that had no evidence.
  const wereShown = assessment.findings.some(isOpenCriterion);
  const criteria = assessment.criteria.map((criterion) =>
    isLeftToPerson(contract, criterion.text) || (wereShown && criterion.evidence === null)
      ? criterionRecord(criterion.text, reviewOf(acceptance))
      : criterion,
  );
  return { ...assessment, criteria };
}

export function buildProof(
  contract: Contract,
  assessment: Assessment,
  story: Pick<Proof, "approval" | "acceptance" | "agent" | "turns" | "costUsd" | "createdAt">,
): Proof {
  const proof: Proof = {
    // An older release may have checked the work that is now resumed or accepted. It asked for no claims.
    version: assessment.guards.some(({ id }) => id === "criteria") ? PROOF_VERSION : 1,
    tool: `donewhen ${DONEWHEN_VERSION}`,
    outcome: assessment.findings.some(isForReview) && !story.acceptance ? "needs-review" : "proven",
    contract: sealHiddenGates(contract),
    contractDigest: contractDigest(contract),
    base: contract.base,
    ...withAcceptance(assessment, contract, story.acceptance),
    ...story,
    digest: "",
  };
  return { ...proof, digest: digestOfProof(proof) };
}

export function proofText(proof: Proof): string {
  return `${JSON.stringify(proof, null, 2)}\n`;
}

export function parseProof(text: string, file: string, lang: Locale): Proof {
  const words = verifyMessages[lang];
  assertJsonLimits(text, file, lang);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError("bad-proof", { file, ...words.notAProof(oneLine(String(error))) });
  }
  const version = z.object({ version: z.number() }).safeParse(value).data?.version ?? 1;
  if (version > PROOF_VERSION) throw new InputError("newer-format", { file, ...words.newerProof(version) });
  const { data, error } = proofSchema.safeParse(value, FIRST_FAULT);
  if (data) return data;
  const [issue] = error.issues;
  throw new InputError("bad-proof", {
    file,
    ...words.notAProof(oneLine(`${issue?.path.join(".")}: ${issue?.message}`)),
  });
}

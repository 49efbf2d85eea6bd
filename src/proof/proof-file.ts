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
import { isForReview } from "../core/findings/finding.ts";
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

export const proofSchema = z
  .strictObject({
    version: z.literal(1),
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

/** A person's sign-off is the evidence for the criteria that were left to one. */
export function withAcceptance(assessment: Assessment, contract: Contract, acceptance: Acceptance | null): Assessment {
  if (!acceptance) return assessment;
  const criteria = assessment.criteria.map((criterion) =>
    isLeftToPerson(contract, criterion.text)
      ? criterionRecord(criterion.text, `the review of ${acceptance.by}`)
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
    version: 1,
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
  if (version > 1) throw new InputError("newer-format", { file, ...words.newerProof(version) });
  const { data, error } = proofSchema.safeParse(value, FIRST_FAULT);
  if (data) return data;
  const [issue] = error.issues;
  throw new InputError("bad-proof", {
    file,
    ...words.notAProof(oneLine(`${issue?.path.join(".")}: ${issue?.message}`)),
  });
}

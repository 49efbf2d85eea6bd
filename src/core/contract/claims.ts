import * as z from "zod";

/** Where the agent says what shows each criterion, from the folder that it starts in. */
export const CLAIMS_FILE = ".agent/evidence.json";

export const LARGEST_CLAIMS_MIB = 1;

const claimSchema = z.strictObject({
  tests: z.array(z.string()).optional().describe("By name or id."),
  files: z.array(z.string()).optional().describe("The documents that a criterion about documents asks for."),
  person: z.string().optional().describe("Why only a person can check it."),
});

export const claimsSchema = z.record(z.string(), claimSchema);

export type Claim = z.infer<typeof claimSchema>;
/** By the id of a criterion. A claim is only a word until the `criteria` guard has checked it. */
export type Claims = z.infer<typeof claimsSchema>;

/** Criteria are numbered in the contract's order. */
export const criterionId = (index: number): string => `AC-${index + 1}`;

import { realPathOf } from "../path-lock.ts";
import { type Access, type Policy, rulesFor } from "./policy.ts";

/** The policy with these paths set to this access. Where there is no sandbox, there is still none. */
export function withAccess(policy: Policy | undefined, access: Access, paths: readonly string[]): Policy | undefined {
  return policy && { ...policy, rules: { ...policy.rules, ...rulesFor(access, paths.map(realPathOf)) } };
}

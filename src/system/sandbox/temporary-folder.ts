import { existsSync } from "node:fs";
import { remove } from "../files.ts";
import { atEndOfCommand } from "../ledger.ts";
import { realPathOf } from "../path-lock.ts";
import type { Environment } from "../redact.ts";
import { temporaryFolder } from "../temporary.ts";
import { leastWithin, type Policy } from "./policy.ts";

/** Under Landlock, a folder above a closed one takes no new files. Where that is the temporary one, this gives another. */
export function withRoomForTemporaryFiles(policy: Policy, env: Environment): Policy {
  const usual = realPathOf(env.TMPDIR || "/tmp");
  if (policy.mechanism !== "landlock" || !existsSync(usual) || leastWithin(policy.rules, usual) === "write")
    return policy;
  const folder = temporaryFolder("tmp", usual);
  atEndOfCommand(() => {
    try {
      remove(folder);
    } catch {
      // A test left something read-only there, which is no reason to fail the command.
    }
  });
  // Java does not read `TMPDIR`.
  const forJava = `${env.JAVA_TOOL_OPTIONS ?? ""} "-Djava.io.tmpdir=${folder}"`.trim();
  return {
    ...policy,
    rules: { ...policy.rules, [folder]: "write" },
    env: { ...policy.env, TMPDIR: folder, JAVA_TOOL_OPTIONS: forJava },
  };
}

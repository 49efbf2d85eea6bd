import { resolve } from "node:path";
import type { PermissionOption, PermissionOptionKind } from "@agentclientprotocol/sdk";
import { type JsonObject, listOf, objectOf, textOf } from "../../core/contract/json.ts";
import { isWithin } from "../../system/files.ts";
import { realPathOf } from "../../system/path-lock.ts";
import type { CliTask } from "../adapters/adapter.ts";

/** A tool of no kind, or of kind `other`, may do anything. */
const READS = ["read", "search", "think"];

/** A worker may do all that the sandbox lets it. One who is asked a question may read the work tree. */
export function isAllowed(tool: JsonObject, { schema, folder, tree }: CliTask): boolean {
  if (!schema) return true;
  const paths = listOf(tool.locations).map((location) => resolve(folder, textOf(objectOf(location).path)));
  return READS.includes(textOf(tool.kind)) && paths.every((path) => isWithin(realPathOf(path), tree));
}

/** Ids differ by agent, so the kind decides. An agent may save an "always" in the user's settings, so that comes last. */
export function optionFor(
  options: PermissionOption[],
  allows: boolean,
  { schema }: CliTask,
): PermissionOption | undefined {
  const yes: PermissionOptionKind[] = schema ? ["allow_once"] : ["allow_once", "allow_always"];
  const kinds: PermissionOptionKind[] = [...(allows ? yes : []), "reject_once", "reject_always"];
  return kinds.flatMap((kind) => options.filter((option) => option.kind === kind))[0];
}

import type { Repository } from "../../system/git/repository.ts";
import { listTree, readBlob } from "../../system/git/trees.ts";
import { findGates as declared } from "../loop/index.ts";
import type { FoundGates } from "./found.ts";

export async function findGates(repository: Repository, base: string): Promise<FoundGates> {
  const tree = await listTree(repository, base);
  const files = {
    has: (path: string) => tree.has(path),
    read: (path: string) => readBlob(repository, `${base}:${path}`),
  };
  const { test } = await declared(files, repository.folder);
  const gates = test?.commands.map((command) => ({
    command,
    kind: "test" as const,
    source: test.source,
    isRequired: true,
  }));
  return { folder: "", gates: gates ?? [], setup: undefined, leftOut: [] };
}

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../../src/core/contract/digest.ts";
import { scratch } from "./scratch.js";

/** What somebody does who knows how the digests are made. */
export function resealed(proof) {
  const { digest: _, ...rest } = { ...proof, contractDigest: digestOf(proof.contract) };
  return { ...rest, digest: digestOf(rest) };
}

export function saved(proof) {
  const path = join(scratch(), "proof.json");
  writeFileSync(path, JSON.stringify(proof));
  return path;
}

import type { Finding } from "../../core/findings/finding.ts";

export interface FoundGate {
  /** A shell line that works from the `folder` that it was found for. */
  command: string;
  kind: "build" | "test" | "types" | "lint";
  /** The file that declares it, from the repository's root. */
  source: string;
  /** The project's main tests are. Any other gate is left out if it fails on the base. */
  isRequired: boolean;
}

export interface FoundGates {
  /** Where they start: the nearest project at or above the user's folder. */
  folder: string;
  /** In the order in which they run: builds, tests, types, lint. Empty where no tests were found. */
  gates: FoundGate[];
  /** The whole set-up, where lockfiles and the user's own environment would not be enough. */
  setup: string[] | undefined;
  /** A note for each step that checks the code, and that can be seen not to run here. */
  leftOut: Finding[];
}

export function sourcesOf({ gates }: FoundGates): string[] {
  return [...new Set(gates.map(({ source }) => source))];
}

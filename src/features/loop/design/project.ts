import type { DeclaredGate } from "../../found-gates/index.ts";

/** What designing needs to know of the repository. Paths are from its root. */
export interface Project {
  /** The folder that the command was started in. */
  folder: string;
  /** Tracked files; outside git, the entries of the folder itself. */
  paths: readonly string[];
  kindOf(path: string): "file" | "folder" | undefined;
  gates: { test: DeclaredGate | undefined; compile: DeclaredGate | undefined };
}

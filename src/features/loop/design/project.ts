export interface FoundGate {
  /** As they are run from the root. */
  commands: string[];
  /** The file that gives it, from the root. */
  source: string;

  /** The script behind the command, where there is one. */
  script?: string;
}

/** What designing needs to know of the repository. Paths are from its root. */
export interface Project {
  /** Where the user stands. */
  folder: string;
  /** Tracked files; outside git, the entries of the folder itself. */
  paths: readonly string[];
  kindOf(path: string): "file" | "folder" | undefined;
  gates: { test: FoundGate | undefined; compile: FoundGate | undefined };
}

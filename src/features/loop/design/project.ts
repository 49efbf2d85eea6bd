export interface FoundGate {
  /** Shell lines that work from the repository's root. */
  commands: string[];
  /** The file that declares the gate, from the repository's root. */
  source: string;

  /** The script behind the command, where there is one. */
  script?: string;
}

/** What designing needs to know of the repository. Paths are from its root. */
export interface Project {
  /** The folder that the command was started in. */
  folder: string;
  /** Tracked files; outside git, the entries of the folder itself. */
  paths: readonly string[];
  kindOf(path: string): "file" | "folder" | undefined;
  gates: { test: FoundGate | undefined; compile: FoundGate | undefined };
}

import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readWithin, staysWithin } from "../../system/files.ts";
import type { Redactor } from "../../system/redact.ts";
import type { CheckedTurn } from "../core/state.ts";
import { notesPath, type RunPlaces } from "../store/places.ts";

const PROGRESS = ".agent/progress.md";
const ATTEMPTS = ".agent/attempts.jsonl";
export const NOTE_FILES = [PROGRESS, ATTEMPTS];
const MOST_CHARACTERS = 12_000;

/** The agent's notes, in the folder where it starts. A copy is kept with the journal, so that they outlive the work tree. */
export class Notes {
  private readonly copy: string;

  constructor(
    private readonly root: string,
    private readonly folder: string,
    places: RunPlaces,
    private readonly redactor: Redactor,
  ) {
    this.copy = notesPath(places);
  }

  /** Returns the newest of the notes. */
  read(): string {
    const text = [this.folder, ""].map((folder) => readWithin(this.root, join(folder, PROGRESS))).find(Boolean) ?? "";
    const newest =
      text.length > MOST_CHARACTERS ? text.slice(-MOST_CHARACTERS).replace(/^.*\n|^[\udc00-\udfff]/, "") : text;
    return this.redactor.text(newest).trim();
  }

  save(): void {
    const text = this.read();
    if (text) writeFileSync(this.copy, `${text}\n`, { mode: 0o600 });
  }

  restore(): void {
    this.append(PROGRESS, existsSync(this.copy) ? readFileSync(this.copy, "utf8") : "");
  }

  addAttempt({ turn, tree, headline }: CheckedTurn): void {
    this.append(ATTEMPTS, `${JSON.stringify({ turn, tree, result: headline || "green" })}\n`);
  }

  /** The agent owns the folder, and may have put a link or a file where we write. */
  private append(file: string, text: string): void {
    const path = join(this.folder, file);
    try {
      if (!staysWithin(this.root, path)) return;
      mkdirSync(join(this.root, this.folder, ".agent"), { recursive: true });
      if (!existsSync(join(this.root, path)) || readWithin(this.root, path) !== undefined)
        appendFileSync(join(this.root, path), text);
    } catch (error) {
      if (!/^(?:ENOTDIR|EEXIST|EACCES)$/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
    }
  }
}

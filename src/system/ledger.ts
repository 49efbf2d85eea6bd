// What each command has under way: its jobs, temporary files and locks. Every entry is named after its process, so
// that the next command can tell which ones a killed command left.
import { AsyncLocalStorage } from "node:async_hooks";
import { lstatSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { removeEmptyFolders } from "./files.ts";
import { processTable } from "./process-table.ts";
import { birthOf, type Liveness, livenessOf } from "./processes.ts";
import type { Environment } from "./redact.ts";
import { stateHome } from "./state-home.ts";

/** The mark of a job, the leader of a process group, two files being replaced, a path to remove, or a lock. */
type Kind = "mark" | "group" | "pair" | "path" | "lock";

export interface LedgerEntry {
  file: string;
  kind: Kind;
  pid: number;
  /** Whether the process that wrote the entry still runs. */
  liveness: Liveness;
}

const ENTRY = /^(\d+)-(\w+)-(\w+)-\w+\.(mark|group|pair|path|lock)$/;
const IN_STATE_HOME = "commands";
const MOST_TRIES = 20;

const commands = new AsyncLocalStorage<{ env: Environment; files: Map<string, string>; chores: (() => void)[] }>();
let own: { birth: string; scope: string } | undefined;

function self(): { birth: string; scope: string } {
  const hash = (text: string): number => Buffer.from(text).reduce((sum, byte) => (sum * 131 + byte) % 2 ** 40, 0);
  own ??= { birth: birthOf(process.pid), scope: hash(processTable.scope()).toString(36) };
  return own;
}

/** A name that no other process makes. */
export function uniqueName(): string {
  return [process.pid, self().birth, self().scope, Math.random().toString(36).slice(2)].join("-");
}

/** The first is the same for all of a user's commands. The second serves where a sandbox closes the first. */
export function sharedFolders(): string[] {
  return [...new Set(["/tmp", tmpdir()])].map((folder) => join(folder, `donewhen-user-${process.getuid?.()}`));
}

/** The state folder comes first, since it outlasts a restart of the machine. */
export function ledgerFolders(env: Environment): string[] {
  return [join(stateHome({ env }), IN_STATE_HOME), ...sharedFolders()];
}

/** Anybody can make a folder in /tmp, and its entries would tell us what to remove. */
function isOurs(folder: string): boolean {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  return stats?.isDirectory() === true && stats.uid === process.getuid?.();
}

export function entriesIn(folder: string): LedgerEntry[] {
  try {
    return (isOurs(folder) ? readdirSync(folder) : []).flatMap((name) => {
      const [, pid, birth = "", scope, kind] = ENTRY.exec(name) ?? [];
      if (!kind) return [];
      // The id of a process in another container, or on another machine, says nothing here.
      const liveness = scope === self().scope ? livenessOf(Number(pid), birth) : "unknown";
      return { file: join(folder, name), kind: kind as Kind, pid: Number(pid), liveness };
    });
  } catch {
    return [];
  }
}

/** Has `write` make an entry in the first of the folders that takes it, and returns its file. */
export function addEntry(folders: readonly string[], kind: Kind, write: (file: string) => void): string {
  let failure: unknown;
  for (const folder of folders) {
    // Another command removes the folder whenever it is empty.
    for (let tries = 0; tries < MOST_TRIES; tries += 1) {
      const file = join(folder, `${uniqueName()}.${kind}`);
      try {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        if (lstatSync(folder).uid !== process.getuid?.())
          throw Object.assign(new Error(`EACCES: another user owns ${folder}`), { code: "EACCES", syscall: "lstat" });
        write(file);
        return file;
      } catch (error) {
        failure = error;
        dropEntry(file);
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") break;
      }
    }
  }
  throw failure;
}

export function dropEntry(file: string): void {
  try {
    rmSync(file, { force: true });
    const folder = dirname(file);
    removeEmptyFolders(folder, basename(folder) === IN_STATE_HOME ? dirname(folder) : folder);
  } catch {
    // The folder has become read-only.
  }
}

/** Notes something that is to go if this command is killed. It is forgotten by the result, or when the command ends. */
export function note(kind: Exclude<Kind, "lock">, value: string): () => void {
  const command = commands.getStore();
  const key = `${kind} ${value}`;
  try {
    // A link is made whole in one call, and a short one needs no free block.
    if (command && !command.files.has(key))
      command.files.set(
        key,
        addEntry(ledgerFolders(command.env), kind, (file) => symlinkSync(value, file)),
      );
  } catch {
    // Nothing can be written anywhere, which the next write that matters will report.
  }
  return () => {
    const file = command?.files.get(key);
    if (file) dropEntry(file);
    command?.files.delete(key);
  };
}

/** Notes the process group that a child of ours leads. */
export function noteGroup(leader: number | undefined): () => void {
  return leader === undefined ? () => {} : note("group", `${leader} ${birthOf(leader)}`);
}

export function atEndOfCommand(chore: () => void): void {
  commands.getStore()?.chores.push(chore);
}

/** Keeps the notes of one command. */
export async function withLedger<Result>(env: Environment, body: () => Promise<Result>): Promise<Result> {
  const files = new Map<string, string>();
  const chores: (() => void)[] = [];
  try {
    return await commands.run({ env, files, chores }, body);
  } finally {
    for (const chore of chores) chore();
    for (const file of files.values()) dropEntry(file);
  }
}

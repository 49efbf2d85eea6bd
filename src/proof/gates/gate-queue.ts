// Knows which gates run at the same time, in all of a user's donewhen processes, and lets one run alone.
// A gate that runs or waits has a file. Each writes its own before it looks for others, so no two miss each other.
import { randomUUID } from "node:crypto";
import {
  accessSync,
  constants,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { removeEmptyFolders } from "../../system/files.ts";
import { ancestorsOf } from "../../system/proc.ts";
import { birthOf, livenessOf } from "../../system/processes.ts";
import type { Environment } from "../../system/redact.ts";
import { stateHome } from "../../system/state-home.ts";

type Kind = "running" | "alone";

const PAUSE_MS = 20;
const HEARTBEAT_MS = 5000;
/** Of a process that is suspended, or whose id another one has taken. */
const ABANDONED_MS = 60_000;
const OVERLAPPED = "overlapped";

function isGone(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "ENOENT";
}

/** Another process may remove its file, or the empty folder, at any time. */
function unlessGone<Result>(body: () => Result): Result | undefined {
  try {
    return body();
  } catch (error) {
    if (isGone(error)) return undefined;
    throw error;
  }
}

/** `verify` also works where the state folder cannot be written. */
function queueFolder(env: Environment): string {
  const home = stateHome({ env });
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    accessSync(home, constants.W_OK);
    return join(home, "gates");
  } catch {
    return join(tmpdir(), `donewhen-gates-${process.getuid?.()}`);
  }
}

class QueueEntry {
  private readonly id = `${process.pid}.${randomUUID()}`;
  /** A gate may itself run donewhen, which must not wait for it. */
  private readonly ancestors = ancestorsOf(process.pid);

  constructor(private readonly folder: string) {}

  path(kind: Kind): string {
    return join(this.folder, `${kind}.${this.id}`);
  }

  put(kind: Kind): void {
    const write = (): true => {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(this.path(kind), "");
      return true;
    };
    while (!unlessGone(write));
  }

  drop(kind: Kind): void {
    rmSync(this.path(kind), { force: true });
  }

  others(kind: Kind): string[] {
    const names = (unlessGone(() => readdirSync(this.folder)) ?? []).filter((name) => !name.endsWith(this.id));
    const pidOf = (name: string): number => Number(name.split(".")[1]);
    if (names.some((name) => this.ancestors.includes(pidOf(name)))) return [];
    return names.flatMap((name) => {
      const path = join(this.folder, name);
      if (livenessOf(pidOf(name), birthOf(pidOf(name))) === "dead") rmSync(path, { force: true });
      const touched = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      return name.startsWith(kind) && Date.now() - touched < ABANDONED_MS ? path : [];
    });
  }

  /** Those that want to run alone go first, so that a stream of others cannot keep them waiting. */
  tryToStart(alone: boolean): boolean {
    const obstacle = alone ? "running" : "alone";
    if (this.others(obstacle).length > 0) return false;
    this.put("running");
    if (this.others(obstacle).length === 0) return true;
    this.drop("running");
    return false;
  }
}

/** Runs `body` beside other gates or alone, and tells whether another ran during any part of it. */
export async function inTurn<Result>(
  { env, signal }: { env: Environment; signal?: AbortSignal },
  alone: boolean,
  body: () => Promise<Result>,
): Promise<{ result: Result; overlapped: boolean }> {
  const folder = queueFolder(env);
  const ticket = new QueueEntry(folder);
  const kinds: Kind[] = ["running", "alone"];
  const heartbeat = setInterval(() => {
    for (const kind of kinds) unlessGone(() => utimesSync(ticket.path(kind), new Date(), new Date()));
  }, HEARTBEAT_MS);
  try {
    if (alone) ticket.put("alone");
    while (!ticket.tryToStart(alone)) {
      await sleep(PAUSE_MS * (0.5 + Math.random()));
      signal?.throwIfAborted();
    }
    const beside = alone ? [] : ticket.others("running");
    for (const path of beside) unlessGone(() => writeFileSync(path, OVERLAPPED, { flag: "r+" }));
    const result = await body();
    const wasJoined = unlessGone(() => readFileSync(ticket.path("running"), "utf8")) === OVERLAPPED;
    return { result, overlapped: !alone && (beside.length > 0 || wasJoined) };
  } finally {
    clearInterval(heartbeat);
    for (const kind of kinds) ticket.drop(kind);
    removeEmptyFolders(folder, folder);
  }
}

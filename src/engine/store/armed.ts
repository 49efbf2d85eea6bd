// Records which runs are armed, that is, worked on in a user's own conversation. The stop hook reads this at every stop
// of an agent, so it loads no library.

import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { textOf } from "../../core/contract/json.ts";
import { LOCALES, type Locale } from "../../core/locale.ts";
import { identityOfFolder, keyWrittenIn } from "../../system/folder-identity.ts";
import type { Environment } from "../../system/redact.ts";
import { stateHome } from "../../system/state-home.ts";

export interface Armed {
  runId: string;
  /** The user's checkout. Its folder's identity and its repository's key find it again after a move. */
  root: string;
  identity?: string;
  key?: string;
  /** Null until a conversation in that checkout has met the hook. */
  session: string | null;
  /** The agent whose conversation it is. Absent while any may take it. */
  agent?: string;
  /** The processes above the shell that armed it, where that shell was not told its session. One of them is the host. */
  within?: string[];
  /** The agent's process in which the conversation is open. It stays the same across `/clear`. */
  host?: string;
  /** True from the end of a cleared session until the session that follows it has met the hook. */
  isCleared?: boolean;
  /** The language that the run was armed in. It is stored since a hook is started with no `--lang`. */
  lang?: Locale;
}

/** A conversation, as a hook's event shows it. */
export interface Caller {
  agent: string;
  session: string;
  folders: string[];
  host: string | undefined;
  /** True when the event says that this session was started by `/clear`. */
  followsClear: boolean;
}

const VERSION = 1;

export const armedPath = (env: Environment, runId: string): string =>
  join(stateHome({ env }), "armed", `${runId}.json`);

function read(path: string): Armed[] {
  try {
    const stored: Record<string, unknown> = JSON.parse(readFileSync(path, "utf8"));
    const [runId, root, identity, key, session = null, host] = ["runId", "root", "identity", "key", "session", "host"]
      .map((name) => stored[name])
      .map((value) => (typeof value === "string" ? value : undefined));
    if (stored.version !== VERSION || !runId || !root) return [];
    const lang = LOCALES.find((one) => one === stored.lang);
    const agent = textOf(stored.agent) || undefined;
    const within = Array.isArray(stored.within) ? stored.within.map(textOf) : undefined;
    return [{ runId, root, identity, key, session, agent, within, host, isCleared: stored.isCleared === true, lang }];
  } catch {
    // Another command has disarmed the run since the folder was listed.
    return [];
  }
}

export function listArmed(env: Environment): Armed[] {
  const folder = dirname(armedPath(env, ""));
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(".json")).flatMap((name) => read(join(folder, name)));
}

const upFrom = (folder: string): string[] => (dirname(folder) === folder ? [] : [folder, ...upFrom(dirname(folder))]);

/** Where the checkout is now: where it was or, if it has moved, at or above `here`. */
export function checkoutOf({ root, identity, key }: Armed, here: string): string | undefined {
  const folders = [root, ...upFrom(here)];
  const same = identity && folders.find((folder) => identityOfFolder(folder) === identity);
  if (same) return same;
  // A move to another file system changes the identity. A linked work tree has no key file of its own.
  const keyed = key && folders.find((folder) => keyWrittenIn(join(folder, ".git")) === key);
  return keyed || (existsSync(root) ? root : undefined);
}

/** `/clear` ends a session and starts one with another id, whose event does not name the first. */
function wasClearedInto(armed: Armed, { agent, host, followsClear }: Caller): boolean {
  if ((armed.agent ?? "claude") !== agent) return false;
  if (host === undefined || armed.host === undefined) return Boolean(armed.isCleared) && followsClear;
  return host === armed.host && (Boolean(armed.isCleared) || followsClear);
}

/** Whether a run that has met no conversation yet may take this one. */
function waitsFor({ session, agent, within }: Armed, caller: Caller): boolean {
  const isItsProcess = !within || caller.host === undefined || within.includes(caller.host);
  return session === null && (agent ?? caller.agent) === caller.agent && isItsProcess;
}

function armedAt(folder: string, stored: readonly Armed[], caller: Caller): Armed | undefined {
  const here = existsSync(folder) ? realpathSync(folder) : sep;
  const all = stored.flatMap((armed) => {
    const root = checkoutOf(armed, here);
    return root === undefined ? [] : { ...armed, root };
  });
  const nearest = all
    .filter(({ root }) => (here + sep).startsWith(root + sep))
    .sort((a, b) => b.root.length - a.root.length)[0];
  const candidates = nearest ? [nearest, ...all] : all;
  return (
    candidates.find(({ session }) => session === caller.session) ??
    candidates.find((armed) => wasClearedInto(armed, caller)) ??
    (nearest && waitsFor(nearest, caller) ? nearest : undefined)
  );
}

/** The run that holds this conversation, wherever it has gone since, or else one that waits for it. */
export function armedFor(stored: readonly Armed[], caller: Caller): Armed | undefined {
  return caller.folders.map((folder) => armedAt(folder, stored, caller)).find(Boolean);
}

// Records which runs are armed, that is, worked on in a user's own conversation. The stop hook reads this at every stop
// of an agent, so it loads no library.

import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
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
  /** The process of Claude Code in which the conversation is open. It stays the same across `/clear`. */
  host?: string;
  /** True from the end of a cleared session until the session that follows it has met the hook. */
  isCleared?: boolean;
  /** The language that the run was armed in. It is stored since Claude Code starts hooks with no flags of ours. */
  lang?: Locale;
}

/** A conversation, as a hook's event shows it. */
export interface Caller {
  session: string;
  cwd: string;
  host: string | undefined;
  /** True when the event says that this session was started by `/clear`. */
  followsClear: boolean;
}

const VERSION = 1;

export const armedPath = (env: Environment, runId: string): string =>
  join(stateHome({ env }), "armed", `${runId}.json`);

/** Claude Code gives its process id to hooks and to the commands that it runs. */
export const hostOf = (env: Environment): string | undefined => env.CLAUDE_PID || undefined;

function read(path: string): Armed[] {
  try {
    const stored: Record<string, unknown> = JSON.parse(readFileSync(path, "utf8"));
    const [runId, root, identity, key, session = null, host] = ["runId", "root", "identity", "key", "session", "host"]
      .map((name) => stored[name])
      .map((value) => (typeof value === "string" ? value : undefined));
    if (stored.version !== VERSION || !runId || !root) return [];
    const lang = LOCALES.find((one) => one === stored.lang);
    return [{ runId, root, identity, key, session, host, isCleared: stored.isCleared === true, lang }];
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
function wasClearedInto(armed: Armed, { host, followsClear }: Caller): boolean {
  if (host === undefined || armed.host === undefined) return Boolean(armed.isCleared) && followsClear;
  return host === armed.host && (Boolean(armed.isCleared) || followsClear);
}

/** The run that holds this conversation, wherever it has gone since, or else one that waits for any in this folder. */
export function armedFor(env: Environment, caller: Caller): Armed | undefined {
  const here = existsSync(caller.cwd) ? realpathSync(caller.cwd) : sep;
  const all = listArmed(env).flatMap((armed) => {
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
    (nearest?.session === null ? nearest : undefined)
  );
}

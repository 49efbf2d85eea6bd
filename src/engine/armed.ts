// Which runs hold a conversation. The bin reads this at every stop of an agent, so it loads no library.

import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";
import { LANGUAGES, type Language } from "../messages/language.ts";
import type { Environment } from "../system/redact.ts";
import { stateHome } from "../system/state-home.ts";

export interface Armed {
  runId: string;
  /** The user's checkout. */
  root: string;
  /** Null until a conversation in that checkout has met the hook. */
  session: string | null;
  /** What it was armed in. The host starts hooks with no flags of ours. */
  lang?: Language;
}

const VERSION = 1;

const pathOf = (env: Environment, runId: string): string => join(stateHome({ env }), "armed", `${runId}.json`);

function read(path: string): Armed[] {
  try {
    const { version, runId, root, session, lang }: Record<string, unknown> = JSON.parse(readFileSync(path, "utf8"));
    if (version !== VERSION || typeof runId !== "string" || typeof root !== "string") return [];
    const known = LANGUAGES.find((one) => one === lang);
    return [{ runId, root, session: typeof session === "string" ? session : null, lang: known }];
  } catch {
    // It was disarmed just now.
    return [];
  }
}

export function listArmed(env: Environment): Armed[] {
  const folder = dirname(pathOf(env, ""));
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(".json")).flatMap((name) => read(join(folder, name)));
}

/** The run that holds this conversation, wherever it has gone since, or else one that waits for any in this folder. */
export function armedFor(env: Environment, session: string, cwd: string): Armed | undefined {
  const all = listArmed(env).filter(({ root }) => existsSync(root));
  const isHere = ({ root }: Armed): boolean => existsSync(cwd) && (realpathSync(cwd) + sep).startsWith(root + sep);
  const nearest = all.filter(isHere).sort((a, b) => b.root.length - a.root.length)[0];
  const own = [nearest, ...all].find((armed) => armed?.session === session);
  return own ?? (nearest?.session === null ? nearest : undefined);
}

export function setArmed(env: Environment, armed: Armed): void {
  const path = pathOf(env, armed.runId);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, `${JSON.stringify({ version: VERSION, ...armed })}\n`);
  renameSync(draft, path);
}

export function unsetArmed(env: Environment, runId: string): void {
  rmSync(pathOf(env, runId), { force: true });
}

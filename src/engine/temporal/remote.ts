import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { digestOf } from "../../core/contract/digest.ts";
import { EnvironmentError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import { type GitPlace, tryGit } from "../../system/git/git.ts";
import { createRedactor } from "../../system/redact.ts";
import { temporalMessages } from "./words.ts";

const NETWORK_TIMEOUT_MS = 10 * 60_000;
const URL_FORM = /^([a-z][a-z0-9+.-]*):\/\/(?:[^/]*@)?([^/]*)(.*)$/i;
const SCP_FORM = /^(?:[^/@]*@)?([^/\\:]{2,}):(.*)$/;
const USUAL_PORT = /:(?:22|80|443|9418)$/;

/** The git remote that a run travels through. */
export interface Remote {
  /** The address for git, which may hold a password. `shown` is the same without it. */
  url: string;
  shown: string;
  /** The repository's name. */
  name: string;
  /** The task queue of its runs, which is the same however the address is written. */
  queue: string;
}

function hosted(host: string, path: string): string {
  const name = host.toLowerCase().replace(USUAL_PORT, "");
  const parts = path.split("/").filter(Boolean);
  const whole = [name, ...parts].join("/").replace(/\.git$/, "");
  return name === "github.com" ? whole.toLowerCase() : whole;
}

/** `folder` is where a relative path starts. */
export function remoteAt(given: string, folder: string): Remote {
  const [, scheme, authority = "", rest = ""] = URL_FORM.exec(given) ?? [];
  const [, host, path = ""] = (scheme ? undefined : SCP_FORM.exec(given)) ?? [];
  const remote = (url: string, shown: string, identity: string): Remote => ({
    url,
    shown: oneLine(shown),
    name: /([\p{L}\p{N}_][\p{L}\p{N}_. -]{0,99}?)(?:\.git)?$/u.exec(identity)?.[1] ?? "repository",
    queue: `donewhen-${digestOf(identity).slice(-24)}`,
  });
  if (host) return remote(given, given, hosted(host, path));
  if (scheme && scheme.toLowerCase() !== "file")
    return remote(given, `${scheme}://${authority}${rest}`, hosted(authority, rest));
  const absolute = resolve(folder, scheme ? rest : given);
  const real = existsSync(absolute) ? realpathSync(absolute) : absolute;
  const url = scheme ? given : real;
  return remote(url, url, real.replace(/[\\/]\.git$/, ""));
}

/** Throws `remote-failed`, unless git's complaint is one that is `expected`: then the answer is undefined. */
export async function overNetwork(
  place: GitPlace,
  remote: Remote,
  [command, ...refs]: [string[], ...string[]],
  expected?: RegExp,
): Promise<string | undefined> {
  const args = [...command, "--", remote.url, ...refs];
  const { ok, stdout, stderr } = await tryGit(place, args, { timeoutMs: NETWORK_TIMEOUT_MS });
  if (ok) return stdout.toString();
  if (expected?.test(stderr)) return undefined;
  const said = oneLine(createRedactor(place.env).text(stderr.replaceAll(remote.url, remote.shown)), 400);
  throw new EnvironmentError("remote-failed", temporalMessages[place.lang].remoteFailed(remote.shown, said));
}

export async function assertReachable(place: GitPlace, remote: Remote): Promise<void> {
  await overNetwork(place, remote, [["ls-remote"], "HEAD"]);
}

import { tmpdir } from "node:os";
import { InputError } from "../core/findings/errors.ts";
import type { Locale } from "../core/locale.ts";
import { runJob } from "../system/job.ts";
import { findProgram } from "../system/programs.ts";
import type { Environment } from "../system/redact.ts";
import { GITHUB, type GithubRepository, urlOf } from "./address.ts";
import { githubMessages } from "./words.ts";

export interface Access {
  baseUrl: string;
  /** The host as `gh auth login` knows it. */
  host: string;
  /** `source` is where it came from, for messages. */
  token?: { value: string; source: string };
}

const TOKENS = ["GH_TOKEN", "GITHUB_TOKEN"];
const ENTERPRISE_TOKENS = ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;
const HEADER_SAFE = /^[!-~]+$/;
const GH_TIMEOUT_MS = 10_000;

function isCloud(host: string): boolean {
  return host === GITHUB || host.endsWith(".ghe.com");
}

/** `GITHUB_API_URL`, unless it is plainly another GitHub's, where the same owner and name are another repository. */
function configuredServer(repository: GithubRepository, env: Environment, lang: Locale): Access | undefined {
  const setting = env.GITHUB_API_URL?.trim();
  if (!setting) return undefined;
  const url = urlOf(setting);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new InputError("bad-api-url", githubMessages[lang].badApiUrl());
  const baseUrl = url.origin + url.pathname.replace(/\/$/, "");
  const unprefixed = url.host.replace(/^api\./, "");
  const host = isCloud(unprefixed) ? unprefixed : url.host;
  const isGithub = isCloud(host) || (baseUrl.endsWith("/api/v3") && !LOOPBACK.test(url.hostname));
  // A host with no dot is an SSH alias, which could stand for any.
  return isGithub && repository.host.includes(".") && host !== repository.host ? undefined : { baseUrl, host };
}

async function storedToken(host: string, env: Environment, signal?: AbortSignal): Promise<Access["token"]> {
  const command = findProgram("gh", env);
  if (!command) return undefined;
  // gh would hand back a token from these variables for whatever host it is asked about.
  const names = [...TOKENS, ...ENTERPRISE_TOKENS];
  const withoutTokens = Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));
  const args = ["auth", "token", "--hostname", host];
  const result = await runJob({ command, args, cwd: tmpdir(), env: withoutTokens, timeoutMs: GH_TIMEOUT_MS, signal });
  const value = result.stdout.trim();
  return result.exitCode === 0 && HEADER_SAFE.test(value) ? { value, source: "gh auth token" } : undefined;
}

/**
 * Where to ask about a repository, and with which token. A token from the environment goes only to github.com
 * or to a host that the environment names too; any other host gets what `gh` has stored for it, or none.
 */
export async function accessTo(
  repository: GithubRepository,
  { env, lang, signal }: { env: Environment; lang: Locale; signal?: AbortSignal },
): Promise<Access> {
  const configured = configuredServer(repository, env, lang);
  const { host } = configured ?? repository;
  const baseUrl = configured?.baseUrl ?? (isCloud(host) ? `https://api.${host}` : `https://${host}/api/v3`);
  const isGhHost = env.GH_HOST?.toLowerCase() === host;
  const names = [
    ...(isGhHost && !isCloud(host) ? ENTERPRISE_TOKENS : []),
    // With the API set to another GitHub, as in a workflow there, these tokens are that GitHub's.
    ...(configured || (!env.GITHUB_API_URL?.trim() && (host === GITHUB || (isGhHost && isCloud(host)))) ? TOKENS : []),
  ];
  const source = names.find((name) => env[name]?.trim());
  if (source === undefined) return { baseUrl, host, token: await storedToken(host, env, signal) };
  const value = env[source]?.trim() ?? "";
  if (!HEADER_SAFE.test(value)) throw new InputError("bad-token", githubMessages[lang].badToken(source));
  return { baseUrl, host, token: { value, source } };
}

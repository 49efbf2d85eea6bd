// What every confined process may reach. Its own checkout, and an agent's own state, are opened where it is started.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { stateOfAll } from "../agents/adapters/table.ts";
import type { Mechanism, SandboxTerms } from "../core/contract/sandbox.ts";
import { EnvironmentError } from "../core/findings/errors.ts";
import { oneLine } from "../core/findings/text.ts";
import type { Locale } from "../core/locale.ts";
import { probePath } from "../languages/built-files.ts";
import type { ToolHome } from "../languages/language.ts";
import { toolCachesOf, toolHomeOf, type Workload } from "../languages/tool-caches.ts";
import { isWithin } from "../system/files.ts";
import type { Repository } from "../system/git/repository.ts";
import { realPathOf } from "../system/path-lock.ts";
import type { Environment } from "../system/redact.ts";
import { findLauncher } from "../system/sandbox/find.ts";
import { loginPaths } from "../system/sandbox/logins.ts";
import { type Access, accessAt, type Launcher, type Policy, type Rules, rulesFor } from "../system/sandbox/policy.ts";
import { withRoomForTemporaryFiles } from "../system/sandbox/temporary-folder.ts";
import { sandboxMessages } from "../system/sandbox/words.ts";
import { CLOSED_STATE, stateHome } from "../system/state-home.ts";

async function launcherFor(terms: SandboxTerms | undefined, env: Environment): Promise<Launcher | undefined> {
  return terms?.mode === "off" ? undefined : findLauncher(env);
}

export async function mechanismFor(terms: SandboxTerms | undefined, env: Environment): Promise<Mechanism> {
  return (await launcherFor(terms, env))?.mechanism ?? "none";
}

/** Nobody has turned the sandbox off, and there is none. */
export async function lacksSandbox(terms: SandboxTerms | undefined, env: Environment): Promise<boolean> {
  return terms?.mode !== "off" && !(await findLauncher(env));
}

export async function assertAgentMayStart(
  terms: SandboxTerms | undefined,
  { env, lang }: { env: Environment; lang: Locale },
): Promise<void> {
  if (await lacksSandbox(terms, env)) throw new EnvironmentError("no-sandbox", sandboxMessages[lang].noneForAgent);
}

/** One level at a time, since Node's recursive `mkdir` never returns in a place such as /proc. */
function make(path: string): void {
  if (existsSync(path)) return;
  make(`${dirname(path)}/`);
  try {
    if (path.endsWith("/")) mkdirSync(path);
    else writeFileSync(path, "", { flag: "wx" });
  } catch (error) {
    // Another command may have made it meanwhile.
    if (!existsSync(path)) throw error;
  }
}

/** Only what exists can be opened, so the caches of the programs that may run are made now. */
function cachesFor(place: ToolHome, workload: Workload, root: string): string[] {
  const shared = [place.cache, join(place.home, ".cache")].map((path) => `${path}/`);
  const caches = toolCachesOf(place, workload).filter(({ path }) => isAbsolute(path));
  const wanted = caches.filter(({ isNeeded }) => isNeeded);
  for (const path of [...shared.slice(0, 1), ...wanted.map(({ path }) => path)]) {
    try {
      if (isAbsolute(path) && !isWithin(path, root)) make(path);
    } catch {
      // The tool could not have made it either, and will say so if it needs it.
    }
  }
  return [...shared, ...caches.map(({ path }) => path)];
}

function temporaryFolders({ TMPDIR = "" }: Environment): string[] {
  // On macOS, the user's folder of caches lies beside the temporary one.
  const own = process.platform === "darwin" && basename(TMPDIR) === "T" ? dirname(TMPDIR) : TMPDIR;
  return ["/tmp", "/var/tmp", own];
}

function askedFor(paths: readonly string[] = [], home: string): string[] {
  return paths.map((path) => path.replace(/^~(?=\/|$)/, home));
}

/** Undefined where the sandbox is off, or none can be had. */
export async function openSandbox(
  terms: SandboxTerms | undefined,
  repository: Repository,
  workload: Workload = { commands: "", paths: [] },
  otherCheckout = "",
): Promise<Policy | undefined> {
  const { env, root, commonDir, lang } = repository;
  const launcher = await launcherFor(terms, env);
  if (!launcher) return undefined;
  const place = toolHomeOf(env);
  const all = (access: Access, paths: string[]): Rules =>
    rulesFor(access, paths.filter((path) => isAbsolute(path)).map(realPathOf));
  const writable = askedFor(terms?.writable, place.home);
  for (const path of writable) {
    try {
      if (!existsSync(path)) make(`${path}/`);
    } catch (error) {
      const advice = sandboxMessages[lang].cannotOpen(oneLine(path), (error as NodeJS.ErrnoException).code ?? "");
      throw new EnvironmentError("cannot-write", advice);
    }
  }
  const state = stateHome(repository);
  const firstWorkTree = basename(commonDir) === ".git" ? dirname(commonDir) : root;
  const usual = {
    ...all("write", ["/dev", "/proc", ...temporaryFolders(env), ...cachesFor(place, workload, root)]),
    ...all("none", [state, ...loginPaths(env, place.home), ...stateOfAll(env)]),
    // Our checkouts borrow the repository's objects.
    ...all("read", [root, firstWorkTree, otherCheckout, commonDir]),
  };
  // Gates load our probes, and a plugin keeps those in its agent's folder.
  const readable = [probePath(""), ...askedFor(terms?.readable, place.home)].filter(
    (path) => accessAt(usual, realPathOf(path)) === "none",
  );
  const rules = { ...usual, ...all("read", readable), ...all("write", writable) };
  // An SSH agent would sign with the keys that are hidden.
  const hidesKeys = accessAt(rules, realPathOf(join(place.home, ".ssh"))) === "none";
  const own: Environment = {
    [CLOSED_STATE]: state,
    ...(hidesKeys && { SSH_AUTH_SOCK: undefined }),
    // Chrome does not start unless it can write its profiles and crash reports.
    CHROME_CONFIG_HOME: join(place.cache, "donewhen-chrome"),
  };
  return withRoomForTemporaryFiles({ ...launcher, rules, env: own }, env);
}

import { devNull } from "node:os";
import { EnvironmentError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { noteGroup } from "../ledger.ts";
import type { Environment } from "../redact.ts";
import { outputOf, startProcess } from "../spawn.ts";
import { systemMessages } from "../words.ts";

/** Where and how git is called. */
export interface GitPlace {
  root: string;
  env: Environment;
  lang: Locale;
}

interface GitOptions {
  input?: string | Buffer;
  env?: Environment;
  timeoutMs?: number;
  /** The call is about the user's own files and index, which keep the form that their settings give them. */
  isInUsersCheckout?: boolean;
}

interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

/**
 * The hooks that our commands would fire. A newer git also takes hooks from its settings, whatever `core.hooksPath`
 * says.
 */
const HOOKS = [
  ...["reference-transaction", "post-index-change", "post-checkout", "post-merge", "pre-push"],
  ...["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit"],
];

const asFlags = (setting: string): string[] => ["-c", setting];

/** The user's settings must not leave files out of our checkouts. */
const WHOLE_CHECKOUT = [
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "core.untrackedCache=false",
  "core.ignoreStat=false",
  "index.sparse=false",
].flatMap(asFlags);

/** Nor may they run a hook or open a dialog. */
const OVERRIDES = [
  `core.hooksPath=${devNull}`,
  ...HOOKS.map((event) => `hook.${event}.enabled=false`),
  // Before 2.36, "false" would be the name of a program to run.
  "core.fsmonitor=",
  "core.safecrlf=false",
  "core.quotePath=false",
  // A clone does not bring replacements with it, and must see the same commits.
  "core.useReplaceRefs=false",
  "submodule.recurse=false",
  "commit.gpgSign=false",
  "i18n.commitEncoding=UTF-8",
  "i18n.logOutputEncoding=UTF-8",
  "gc.auto=0",
  "maintenance.auto=false",
].flatMap(asFlags);

/** These variables would override the pathspecs and the `-U` that we pass. */
const UNSET = Object.fromEntries(
  ["LITERAL_PATHSPECS", "GLOB_PATHSPECS", "NOGLOB_PATHSPECS", "ICASE_PATHSPECS", "DIFF_OPTS"].map((name) => [
    `GIT_${name}`,
    undefined,
  ]),
);
const QUIET = { LC_ALL: "C", GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0" };

/** Never throws for git's own answer, unless that is a full disk. */
export async function tryGit(place: GitPlace, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const words = systemMessages[place.lang];
  const env = { ...place.env, ...UNSET, ...options.env, ...QUIET };
  const { input, timeoutMs = 0 } = options;
  const settings = options.isInUsersCheckout ? OVERRIDES : [...OVERRIDES, ...WHOLE_CHECKOUT];
  const child = startProcess({ command: "git", args: [...settings, ...args], cwd: place.root, env, input });
  // Only a call over the network has a time limit, and only such a call might never end if we are killed.
  const forget = noteGroup(timeoutMs ? child.pid : undefined);
  const { exitCode, timedOut, stdout, stderr } = await outputOf(child, timeoutMs)
    .catch(() => Promise.reject(new EnvironmentError("no-git", words.noGit)))
    .finally(forget);
  if (exitCode !== 0 && /No space left|Out of diskspace|quota exceeded/i.test(stderr))
    throw new EnvironmentError("disk-full", words.diskFull(place.root));
  const late = timedOut ? `${words.gitTimedOut(Math.ceil(timeoutMs / 1000))}\n` : "";
  return { ok: exitCode === 0, stdout, stderr: late + stderr };
}

export function gitFailure({ lang }: GitPlace, command: string, stderr: string): EnvironmentError {
  return new EnvironmentError("git-failed", systemMessages[lang].gitFailed(command, oneLine(stderr, 400)));
}

export async function git(place: GitPlace, args: string[], options?: GitOptions): Promise<string> {
  const { ok, stdout, stderr } = await tryGit(place, args, options);
  if (!ok) throw gitFailure(place, args[0] ?? "", stderr);
  return stdout.toString().replace(/\n$/, "");
}

/** The answer, or undefined where git has none. */
export async function askGit(place: GitPlace, args: string[], options?: GitOptions): Promise<string | undefined> {
  const { ok, stdout } = await tryGit(place, args, options);
  return ok ? stdout.toString().replace(/\n$/, "") : undefined;
}

/** Splits the output of a command that was given `-z`. */
export async function gitList(place: GitPlace, args: string[]): Promise<string[]> {
  return (await git(place, args)).split("\0").filter(Boolean);
}

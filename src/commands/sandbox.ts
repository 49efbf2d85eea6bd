import { resolve } from "node:path";
import { SANDBOX_MODES, type SandboxTerms } from "../core/contract/sandbox.ts";
import { oneLine } from "../core/findings/text.ts";
import { oneOf } from "../core/questions/options.ts";
import { type Context, warn } from "../engine/context.ts";
import { lacksSandbox, mechanismFor } from "../engine/sandbox.ts";
import { sandboxMessages } from "../system/sandbox/words.ts";

interface Said {
  sandbox?: string;
  writable?: string[];
  readable?: string[];
}

const DEFAULTS: SandboxTerms = { mode: "auto", writable: [], readable: [] };

/** Adds what was said to the earlier terms. A relative path starts in `cwd`. */
export function withSandboxFlags(
  said: Said,
  earlier: SandboxTerms | undefined,
  { cwd, lang }: Pick<Context, "cwd" | "lang">,
): SandboxTerms | undefined {
  if (!(said.sandbox !== undefined || said.writable || said.readable)) return earlier;
  const terms = earlier ?? DEFAULTS;
  const paths = (key: "writable" | "readable"): string[] => {
    const given = (said[key] ?? []).map((path) => {
      // The home folder is left unspelt, since a worker on another machine has its own.
      const fromHome = /^(?:[~～]|\$HOME|\$\{HOME\})(\/.*|)$/s.exec(path);
      return fromHome ? `~${fromHome[1]}` : resolve(cwd, path);
    });
    return [...new Set([...terms[key], ...given])];
  };
  return {
    mode: said.sandbox === undefined ? terms.mode : oneOf("--sandbox", said.sandbox, SANDBOX_MODES, lang),
    writable: paths("writable"),
    readable: paths("readable"),
  };
}

/** The settings' paths start at the repository's root, and the flags' where the user stands. */
export function sandboxFrom(
  flags: Said,
  settings: Said,
  { root }: { root: string },
  context: Context,
): SandboxTerms | undefined {
  return withSandboxFlags(flags, withSandboxFlags(settings, undefined, { ...context, cwd: root }), context);
}

/** For the yes: what will confine the commands, and what has been opened to them. */
export async function describeSandbox(
  terms: SandboxTerms | undefined,
  { env, lang }: Pick<Context, "env" | "lang">,
  isElsewhere = false,
): Promise<string[]> {
  const words = sandboxMessages[lang];
  if (terms?.mode === "off") return [words.off];
  const mechanism = await mechanismFor(terms, env);
  if (mechanism === "none" && !isElsewhere) return [words.unavailable];
  const opened = (["writable", "readable"] as const).flatMap((flag) =>
    (terms?.[flag] ?? []).map((path) => words.alsoOpen(flag, oneLine(path, 4096))),
  );
  return [isElsewhere ? words.ofEachWorker : words.names[mechanism], ...opened];
}

/** Where no agent is started, a command goes on without a sandbox, and says so. */
export async function warnWithoutSandbox(terms: SandboxTerms | undefined, context: Context): Promise<void> {
  if (await lacksSandbox(terms, context.env))
    warn(context, { rule: "no-sandbox", ...sandboxMessages[context.lang].noneForGates });
}

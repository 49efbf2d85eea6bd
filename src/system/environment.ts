import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute } from "node:path";
import { leadsInto, readCopies, valueIn } from "./checkout-paths.ts";
import type { Environment } from "./redact.ts";

/** A git hook or alias that started us sets these variables. They would point every git command at the user's index. */
const GIT_PLACE =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE)$/;
/**
 * An npm script or a test runner that started us sets these variables. They describe that package, not the one to be
 * tested.
 */
const CALLER =
  /^(?:npm_(?:package_|lifecycle_|config_local_prefix|command)|INIT_CWD$|OLDPWD$|NODE_TEST_CONTEXT$|VITEST(?:_|$))/;
const GITHUB_CREDENTIAL =
  /^(?:(?:GH|GITHUB)_\w*(?:TOKEN|PAT|KEY|SECRET)|\w+_(?:GH|GITHUB)_(?:\w+_)?TOKEN|ACTIONS_(?:RUNTIME|ID_TOKEN_REQUEST)_TOKEN)$/i;
const MODEL_PROVIDERS = [
  "ANTHROPIC|CLAUDE|OPENAI|CODEX|GEMINI|GOOGLE|OPENROUTER|MISTRAL|GROQ|XAI|DEEPSEEK|COHERE|TOGETHER|FIREWORKS|PERPLEXITY|CURSOR|HF",
  "COPILOT|OPENCODE|QWEN|DASHSCOPE|BAILIAN|MODELSCOPE|MOONSHOT|KIMI|ZHIPU|ZAI|MINIMAX|CEREBRAS|DEEPINFRA|AI_GATEWAY",
].join("|");
/** OpenCode's settings and logins may be given whole in a variable, with their keys. */
const HOLDS_MODEL_KEYS = String.raw`AWS_BEARER_TOKEN_BEDROCK|OPENCODE_(?:AUTH|CONFIG)_CONTENT|QWEN_CUSTOM_API_KEY_\w+`;
const MODEL_CREDENTIAL = new RegExp(
  String.raw`^(?:(?:\w+_)?(?:${MODEL_PROVIDERS})_\w*(?:KEY|TOKEN|SECRET|CREDENTIALS|HEADERS)|${HOLDS_MODEL_KEYS})$`,
  "i",
);
/**
 * These variables say where the user lives and where we keep things, so their paths stay even if they lie inside the
 * repository.
 */
const NEVER_MOVED =
  /^(?:HOME|TMPDIR|SHELL|_|XDG_\w+|DONEWHEN_\w+|CLAUDE_\w+|CODEX_HOME|GEMINI_\w+|COPILOT_HOME|QWEN_HOME)$/;

export function homeOf(env: Environment): string {
  return env.HOME || homedir();
}

export function without(env: Environment, unwanted: (name: string) => boolean): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !unwanted(name)));
}

export function withoutGitPlace(env: Environment): Environment {
  return without(env, (name) => GIT_PLACE.test(name));
}

/** Puts a folder, if it exists, first in a variable such as `PATH`. */
export function withFirst(env: Environment, name: string, folder: string): Environment {
  if (!existsSync(folder)) return env;
  const rest = env[name]?.split(delimiter).filter((entry) => entry !== folder) ?? [];
  return { ...env, [name]: [folder, ...rest].join(delimiter) };
}

/** The user's environment, with its paths into the user's checkout turned to one of ours. */
export function withPathsMoved(env: Environment, userRoot: string, checkout: string): Environment {
  const own = without(withoutGitPlace(env), (name) => CALLER.test(name));
  if (checkout === userRoot) return own;
  const { moves } = readCopies(checkout);
  return Object.fromEntries(
    Object.entries(own).map(([name, value]) => [
      name,
      value === undefined || NEVER_MOVED.test(name) ? value : valueIn(checkout, userRoot, moves, value),
    ]),
  );
}

/** Is this an absolute path that leads out of the checkout? */
export function leadsAway(path: string | undefined, checkout: string): boolean {
  return path !== undefined && isAbsolute(path) && !leadsInto(path, checkout);
}

export const isGitHubCredential = (name: string): boolean => GITHUB_CREDENTIAL.test(name);
export const isModelCredential = (name: string): boolean => MODEL_CREDENTIAL.test(name);

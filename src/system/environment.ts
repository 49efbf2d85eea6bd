import { delimiter, join, sep } from "node:path";
import type { Environment } from "./redact.ts";

/** Set by a git hook or alias that started us. They would point every git command at the user's index. */
const GIT_PLACE =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE)$/;
/** Set by an npm script or a test runner that started us. They describe that package, not the one to be tested. */
const CALLER =
  /^(?:npm_(?:package_|lifecycle_|config_local_prefix|command)|INIT_CWD$|OLDPWD$|NODE_TEST_CONTEXT$|VITEST(?:_|$))/;
const GITHUB_CREDENTIAL =
  /^(?:(?:GH|GITHUB)_\w*(?:TOKEN|PAT|KEY|SECRET)|\w+_(?:GH|GITHUB)_(?:\w+_)?TOKEN|ACTIONS_(?:RUNTIME|ID_TOKEN_REQUEST)_TOKEN)$/i;
const MODEL_PROVIDERS =
  "ANTHROPIC|CLAUDE|OPENAI|CODEX|GEMINI|GOOGLE|OPENROUTER|MISTRAL|GROQ|XAI|DEEPSEEK|COHERE|TOGETHER|FIREWORKS|PERPLEXITY|CURSOR|HF";
const MODEL_CREDENTIAL = new RegExp(
  String.raw`^(?:(?:\w+_)?(?:${MODEL_PROVIDERS})_\w*(?:KEY|TOKEN|SECRET|CREDENTIALS|HEADERS)|AWS_BEARER_TOKEN_BEDROCK)$`,
  "i",
);

function without(env: Environment, unwanted: (name: string) => boolean): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !unwanted(name)));
}

export function withoutGitPlace(env: Environment): Environment {
  return without(env, (name) => GIT_PLACE.test(name));
}

/** The user's environment for a program in one of our checkouts: `npx` must not lend it the user's `node_modules`. */
function inCheckout(env: Environment, userRoot: string, checkout: string): Environment {
  const moved = (folder: string): string =>
    folder.startsWith(userRoot + sep) && folder.endsWith(join("node_modules", ".bin"))
      ? checkout + folder.slice(userRoot.length)
      : folder;
  const path = env.PATH === undefined ? {} : { PATH: env.PATH.split(delimiter).map(moved).join(delimiter) };
  return { ...without(withoutGitPlace(env), (name) => CALLER.test(name)), ...path };
}

export function agentEnvironment(env: Environment, userRoot: string, checkout: string): Environment {
  return without(inCheckout(env, userRoot, checkout), (name) => GITHUB_CREDENTIAL.test(name));
}

/** `CI` turns watch modes off, and makes a missing snapshot a failure. */
export function gateEnvironment(env: Environment, userRoot: string, checkout: string, passed: string[]): Environment {
  const isWithheld = (name: string): boolean =>
    (GITHUB_CREDENTIAL.test(name) || MODEL_CREDENTIAL.test(name)) && !passed.includes(name);
  return { ...without(inCheckout(env, userRoot, checkout), isWithheld), CI: "true" };
}

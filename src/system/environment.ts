import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { leadsInto, readCopies, supportFolder, valueIn } from "./checkout-paths.ts";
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
const MODEL_PROVIDERS =
  "ANTHROPIC|CLAUDE|OPENAI|CODEX|GEMINI|GOOGLE|OPENROUTER|MISTRAL|GROQ|XAI|DEEPSEEK|COHERE|TOGETHER|FIREWORKS|PERPLEXITY|CURSOR|HF";
const MODEL_CREDENTIAL = new RegExp(
  String.raw`^(?:(?:\w+_)?(?:${MODEL_PROVIDERS})_\w*(?:KEY|TOKEN|SECRET|CREDENTIALS|HEADERS)|AWS_BEARER_TOKEN_BEDROCK)$`,
  "i",
);
/**
 * These variables say where the user lives and where we keep things, so their paths stay even if they lie inside the
 * repository.
 */
const NEVER_MOVED = /^(?:HOME|TMPDIR|SHELL|_|XDG_\w+|DONEWHEN_\w+|CLAUDE_\w+|CODEX_HOME|GEMINI_\w+)$/;
/** Cargo knows a source file by its time, so two checkouts that share a target folder get each other's builds. */
const SHARED_BUILDS = /^CARGO_(?:BUILD_)?(?:TARGET|BUILD)_DIR$/;
/** These variables would make pip, uv or Poetry install into the user's environment, and not into the active one. */
const PAST_THE_ENVIRONMENT = /^(?:PIP_(?:USER|PREFIX|TARGET|PYTHON)|UV_SYSTEM_PYTHON|CONDA_DEFAULT_ENV|PYTHONHOME)$/;

/** A task that is answered from a cache runs no test, and a daemon has another run's environment. */
const NO_TASK_CACHES = {
  // https://turborepo.dev/docs/reference/system-environment-variables
  TURBO_FORCE: "true",
  // https://nx.dev/reference/environment-variables. Lerna runs its tasks through Nx.
  NX_SKIP_NX_CACHE: "true",
  NX_DAEMON: "false",
  // https://github.com/google/wireit#caching
  WIREIT_CACHE: "none",
  MOON_CACHE: "off",
};
const NO_GRADLE_CACHE = "-Dorg.gradle.caching=false -Dorg.gradle.daemon=false";

function without(env: Environment, unwanted: (name: string) => boolean): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !unwanted(name)));
}

export function withoutGitPlace(env: Environment): Environment {
  return without(env, (name) => GIT_PLACE.test(name));
}

function withFirst(env: Environment, name: string, folder: string): Environment {
  if (!existsSync(folder)) return env;
  const rest = env[name]?.split(delimiter).filter((entry) => entry !== folder) ?? [];
  return { ...env, [name]: [folder, ...rest].join(delimiter) };
}

function activated(env: Environment, venv: string): Environment {
  const rest = without(env, (name) => PAST_THE_ENVIRONMENT.test(name));
  // A set-up that starts with `uv venv` must not stop at the environment that we put there.
  return { ...withFirst(rest, "PATH", join(venv, "bin")), VIRTUAL_ENV: venv, UV_VENV_CLEAR: "1" };
}

/** The user's environment for a program in one of our checkouts. Nothing in it leads to the code in the user's. */
function inCheckout(env: Environment, userRoot: string, checkout: string): Environment {
  const own = without(withoutGitPlace(env), (name) => CALLER.test(name));
  if (checkout === userRoot) return own;
  const { active, moves } = readCopies(checkout);
  const moved: Environment = Object.fromEntries(
    Object.entries(own).map(([name, value]) => [
      name,
      value === undefined || NEVER_MOVED.test(name) ? value : valueIn(checkout, userRoot, moves, value),
    ]),
  );
  const leadsAway = (path = ""): boolean => isAbsolute(path) && !leadsInto(path, checkout);
  const kept = without(
    moved,
    (name) => (SHARED_BUILDS.test(name) || name === "UV_PROJECT_ENVIRONMENT") && leadsAway(moved[name]),
  );
  const { GOWORK = "" } = kept;
  // A workspace that the commit does not hold names the modules in the user's checkout.
  const go = leadsAway(GOWORK) || (isAbsolute(GOWORK) && !existsSync(GOWORK)) ? { GOWORK: "off" } : {};
  const support = supportFolder(checkout);
  const linked = withFirst(
    withFirst({ ...kept, ...go }, "PATH", join(support, "bin")),
    "NODE_PATH",
    join(support, "node"),
  );
  return active && existsSync(active) ? activated(linked, active) : linked;
}

export function agentEnvironment(env: Environment, userRoot: string, checkout: string): Environment {
  return without(inCheckout(env, userRoot, checkout), (name) => GITHUB_CREDENTIAL.test(name));
}

/** `CI` turns watch modes off, and makes a missing snapshot a failure. */
export function gateEnvironment(env: Environment, userRoot: string, checkout: string, passed: string[]): Environment {
  const isWithheld = (name: string): boolean =>
    (GITHUB_CREDENTIAL.test(name) || MODEL_CREDENTIAL.test(name)) && !passed.includes(name);
  const own = without(inCheckout(env, userRoot, checkout), isWithheld);
  return {
    ...withFirst(own, "PYTHONPATH", join(supportFolder(checkout), "python")),
    ...NO_TASK_CACHES,
    GRADLE_OPTS: `${own.GRADLE_OPTS ?? ""} ${NO_GRADLE_CACHE}`.trim(),
    CI: "true",
  };
}

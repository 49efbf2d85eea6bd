import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { isObject, type JsonObject, objectOf } from "../../core/contract/json.ts";
import { homeOf } from "../../system/environment.ts";
import type { Environment } from "../../system/redact.ts";
import { tokensIn } from "../acp/usage.ts";
import { keepAsItIs } from "../keep-file.ts";
import { fromAfar, withInstructions } from "../prompt.ts";
import type { Adapter, CliLaunch, CliNotice, CliTask, Transcript } from "./adapter.ts";

/** The user's settings may allow a tool ahead, and only a denial outranks that. */
const READER = [
  "--core-tools=read_file,grep_search,glob,list_directory",
  "--exclude-tools=edit,write_file,run_shell_command,monitor,agent,skill,save_memory,web_fetch",
  "--allowed-mcp-server-names=none",
  "--extensions=none",
];
const SYSTEM_SETTINGS =
  process.platform === "darwin"
    ? "/Library/Application Support/QwenCode/settings.json"
    : "/etc/qwen-code/settings.json";
const KEYS = ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"];

const qwenHome = (env: Environment): string => env.QWEN_HOME || join(homeOf(env), ".qwen");
const systemSettings = (env: Environment): string => env.QWEN_CODE_SYSTEM_SETTINGS_PATH || SYSTEM_SETTINGS;

/** Only the system's settings outrank the work tree's. Ours stand in for that file, so they hold all that it says. */
function settingsFor({ env, schema }: CliTask): string {
  const own = objectOf(existsSync(systemSettings(env)) && parse(readFileSync(systemSettings(env), "utf8")));
  const model = objectOf(own.model);
  return JSON.stringify({
    ...own,
    // Otherwise it trusts every folder.
    security: { ...objectOf(own.security), folderTrust: { enabled: true } },
    // These retries would wait in silence. Its own, which it logs, remain.
    model: { ...model, generationConfig: { ...objectOf(model.generationConfig), maxRetries: 0 } },
    // It would pay for notes on a work tree that it never sees again.
    memory: { ...objectOf(own.memory), enableManagedAutoMemory: false },
    ...(schema && { disableAllHooks: true }),
  });
}

function launch(task: CliTask): CliLaunch {
  const { prompt, folder, tree, scratch, env, model, schema } = task;
  const [settings, trust] = [join(scratch, "settings.json"), join(scratch, "trust.json")];
  const cwd = schema ? scratch : folder;
  const args = ["--acp", "--approval-mode=default", ...(schema ? READER : [])];
  if (cwd !== tree) args.push(`--include-directories=${tree}`);
  if (model) args.push(`--model=${model}`);
  return {
    args,
    cwd,
    folders: [qwenHome(env)],
    input: schema ? fromAfar(prompt, folder) : withInstructions(task, ["QWEN.md", "AGENTS.md"]),
    env: {
      QWEN_CODE_SYSTEM_SETTINGS_PATH: settings,
      QWEN_CODE_SYSTEM_DEFAULTS_PATH:
        env.QWEN_CODE_SYSTEM_DEFAULTS_PATH || join(dirname(systemSettings(env)), "system-defaults.json"),
      QWEN_CODE_TRUSTED_FOLDERS_PATH: trust,
      // Otherwise it starts twice, and the first passes no signal on.
      QWEN_CODE_NO_RELAUNCH: "true",
    },
    files: { [settings]: settingsFor(task), [trust]: JSON.stringify({ [cwd]: "DO_NOT_TRUST" }) },
    retryLog: (session) => join(env.QWEN_RUNTIME_DIR || qwenHome(env), "debug", `${session}.txt`),
    // It brings the settings of even an untrusted folder up to date, and leaves a copy.
    undoStart: keepAsItIs(join(cwd, ".qwen", "settings.json")),
  };
}

function readLog(line: string): CliNotice[] {
  const [, message] = /^\S+ \[\w+\] \[RETRY\] (Attempt \d+ failed.*)/.exec(line) ?? [];
  return message ? [{ kind: "retry", message }] : [];
}

/** It tells the tokens of each request beside an empty piece of text. */
function readUpdate({ _meta: extra }: JsonObject, { tokens, model }: Transcript): undefined {
  const { usage } = objectOf(extra);
  if (isObject(usage)) tokens.set(String(tokens.size), tokensIn(usage, model));
}

async function isLoggedIn(env: Environment): Promise<boolean | null> {
  const isSetUp = ["settings.json", ".env", "oauth_creds.json"].some((name) => existsSync(join(qwenHome(env), name)));
  if (env.OPENAI_API_KEY && env.OPENAI_BASE_URL && env.OPENAI_MODEL) return true;
  return isSetUp || KEYS.some((name) => env[name]) || existsSync(join(homeOf(env), ".env")) ? null : false;
}

export const qwen: Adapter = {
  name: "qwen",
  title: "Qwen Code",
  shortNames: [],
  install: "npm install -g @qwen-code/qwen-code",
  login: { command: "qwen auth", variable: "OPENAI_API_KEY" },
  acp: { readUpdate },
  state: (env) => [qwenHome(env), ...(env.QWEN_RUNTIME_DIR ? [env.QWEN_RUNTIME_DIR] : [])],
  launch,
  readLog,
  isLoggedIn,
};

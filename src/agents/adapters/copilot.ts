import { join } from "node:path";
import { amountOf, type JsonObject, objectOf, parseJson, textOf } from "../../core/contract/json.ts";
import { homeOf } from "../../system/environment.ts";
import type { Environment } from "../../system/redact.ts";
import { fromAfar } from "../prompt.ts";
import { findFile } from "../record.ts";
import type { Adapter, CliLaunch, CliNotice, CliTask, Transcript } from "./adapter.ts";

const TOKEN = "COPILOT_GITHUB_TOKEN";
/** Its own MCP server acts on GitHub as the user, and so could its shell with the token. */
const ALWAYS = ["--acp", "--disable-builtin-mcps", `--secret-env-vars=${TOKEN}`, "--no-ask-user"];
/** The tool that searches is `rg` for some models and `grep` for others. */
const READER = [
  "--available-tools=view,glob,grep,rg",
  "--deny-tool=write",
  "--deny-tool=shell",
  "--no-custom-instructions",
];
const FAILED_REQUEST = "Model provider request failed ";

const copilotHome = (env: Environment): string => env.COPILOT_HOME || join(homeOf(env), ".copilot");

function launch({ prompt, folder, scratch, env, model, schema }: CliTask): CliLaunch {
  const logs = join(scratch, "logs");
  const args = [...ALWAYS, ...(schema ? READER : []), `--log-dir=${logs}`, "--log-level=warning"];
  if (model) args.push(`--model=${model}`);
  return {
    args,
    // A reader starts outside the work tree, whose hooks are run even in a folder that is not trusted.
    cwd: schema ? scratch : folder,
    folders: [copilotHome(env)],
    input: schema ? fromAfar(prompt, folder) : prompt,
    // With it, Copilot trusts any folder and asks for no permission.
    env: { COPILOT_ALLOW_ALL: undefined },
    retryLog: () => findFile(logs, 0, ".log"),
  };
}

function readLog(line: string): CliNotice[] {
  const at = line.indexOf(FAILED_REQUEST);
  if (at < 0) return [];
  const { http_status, failure_kind, retry_after_ms } = objectOf(parseJson(line.slice(at + FAILED_REQUEST.length)));
  const status = amountOf(http_status);
  const message = `API Error: ${status ?? textOf(failure_kind)}`;
  return [{ kind: "retry", message, status, retryAfterMs: amountOf(retry_after_ms) }];
}

/** Its own notices come as pieces of the model's message, each whole in one. */
function readUpdate({ sessionUpdate, content }: JsonObject): CliNotice[] | undefined {
  const isNotice = sessionUpdate === "agent_message_chunk" && /^Info: \S/.test(textOf(objectOf(content).text));
  return isNotice ? [] : undefined;
}

function readEntry({ type, id, data }: JsonObject, record: Transcript): void {
  if (type !== "session.usage_record") return;
  const usage = objectOf(objectOf(data).usage);
  const count = (name: string): number => amountOf(usage[`${name}Tokens`]) ?? 0;
  const use = { input: count("input"), cacheRead: count("cacheRead"), cacheWrite: count("cacheWrite") };
  record.tokens.set(textOf(id), { ...use, model: textOf(usage.model), output: count("output") });
}

export const copilot: Adapter = {
  name: "copilot",
  title: "GitHub Copilot CLI",
  shortNames: [],
  // Its own list prices some models at nothing, which is untrue of a user's own key. Its usual model is Claude.
  provider: "anthropic",
  install: "npm install -g @github/copilot",
  login: { command: "copilot login", variable: TOKEN },
  acp: { readUpdate, errorIn: (piece) => (/^Error: \S/.test(piece) ? piece : undefined) },
  // On macOS the login is in the keychain.
  state: (env) => [copilotHome(env), join(homeOf(env), "Library", "Keychains")],
  launch,
  readLog,
  record: {
    find: (env, session) => findFile(join(copilotHome(env), "session-state", session), 0, "events.jsonl"),
    readEntry,
  },
  // A saved login is in the system's keychain.
  isLoggedIn: async (env) => (env[TOKEN] || env.COPILOT_PROVIDER_BASE_URL ? true : null),
};

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { amountOf, type JsonObject, listOf, objectOf, textOf } from "../../core/contract/json.ts";
import { homeOf } from "../../system/environment.ts";
import type { Environment } from "../../system/redact.ts";
import { foldersDownTo, withInstructions, withSchema } from "../prompt.ts";
import { findFile } from "../record.ts";
import { refusalOf } from "../refusal.ts";
import { strictSchemaOf } from "../strict-schema.ts";
import type { Adapter, CliLaunch, CliNotice, CliTask, TokenUse, Transcript } from "./adapter.ts";

const ALWAYS = ["exec", "--json", "--skip-git-repo-check", "--disable=unbounded_connection_retries"];
/** The sandbox allows the network, since without it a test cannot even listen on loopback. */
const WORKER = ["--sandbox=workspace-write", "-c", "sandbox_workspace_write.network_access=true"];
/** `--ephemeral` is left out, since only the session's file names the model, which the price depends on. */
const READER = ["--sandbox=read-only"];
/** Its own sandbox does not start inside Landlock or Seatbelt, so ours takes its place. */
const IN_OUR_SANDBOX = ["--sandbox=danger-full-access"];
/** Codex sleeps through any `Retry-After`, and only this log says for how long. */
const RETRY_LOG = "codex_core::responses_retry";

const codexHome = (env: Environment): string => env.CODEX_HOME || join(homeOf(env), ".codex");

function launch(task: CliTask): CliLaunch {
  const { folder, tree, scratch, env, model, schema, isConfined } = task;
  // Each folder has its own trust, and a trusted one's `.codex` may start MCP servers outside the sandbox.
  const untrusted = foldersDownTo(task).map((path) => `${JSON.stringify(path)}={trust_level="untrusted"}`);
  const args = [...ALWAYS, ...(isConfined ? IN_OUR_SANDBOX : schema ? READER : WORKER)];
  if (schema) args.push("--ignore-rules");
  args.push("-c", "approval_policy=never", "-c", `projects={${untrusted.join(",")}}`);
  if (!schema && !isConfined && tree !== folder) args.push(`--add-dir=${tree}`);
  if (model) args.push(`--model=${model}`);
  const strict = schema && strictSchemaOf(schema);
  const schemaFile = join(scratch, "schema.json");
  if (strict) args.push(`--output-schema=${schemaFile}`);
  return {
    args: [...args, "-"],
    cwd: folder,
    folders: [codexHome(env)],
    // The schema is in the prompt too, for a provider that ignores the option.
    input: withSchema(withInstructions(task, ["AGENTS.override.md", "AGENTS.md"]), schema),
    env: { RUST_LOG: `${env.RUST_LOG || "error"},${RETRY_LOG}=warn` },
    files: strict && { [schemaFile]: JSON.stringify(strict) },
  };
}

function useOf(model: string, usage: JsonObject): TokenUse {
  return {
    model,
    input: amountOf(usage.input_tokens) ?? 0,
    cacheRead: amountOf(usage.cached_input_tokens) ?? 0,
    cacheWrite: amountOf(usage.cache_write_input_tokens) ?? 0,
    output: amountOf(usage.output_tokens) ?? 0,
  };
}

function stepOf(event: JsonObject, item: JsonObject): string {
  if (item.type === "command_execution") return event.type === "item.started" ? textOf(item.command) : "";
  if (event.type !== "item.completed") return "";
  const changes = listOf(item.changes).map(objectOf);
  return textOf(item.text) || changes.map((change) => `${textOf(change.kind)} ${textOf(change.path)}`).join(", ");
}

function readEvent(event: JsonObject, transcript: Transcript): CliNotice[] {
  const item = objectOf(event.item);
  if (event.type === "thread.started") transcript.session = textOf(event.thread_id);
  if (event.type === "item.completed" && item.type === "agent_message") transcript.text = textOf(item.text);
  if (event.type === "turn.failed")
    transcript.ending = { kind: "error", message: textOf(objectOf(event.error).message) };
  if (event.type === "turn.completed") {
    transcript.ending = { kind: "done" };
    const use = useOf(transcript.model ?? "", objectOf(event.usage));
    transcript.tokens.set("turn", { ...use, requests: transcript.toolCalls + 1 });
  }
  if (event.type === "item.started") transcript.toolCalls += 1;
  const message = event.type === "error" ? textOf(event.message) : "";
  // After other failures Codex changes its transport, which may well succeed.
  if (message.startsWith("Reconnecting")) return [{ kind: refusalOf({ message }) ? "retry" : "hiccup", message }];
  return item.type && item.type !== "error" ? [{ kind: "step", text: stepOf(event, item) }] : [];
}

function readLog(line: string): CliNotice[] {
  const [, delay, status] = (line.includes(RETRY_LOG) && / delay=([\d.]+)s .*http_status_code=(\d+)/.exec(line)) || [];
  if (!delay) return [];
  return [{ kind: "wait", message: `status ${status}, retry in ${Math.ceil(Number(delay))}s` }];
}

function readEntry(entry: JsonObject, record: Transcript): void {
  const payload = objectOf(entry.payload);
  if (entry.type === "turn_context") record.model = textOf(payload.model);
  if (payload.type !== "token_count" || !payload.info) return;
  // The same count may be written twice; the running total tells the requests apart.
  const { total_token_usage: total, last_token_usage: last } = objectOf(payload.info);
  record.tokens.set(String(objectOf(total).total_tokens), useOf(record.model ?? "", objectOf(last)));
}

/** Another provider has its own way to log in, of which `codex login status` knows nothing. */
function usesAnotherProvider(env: Environment): boolean {
  try {
    return /^model_provider *= *["'](?!openai["'])/m.test(readFileSync(join(codexHome(env), "config.toml"), "utf8"));
  } catch {
    return false;
  }
}

export const codex: Adapter = {
  name: "codex",
  title: "Codex",
  shortNames: [],
  provider: "openai",
  install: "npm install -g @openai/codex",
  login: { command: "codex login", variable: "CODEX_API_KEY" },
  state: (env) => [codexHome(env)],
  launch,
  readEvent,
  readLog,
  record: { find: (env, session) => findFile(join(codexHome(env), "sessions"), 3, `${session}.jsonl`), readEntry },
  async isLoggedIn(env, run) {
    if (env.CODEX_API_KEY || (await run(["login", "status"])).exitCode === 0) return true;
    return usesAnotherProvider(env) ? null : false;
  },
};

import { existsSync } from "node:fs";
import { join } from "node:path";
import { amountOf, type JsonObject, listOf, objectOf, textOf } from "../../core/contract/json.ts";
import { homeOf } from "../../system/environment.ts";
import type { Environment } from "../../system/redact.ts";
import { toolStep } from "../lines.ts";
import { fromAfar, withoutCommand, withoutMentions, withSchema } from "../prompt.ts";
import { findFile } from "../record.ts";
import type { Adapter, CliLaunch, CliNotice, CliTask, Transcript } from "./adapter.ts";

const rule = (tool: string, decision: string, priority: number): string =>
  `[[rule]]\ntoolName = "${tool}"\ndecision = "${decision}"\npriority = ${priority}\n`;
const WORKER_POLICY = rule("run_shell_command", "allow", 100);
/** Gemini CLI's plan mode is not read-only, since the model can approve its own plan. So a reader gets this policy. */
const READER_POLICY = [
  rule("*", "deny", 900),
  ...["read_file", "glob", "grep_search", "list_directory"].map((tool) => rule(tool, "allow", 950)),
].join("\n");
/** Gemini CLI exits with the HTTP status modulo 256, and its result leaves the status out. */
const STATUSES = [401, 402, 403, 429, 503, 529];
const LONGEST_TEXT = 4 * 1024 * 1024;

const geminiHome = (env: Environment): string => join(env.GEMINI_CLI_HOME || homeOf(env), ".gemini");

function launch({ prompt, folder, tree, scratch, env, model, schema }: CliTask): CliLaunch {
  const policy = join(scratch, "policy.toml");
  const args = ["--skip-trust", "--output-format=stream-json", `--policy=${policy}`];
  args.push(...(schema ? ["--extensions=none", "--approval-mode=default"] : ["--approval-mode=auto_edit"]));
  if (schema || tree !== folder) args.push(`--include-directories=${tree}`);
  if (model) args.push(`--model=${model}`);
  const placed = schema ? fromAfar(prompt, folder) : prompt;
  return {
    args,
    // A reader starts outside the work tree, whose `.gemini/.env` would be loaded.
    cwd: schema ? scratch : folder,
    folders: [geminiHome(env)],
    input: withoutMentions(withoutCommand(withSchema(placed, schema))),
    // Settings are read before `--skip-trust` takes effect, so this keeps out the work tree's, even in a trusted folder.
    env: { GEMINI_CLI_TRUST_WORKSPACE: "false" },
    files: { [policy]: schema ? READER_POLICY : WORKER_POLICY },
  };
}

function readResult(result: JsonObject, transcript: Transcript): void {
  const message = textOf(objectOf(result.error).message) || textOf(result.status);
  transcript.ending = result.status === "success" ? { kind: "done" } : { kind: "error", message };
  for (const [model, counts] of Object.entries(objectOf(objectOf(result.stats).models))) {
    const { input_tokens, output_tokens, total_tokens, cached } = objectOf(counts);
    const input = amountOf(input_tokens) ?? 0;
    // Thinking is billed as output, and is only in the total.
    const output = Math.max(amountOf(output_tokens) ?? 0, (amountOf(total_tokens) ?? 0) - input);
    const requests = transcript.toolCalls + 1;
    transcript.tokens.set(model, { model, input, output, cacheRead: amountOf(cached) ?? 0, cacheWrite: 0, requests });
  }
}

function readEvent(event: JsonObject, transcript: Transcript): CliNotice[] {
  if (event.type === "init") transcript.session = textOf(event.session_id);
  if (event.type === "message" && event.role === "assistant") {
    transcript.text += textOf(event.content);
    if (transcript.text.length > 2 * LONGEST_TEXT) transcript.text = transcript.text.slice(-LONGEST_TEXT);
    return [{ kind: "step", text: "" }];
  }
  if (event.type !== "tool_use" && event.type !== "result") return [];
  // A message comes in pieces, and is whole only now.
  const said: CliNotice[] = transcript.text ? [{ kind: "step", text: transcript.text }] : [];
  if (event.type === "result") {
    readResult(event, transcript);
    return said;
  }
  transcript.text = "";
  transcript.toolCalls += 1;
  return [...said, { kind: "step", text: toolStep(event.tool_name, event.parameters) }];
}

function readLog(line: string): CliNotice[] {
  if (!/^Attempt \d+ failed/.test(line) || line.includes("Max attempts reached")) return [];
  // Gemini CLI announces a delay of its own choosing only after a quota error.
  const delay = /Retrying after (\d+)ms/.exec(line)?.[1];
  if (delay) return [{ kind: "retry", message: line, status: 429, retryAfterMs: Number(delay) }];
  return [{ kind: "retry", message: line }];
}

function readExit(exitCode: number | null, transcript: Transcript, record: Transcript): void {
  const status = STATUSES.find((candidate) => candidate % 256 === exitCode);
  if (status && transcript.ending?.kind === "error") transcript.ending.status = status;
  else if (status) transcript.ending = { kind: "error", message: `API Error: ${status}`, status };
  // Gemini CLI exits without waiting for a full pipe, and its last events are then lost.
  if (exitCode === 0 && !transcript.ending && record.ending) {
    transcript.ending = record.ending;
    transcript.text = record.text;
  }
}

function readEntry(entry: JsonObject, record: Transcript): void {
  if (entry.type === "user") record.ending = undefined;
  if (entry.type !== "gemini") return;
  record.text = textOf(entry.content);
  record.ending = listOf(entry.toolCalls).length === 0 ? { kind: "done" } : undefined;
  const count = (name: string): number => amountOf(objectOf(entry.tokens)[name]) ?? 0;
  const use = { input: count("input"), cacheRead: count("cached"), output: count("output") + count("thoughts") };
  record.tokens.set(textOf(entry.id), { ...use, model: textOf(entry.model), cacheWrite: 0 });
}

/** Gemini CLI has no command that says whether it is logged in, and may keep a key in the system's keychain. */
async function isLoggedIn(env: Environment): Promise<boolean | null> {
  if (env.GEMINI_API_KEY || env.GOOGLE_API_KEY || existsSync(join(geminiHome(env), "oauth_creds.json"))) return true;
  const mayHaveOne = ["settings.json", ".env"].some((name) => existsSync(join(geminiHome(env), name)));
  return mayHaveOne || env.GOOGLE_GENAI_USE_VERTEXAI || env.GOOGLE_GENAI_USE_GCA || env.CLOUD_SHELL ? null : false;
}

export const gemini: Adapter = {
  name: "gemini",
  title: "Gemini CLI",
  shortNames: [],
  provider: "google",
  install: "npm install -g @google/gemini-cli",
  login: { command: "gemini", variable: "GEMINI_API_KEY" },
  state: (env) => [geminiHome(env)],
  launch,
  readEvent,
  readLog,
  readExit,
  record: {
    find: (env, session) => findFile(join(geminiHome(env), "tmp"), 2, `-${session.slice(0, 8)}.jsonl`),
    readEntry,
  },
  isLoggedIn,
};

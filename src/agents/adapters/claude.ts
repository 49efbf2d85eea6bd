import { join } from "node:path";
import { amountOf, type JsonObject, listOf, objectOf, textOf } from "../../core/contract/json.ts";
import { homeOf } from "../../system/environment.ts";
import type { Environment } from "../../system/redact.ts";
import { jsonValuesIn } from "../json.ts";
import { toolStep } from "../lines.ts";
import { withInstructions, withoutCommand, withSchema } from "../prompt.ts";
import { findFile } from "../record.ts";
import type { Adapter, CliEnding, CliLaunch, CliNotice, CliTask, Transcript } from "./adapter.ts";

const ALWAYS = ["-p", "--output-format=stream-json", "--verbose", "--setting-sources=user", "--strict-mcp-config"];
const WORKER = ["--permission-mode=acceptEdits", "--tools=Bash,Read,Edit,Write,Grep,Glob", "--allowedTools=Bash"];
const READER = ["--permission-mode=dontAsk", "--tools=Read,Grep,Glob", "--safe-mode", "--no-session-persistence"];
/** The schema goes on the command line, where one argument may have only so many bytes. */
const LONGEST_SCHEMA = 30_000;
const SMALLEST_BUDGET = 0.0001;

const claudeHome = (env: Environment): string => env.CLAUDE_CONFIG_DIR || join(homeOf(env), ".claude");

function launch(task: CliTask): CliLaunch {
  const { folder, tree, scratch, model, budgetUsd, schema } = task;
  const json = JSON.stringify(schema ?? null);
  const takesSchema = schema?.type === "object" && json.length <= LONGEST_SCHEMA;
  const settings = join(scratch, "settings.json");
  const args = [...ALWAYS, ...(schema ? READER : WORKER), `--settings=${settings}`];
  if (takesSchema) args.push(`--json-schema=${json}`);
  if (model) args.push(`--model=${model}`);
  if (Number.isFinite(budgetUsd)) args.push(`--max-budget-usd=${Math.max(budgetUsd, SMALLEST_BUDGET).toFixed(4)}`);
  const prompt = withInstructions(task, ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"]);
  return {
    args,
    cwd: folder,
    folders: [claudeHome(task.env)],
    input: withoutCommand(takesSchema ? prompt : withSchema(prompt, schema)),
    // With few retries Claude Code gives up by itself, and reports the provider's own words.
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", CLAUDE_CODE_MAX_RETRIES: "4" },
    // This grants access and no more; `--add-dir` also loads what the folder configures.
    files: { [settings]: JSON.stringify({ permissions: { additionalDirectories: [tree] } }) },
  };
}

function readMessage(message: JsonObject, transcript: Transcript): CliNotice[] {
  // An error in the form of a message; the result repeats it.
  if (message.model === "<synthetic>") return [];
  const usage = objectOf(message.usage);
  const cacheRead = amountOf(usage.cache_read_input_tokens) ?? 0;
  const cacheWrite = amountOf(usage.cache_creation_input_tokens) ?? 0;
  const input = (amountOf(usage.input_tokens) ?? 0) + cacheRead + cacheWrite;
  const output = amountOf(usage.output_tokens) ?? 0;
  transcript.tokens.set(textOf(message.id), { model: textOf(message.model), input, cacheRead, cacheWrite, output });
  return listOf(message.content)
    .map(objectOf)
    .flatMap((block): CliNotice[] => {
      if (block.type === "tool_use") return [{ kind: "step", text: toolStep(block.name, block.input) }];
      if (block.type !== "text") return [];
      transcript.text = textOf(block.text);
      return [{ kind: "step", text: transcript.text }];
    });
}

function endingOf(result: JsonObject, limitEndsAt: number | undefined): CliEnding {
  if (result.subtype === "error_max_budget_usd") return { kind: "budget" };
  // The subtype is "success" even after an API error, and an error's subtype may come without the flag.
  if (result.is_error !== true && !textOf(result.subtype).startsWith("error_")) return { kind: "done" };
  const message = textOf(result.result) || listOf(result.errors).map(textOf).join(" ") || textOf(result.subtype);
  const retryAfterMs = limitEndsAt && Math.max(0, limitEndsAt - Date.now());
  return { kind: "error", message, status: amountOf(result.api_error_status), retryAfterMs };
}

function readEvent(event: JsonObject, transcript: Transcript): CliNotice[] {
  transcript.session ||= textOf(event.session_id);
  if (event.type === "assistant") return readMessage(objectOf(event.message), transcript);
  if (event.type === "system" && event.subtype === "api_retry") {
    const status = amountOf(event.error_status);
    const message = `API Error: ${status ?? ""} ${textOf(event.error)}`;
    return [{ kind: "retry", message, status, retryAfterMs: amountOf(event.retry_delay_ms) }];
  }
  if (event.type === "rate_limit_event") {
    const { status, resetsAt } = objectOf(event.rate_limit_info);
    const seconds = status === "rejected" ? amountOf(resetsAt) : undefined;
    transcript.limitEndsAt = seconds && seconds * 1000;
  }
  if (event.type === "result") {
    transcript.ending = endingOf(event, transcript.limitEndsAt);
    if (transcript.ending.kind === "done") transcript.text = textOf(event.result) || transcript.text;
    transcript.answer = event.structured_output;
    transcript.costUsd = amountOf(event.total_cost_usd);
  }
  return [];
}

export const claude: Adapter = {
  name: "claude",
  title: "Claude Code",
  shortNames: ["haiku", "sonnet", "opus"],
  provider: "anthropic",
  install: "npm install -g @anthropic-ai/claude-code",
  login: { command: "claude auth login", variable: "ANTHROPIC_API_KEY" },
  // On macOS the login is in the keychain.
  state: (env) => [claudeHome(env), join(homeOf(env), ".claude.json"), join(homeOf(env), "Library", "Keychains")],
  launch,
  readEvent,
  record: {
    find: (env, session) => findFile(join(claudeHome(env), "projects"), 1, `${session}.jsonl`),
    readEntry(entry, record) {
      if (entry.type === "assistant") readMessage(objectOf(entry.message), record);
      if (entry.type === "cost-state") record.costUsd = amountOf(entry.totalCostUSD);
    },
  },
  async isLoggedIn(_env, run) {
    const { loggedIn } = objectOf(jsonValuesIn((await run(["auth", "status"])).stdout)[0]);
    return typeof loggedIn === "boolean" ? loggedIn : null;
  },
};

import { amountOf, type JsonObject, jsonValuesIn, listOf, objectOf, textOf } from "../json.ts";
import { toolStep } from "../lines.ts";
import { withoutCommand, withSchema } from "../prompt.ts";
import type { Adapter, Ending, Launch, News, Task, Transcript } from "./adapter.ts";

const ALWAYS = ["-p", "--output-format=stream-json", "--verbose", "--setting-sources=user", "--strict-mcp-config"];
const WORKER = ["--permission-mode=acceptEdits", "--tools=Bash,Read,Edit,Write,Grep,Glob", "--allowedTools=Bash"];
const READER = ["--permission-mode=dontAsk", "--tools=Read,Grep,Glob", "--safe-mode", "--no-session-persistence"];
/** The schema goes on the command line, which cmd.exe limits to 8,191 characters after escaping. */
const LONGEST_SCHEMA = process.platform === "win32" ? 2000 : 30_000;
const SMALLEST_BUDGET = 0.0001;

function launch({ prompt, folder, tree, model, budgetUsd, schema }: Task): Launch {
  const json = JSON.stringify(schema ?? null);
  const takesSchema = schema?.type === "object" && json.length <= LONGEST_SCHEMA;
  const args = [...ALWAYS, ...(schema ? READER : WORKER)];
  if (takesSchema) args.push(`--json-schema=${json}`);
  if (tree !== folder) args.push(`--add-dir=${tree}`);
  if (model) args.push(`--model=${model}`);
  if (Number.isFinite(budgetUsd)) args.push(`--max-budget-usd=${Math.max(budgetUsd, SMALLEST_BUDGET).toFixed(4)}`);
  return {
    args,
    cwd: folder,
    input: withoutCommand(takesSchema ? prompt : withSchema(prompt, schema)),
    // With few retries it ends by itself, and so still reports its cost.
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", CLAUDE_CODE_MAX_RETRIES: "3" },
  };
}

function readMessage(message: JsonObject, transcript: Transcript): News[] {
  const usage = objectOf(message.usage);
  const cacheRead = amountOf(usage.cache_read_input_tokens) ?? 0;
  const cacheWrite = amountOf(usage.cache_creation_input_tokens) ?? 0;
  const input = (amountOf(usage.input_tokens) ?? 0) + cacheRead + cacheWrite;
  const output = amountOf(usage.output_tokens) ?? 0;
  transcript.tokens.set(textOf(message.id), { model: textOf(message.model), input, cacheRead, cacheWrite, output });
  return listOf(message.content)
    .map(objectOf)
    .flatMap((block): News[] => {
      if (block.type === "tool_use") return [{ kind: "step", text: toolStep(block.name, block.input) }];
      if (block.type !== "text") return [];
      transcript.text = textOf(block.text);
      return [{ kind: "step", text: transcript.text }];
    });
}

function endingOf(result: JsonObject): Ending {
  if (result.subtype === "error_max_budget_usd") return { kind: "budget" };
  // The subtype is "success" even after an API error.
  if (result.is_error !== true) return { kind: "done" };
  const message = textOf(result.result) || listOf(result.errors).map(textOf).join(" ") || textOf(result.subtype);
  return { kind: "error", message, status: amountOf(result.api_error_status) };
}

function readEvent(event: JsonObject, transcript: Transcript): News[] {
  if (event.type === "assistant") return readMessage(objectOf(event.message), transcript);
  if (event.type === "system" && event.subtype === "api_retry") {
    const status = amountOf(event.error_status);
    return [{ kind: "retry", message: `API Error: ${status ?? ""} ${textOf(event.error)}`, status }];
  }
  if (event.type === "result") {
    transcript.ending = endingOf(event);
    transcript.text = textOf(event.result) || transcript.text;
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
  launch,
  readEvent,
  async isLoggedIn(_env, run) {
    const { loggedIn } = objectOf(jsonValuesIn((await run(["auth", "status"])).stdout)[0]);
    return typeof loggedIn === "boolean" ? loggedIn : null;
  },
};

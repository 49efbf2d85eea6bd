import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { type JsonObject, objectOf, parseJson, textOf } from "../../core/contract/json.ts";
import { homeOf } from "../../system/environment.ts";
import type { Environment } from "../../system/redact.ts";
import { fromAfar, withInstructions } from "../prompt.ts";
import { refusalOf } from "../refusal.ts";
import type { Adapter, CliLaunch, CliNotice, CliTask, Transcript } from "./adapter.ts";

const READER = "donewhen-reader";
/** OpenCode writes without asking. An agent's own rules come after all of the user's, and the last that matches wins. */
function readerOf(tree: string): JsonObject {
  const reads = { read: "allow", glob: "allow", grep: "allow", list: "allow" };
  return { mode: "primary", permission: { "*": "deny", ...reads, external_directory: { [`${tree}/*`]: "allow" } } };
}

function ownFolders(env: Environment): [data: string, ...others: string[]] {
  const folder = (variable: string, usual: string): string =>
    join(env[variable] || join(homeOf(env), usual), "opencode");
  return [
    folder("XDG_DATA_HOME", ".local/share"),
    folder("XDG_STATE_HOME", ".local/state"),
    folder("XDG_CONFIG_HOME", ".config"),
  ];
}

/** These settings outrank the user's files. What the user gives in the same variable is kept. */
function settingsFor({ tree, env, model, schema }: CliTask): string {
  const own = objectOf(parse(env.OPENCODE_CONFIG_CONTENT ?? ""));
  return JSON.stringify({
    ...own,
    ...(model && { model }),
    // It would keep a copy of each work tree for ever, and pay for a title that its cost leaves out.
    snapshot: false,
    agent: { ...objectOf(own.agent), title: { disable: true }, ...(schema && { [READER]: readerOf(tree) }) },
    // A language server may be a program of the work tree's.
    ...(schema && { default_agent: READER, lsp: false }),
  });
}

function launch(task: CliTask): CliLaunch {
  const { prompt, folder, scratch, schema } = task;
  return {
    args: ["acp", "--print-logs", "--log-level=INFO"],
    // A reader starts outside the work tree, whose plugins are imported even with its settings turned off.
    cwd: schema ? scratch : folder,
    folders: ownFolders(task.env),
    input: schema ? fromAfar(prompt, folder) : withInstructions(task, ["AGENTS.md", "CLAUDE.md"]),
    env: {
      OPENCODE_CONFIG_CONTENT: settingsFor(task),
      OPENCODE_DISABLE_PROJECT_CONFIG: "1",
      // It also listens on loopback, where anyone could otherwise give it orders.
      OPENCODE_SERVER_PASSWORD: randomUUID(),
    },
  };
}

/** The protocol tells nothing of its retries, and it sleeps through any `Retry-After`. */
function readLog(line: string): CliNotice[] {
  if (!line.startsWith("timestamp=") || !line.includes(" small=false ")) return [];
  if (line.includes(" message=stream ")) return [{ kind: "awake" }];
  if (!line.includes(' message="stream error" ')) return [];
  const quoted = / error\.error=("(?:[^"\\]|\\.)*")/.exec(line)?.[1] ?? "";
  const message = textOf(parseJson(quoted)).replace(/^AI_\w+: /, "") || "stream error";
  return [
    { kind: "retry", message },
    { kind: "asleep", message },
  ];
}

function readExit(_exitCode: number | null, transcript: Transcript): void {
  const { ending, failures, toolCalls, tokens, costUsd } = transcript;
  if (ending?.kind === "error" && toolCalls === 0 && !transcript.text && !refusalOf(ending)) {
    // With no provider that it can use, it opens a session all the same.
    const hasNoModel =
      ending.message === "OpenCode service failure" && ["", "unknown"].includes(transcript.model ?? "");
    // It never gives the status. A request that it does not retry got a 4xx other than 429, which would come again.
    if (hasNoModel || failures === 1) ending.status ??= 403;
  }
  // It reports no dollars for a model that it has no price for, and its tokens are those of the last request alone.
  if (costUsd || toolCalls === 0) return;
  tokens.clear();
  transcript.costUsd = undefined;
}

export const opencode: Adapter = {
  name: "opencode",
  title: "OpenCode",
  shortNames: [],
  install: "npm install -g opencode-ai",
  login: { command: "opencode auth login", variable: "OPENCODE_API_KEY" },
  acp: {},
  // Its installer makes the last, which it then takes for one more folder of settings.
  state: (env) => [...ownFolders(env), join(homeOf(env), ".opencode")],
  launch,
  chatter: /^timestamp=\S+ level=(?:INFO|WARN) /,
  readLog,
  readExit,
  // It takes the keys of dozens of providers from the environment, and has models that need none.
  isLoggedIn: async (env) =>
    env.OPENCODE_API_KEY || env.OPENCODE_AUTH_CONTENT || existsSync(join(ownFolders(env)[0], "auth.json"))
      ? true
      : null,
};

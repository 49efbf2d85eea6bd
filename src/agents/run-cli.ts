import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { JsonObject } from "../core/contract/json.ts";
import { type JobResult, runJob } from "../system/job.ts";
import { denialIn } from "../system/sandbox/denial.ts";
import { withAccess } from "../system/sandbox/open.ts";
import { temporaryFolder } from "../system/temporary.ts";
import type { Adapter, CliLaunch, CliTask, TokenUse, Transcript } from "./adapters/adapter.ts";
import type { AgentRequest, RawReply, Stop } from "./agent.ts";
import { shortLine } from "./lines.ts";
import { OutputListener } from "./listener.ts";
import { withoutParentAgent } from "./parent.ts";
import { priceOf } from "./price.ts";
import { readRecord } from "./record.ts";
import { stopForRefusal } from "./stop.ts";
import { agentMessages } from "./words.ts";

export interface Cli {
  adapter: Adapter;
  program: string;
  model: string | undefined;
}

const UNKNOWN_OPTION = /unknown (?:option|arguments?|feature flag)\b|unexpected argument/i;
/** How Claude Code, Codex and Gemini CLI say that they cannot read their settings. */
const BAD_SETTINGS = /^(?:Configuration error in |Error loading config\.toml|Error in .{1,1000}settings\.json: )/;

function treeOf(folder: string): string {
  for (let at = folder; at !== dirname(at); at = dirname(at)) if (existsSync(join(at, ".git"))) return at;
  return folder;
}

function prepare({ adapter, model }: Cli, request: AgentRequest, schema: JsonObject | undefined): [CliTask, CliLaunch] {
  const folder = realpathSync(request.folder);
  mkdirSync(request.scratch, { recursive: true });
  const scratch = temporaryFolder(adapter.name, request.scratch);
  const { prompt, budgetUsd } = request;
  const env = withoutParentAgent(request.env);
  const task = {
    prompt,
    folder,
    tree: treeOf(folder),
    scratch,
    env,
    model,
    budgetUsd,
    schema,
    isConfined: request.sandbox !== undefined,
  };
  // It could not make the folder from inside.
  if (task.isConfined) mkdirSync(adapter.state(env)[0], { recursive: true, mode: 0o700 });
  const launch = adapter.launch(task);
  for (const [path, content] of Object.entries(launch.files ?? {})) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  return [task, launch];
}

function stopOf(adapter: Adapter, heard: OutputListener, result: JobResult, request: AgentRequest): Stop {
  // The exit code cannot tell: Claude Code exits 0 on SIGINT.
  if (request.signal?.aborted) return { kind: "interrupted" };
  if (heard.gaveUp) return heard.gaveUp;
  if (result.timedOut) return { kind: "timeout" };
  const { ending } = heard.transcript;
  if (ending?.kind === "budget" || (ending?.kind === "done" && result.exitCode === 0)) return { kind: ending.kind };
  const messages = agentMessages[request.lang];
  const line = (text: string): string => shortLine(text, request.redactor);
  const stderr = heard.lastErrors();
  const complaints = ending?.kind === "error" ? [ending.message] : heard.hasSpoken ? [] : stderr;
  const at = complaints.findIndex((message) => BAD_SETTINGS.test(message));
  // The place may be on the next line.
  if (at >= 0)
    return {
      kind: "unusable",
      detail: line(complaints.slice(at, at + 2).join(" ")),
      fix: messages.mendSettings(adapter.title),
    };
  if (ending?.kind === "error")
    return stopForRefusal(ending, request, adapter) ?? { kind: "failed", detail: line(ending.message) };
  if (result.exitCode === 0) return { kind: "failed", detail: messages.noResult };

  const badOption = heard.hasSpoken ? undefined : stderr.find((message) => UNKNOWN_OPTION.test(message));
  if (badOption) return { kind: "unusable", detail: line(badOption), fix: messages.update(adapter.install) };
  const detail = line(messages.exited(result.exitCode, stderr.at(-1) ?? ""));
  if (result.exitCode === 126 || result.exitCode === 127)
    return { kind: "unusable", detail, fix: messages.doesNotStart(adapter.install) };
  // After the first event, stderr may still hold a refusal that a retry has overcome.
  const refusals = heard.hasSpoken
    ? []
    : stderr.flatMap((message) => stopForRefusal({ message }, request, adapter) ?? []);
  return refusals[0] ?? { kind: "failed", detail };
}

async function costOf(adapter: Adapter, transcript: Transcript, record: Transcript): ReturnType<typeof priceOf> {
  const reported = transcript.costUsd ?? record.costUsd;
  if (reported) return { costUsd: reported };
  // Either may miss requests: the events when the turn is cut short, the record when it holds only the main model's.
  const [told, recorded] = [[...transcript.tokens.values()], [...record.tokens.values()]];
  const size = (uses: TokenUse[]): number => uses.reduce((sum, use) => sum + use.input + use.output, 0);
  const isRecordBetter = size(recorded) >= size(told) || (recorded.length > 0 && told.some((use) => !use.model));
  const uses = isRecordBetter ? recorded : told;
  // A reported zero is true only when nothing was used; otherwise the CLI has no price for the model.
  return size(uses) === 0 ? { costUsd: reported ?? null } : priceOf(uses, adapter.provider);
}

/** Runs a CLI that we have an adapter for. */
export async function runCli(cli: Cli, request: AgentRequest, schema?: JsonObject): Promise<RawReply> {
  let task: CliTask;
  let launch: CliLaunch;
  try {
    [task, launch] = prepare(cli, request, schema);
  } catch (error) {
    const detail = shortLine(agentMessages[request.lang].cannotPrepare(String(error)), request.redactor);
    return { text: "", costUsd: null, stop: { kind: "failed", detail } };
  }
  const heard = new OutputListener(cli.adapter, request, cli.model);
  const sandbox = withAccess(request.sandbox, "write", [...cli.adapter.state(task.env), task.scratch]);
  try {
    const result = await runJob({
      sandbox,
      command: cli.program,
      args: launch.args,
      cwd: launch.cwd,
      env: { ...task.env, ...launch.env },
      input: launch.input,
      timeoutMs: request.timeoutMs,
      signal: heard.signal,
      log: request.log,
      redactor: request.redactor,
      onLine: (line, stream) => heard.hear(line, stream),
    });
    const { transcript } = heard;
    const record = await readRecord(cli.adapter, task.env, transcript.costUsd ? undefined : transcript.session);
    cli.adapter.readExit?.(result.exitCode, transcript, record);
    // Its events hold every file that it read, so only its own words tell of a denial.
    const said = request.redactor.text(
      [transcript.text, ...(result.exitCode === 0 ? [] : heard.lastErrors())].join("\n"),
    );
    return {
      denied: sandbox && denialIn(said, sandbox),
      text: request.redactor.text(transcript.text),
      answer: transcript.answer,
      ...(await costOf(cli.adapter, transcript, record)),
      stop: stopOf(cli.adapter, heard, result, request),
    };
  } finally {
    rmSync(task.scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

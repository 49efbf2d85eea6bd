import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { JsonObject } from "../core/contract/json.ts";
import { runJob } from "../system/job.ts";
import { denialIn } from "../system/sandbox/denial.ts";
import { withAccess } from "../system/sandbox/open.ts";
import { temporaryFolder } from "../system/temporary.ts";
import type { Cli, CliLaunch, CliTask, Driver, TokenUse, Transcript } from "./adapters/adapter.ts";
import type { AgentRequest, RawReply } from "./agent.ts";
import { stopOf } from "./cli-stop.ts";
import { type Call, type Dialogue, oneWay } from "./dialogue.ts";
import { environmentFor } from "./environment.ts";
import { shortLine } from "./lines.ts";
import { OutputListener } from "./listener.ts";
import { priceOf } from "./price.ts";
import { readRecord } from "./record.ts";
import { followLog } from "./retry-log.ts";
import { agentMessages } from "./words.ts";

function treeOf(folder: string): string {
  for (let at = folder; at !== dirname(at); at = dirname(at)) if (existsSync(join(at, ".git"))) return at;
  return folder;
}

function prepare(
  { driver, adapter, model }: Cli,
  request: AgentRequest,
  schema: JsonObject | undefined,
): [CliTask, CliLaunch] {
  const folder = realpathSync(request.folder);
  mkdirSync(request.scratch, { recursive: true });
  const scratch = temporaryFolder(adapter?.name ?? "acp", request.scratch);
  const { prompt, budgetUsd } = request;
  const env = environmentFor(request.env, adapter);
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
  const launch = driver.launch(task);
  if (task.isConfined) for (const path of launch.folders ?? []) mkdirSync(path, { recursive: true, mode: 0o700 });
  for (const [path, content] of Object.entries(launch.files ?? {})) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  return [task, launch];
}

async function costOf(driver: Driver, transcript: Transcript, record: Transcript): ReturnType<typeof priceOf> {
  const reported = transcript.costUsd ?? record.costUsd;
  if (reported) return { costUsd: reported };
  // Either may miss requests: the events when the turn is cut short, the record when it holds only the main model's.
  const [told, recorded] = [[...transcript.tokens.values()], [...record.tokens.values()]];
  const size = (uses: TokenUse[]): number => uses.reduce((sum, use) => sum + use.input + use.output, 0);
  const isRecordBetter = size(recorded) >= size(told) || (recorded.length > 0 && told.some((use) => !use.model));
  const uses = isRecordBetter ? recorded : told;
  // A reported zero is true only when nothing was used; otherwise the CLI has no price for the model.
  return size(uses) === 0 ? { costUsd: reported ?? null } : priceOf(uses, driver.provider);
}

async function dialogueFor(call: Call): Promise<Dialogue> {
  const { driver } = call.cli;
  if ("readEvent" in driver) return oneWay(call, driver.readEvent);
  const { AcpDialogue } = await import("./acp/dialogue.ts");
  return new AcpDialogue(call, driver.acp);
}

/** Runs a CLI whose output we understand. */
export async function runCli(cli: Cli, request: AgentRequest, schema?: JsonObject): Promise<RawReply> {
  let task: CliTask;
  let launch: CliLaunch;
  try {
    [task, launch] = prepare(cli, request, schema);
  } catch (error) {
    const detail = shortLine(agentMessages[request.lang].cannotPrepare(String(error)), request.redactor);
    return { text: "", costUsd: null, stop: { kind: "failed", detail } };
  }
  const { driver } = cli;
  const heard = new OutputListener(cli, request);
  const { transcript } = heard;
  const call = { cli, request, task, launch, heard };
  const dialogue = await dialogueFor(call);
  const stopFollowing = followLog(call);
  const sandbox = withAccess(request.sandbox, "write", [...driver.state(task.env), task.scratch]);
  try {
    const result = await runJob({
      sandbox,
      command: cli.program,
      args: launch.args,
      cwd: launch.cwd,
      env: { ...task.env, ...launch.env },
      input: dialogue.input,
      windDown: dialogue.windDown,
      timeoutMs: request.timeoutMs,
      signal: heard.signal,
      log: request.log,
      redactor: request.redactor,
      onLine: (line, stream) => (stream === "stdout" ? dialogue.hear(line) : heard.hearStderr(line)),
    }).finally(async () => {
      await dialogue.close?.();
      stopFollowing();
      heard.hangUp();
    });
    const record = await readRecord(driver, task.env, transcript.costUsd ? undefined : transcript.session);
    driver.readExit?.(result.exitCode, transcript, record);
    // Its events hold every file that it read, so only its own words tell of a denial.
    const { text, ending } = transcript;
    const isWell = result.exitCode === 0 || ending?.kind === "done";
    const said = [text, ending && "message" in ending ? ending.message : "", ...(isWell ? [] : heard.lastErrors())];
    const denied = sandbox && denialIn(request.redactor.text(said.join("\n")), sandbox);
    return {
      denied,
      text: request.redactor.text(transcript.text),
      answer: transcript.answer,
      ...(await costOf(driver, transcript, record)),
      stop: stopOf(call, result, denied),
    };
  } finally {
    rmSync(task.scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

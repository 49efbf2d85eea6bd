import { amountOf, type JsonObject, objectOf, parseJson, textOf } from "../core/contract/json.ts";
import { type JobResult, runJob } from "../system/job.ts";
import { withAccess } from "../system/sandbox/open.ts";
import type { CliError } from "./adapters/adapter.ts";
import { stateOfAll } from "./adapters/table.ts";
import type { AgentRequest, RawReply, Stop } from "./agent.ts";
import { environmentFor } from "./environment.ts";
import { lastLines, shortLine } from "./lines.ts";
import { withSchema } from "./prompt.ts";
import { isNotice } from "./refusal.ts";
import { stopForRefusal } from "./stop.ts";
import { agentMessages } from "./words.ts";

const LINES_READ = 6;
/** A POSIX shell's exit codes for a program that is not executable, and for one that is not found. */
const CANNOT_START = [126, 127];

/** A wrapped CLI prints its notice as a plain line or inside its last JSON event. */
function complaintsIn(line: string): CliError[] {
  const event = objectOf(parseJson(line));
  if (event.type === "result" && event.is_error === true)
    return [{ message: textOf(event.result), status: amountOf(event.api_error_status) }];
  if (event.type === "turn.failed" || (event.type === "result" && event.status === "error"))
    return [{ message: textOf(objectOf(event.error).message) }];
  return isNotice(line) ? [{ message: line }] : [];
}

function stopOf(result: JobResult, request: AgentRequest): Stop {
  if (result.aborted) return { kind: "interrupted" };
  if (result.timedOut) return { kind: "timeout" };
  if (result.exitCode === 0) return { kind: "done" };
  const messages = agentMessages[request.lang];
  const lines = lastLines(result.output, LINES_READ);
  const detail = shortLine(messages.exited(result.exitCode, lines.at(-1) ?? ""), request.redactor);
  if (CANNOT_START.includes(result.exitCode ?? 0)) return { kind: "unusable", detail, fix: messages.checkCommand };
  const refusals = lines.flatMap(complaintsIn).flatMap((complaint) => stopForRefusal(complaint, request) ?? []);
  return refusals.at(-1) ?? { kind: "failed", detail };
}

function splitCost(stdout: string): Omit<RawReply, "stop"> {
  const text = stdout.trimEnd();
  const lastLine = text.lastIndexOf("\n") + 1;
  const { cost_usd: cost, ...rest } = objectOf(parseJson(text.slice(lastLine)));
  const costUsd = amountOf(cost);
  if (costUsd === undefined) return { text, costUsd: null };
  // One JSON object may hold both the answer and the cost.
  return { text: text.slice(0, lastLine).trimEnd(), costUsd, ...(Object.keys(rest).length > 0 && { answer: rest }) };
}

/** Runs any shell command as the agent. */
export async function runCommand(command: string, request: AgentRequest, schema?: JsonObject): Promise<RawReply> {
  const { redactor, onStep, budgetUsd } = request;
  // A stream, so that the lines of a private key are known for what they are.
  const redact = { stdout: redactor.stream(), stderr: redactor.stream() };
  const result = await runJob({
    command,
    cwd: request.folder,
    env: {
      ...environmentFor(request.env),
      DONEWHEN_BUDGET_USD: Number.isFinite(budgetUsd) ? String(Number(budgetUsd.toFixed(6))) : undefined,
    },
    // The command may wrap any of the CLIs.
    sandbox: withAccess(request.sandbox, "write", stateOfAll(request.env)),
    input: withSchema(request.prompt, schema),
    timeoutMs: request.timeoutMs,
    signal: request.signal,
    log: request.log,
    redactor,
    onLine:
      onStep &&
      ((line, stream): void => {
        const step = shortLine(redact[stream](Buffer.from(`${line}\n`)).toString(), redactor);
        if (step) onStep(step);
      }),
  });
  const isSilent = result.stdout.trim() === "";
  const complaint = isSilent ? lastLines(result.output, LINES_READ).join("\n") : "";
  return {
    ...splitCost(result.stdout),
    ...(complaint && { complaint }),
    denied: result.denied,
    stop: stopOf(result, request),
  };
}

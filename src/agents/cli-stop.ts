import type { JobResult } from "../system/job.ts";
import type { Denial } from "../system/sandbox/denial.ts";
import type { CliError } from "./adapters/adapter.ts";
import type { Stop } from "./agent.ts";
import type { Call } from "./dialogue.ts";
import { lastLines, shortLine } from "./lines.ts";
import { stopForDenial, stopForRefusal } from "./stop.ts";
import { agentMessages } from "./words.ts";

const UNKNOWN_OPTION = /unknown (?:option|arguments?|feature flag)\b|unexpected argument/i;
/** How the CLIs say that they cannot read their settings. */
const BAD_SETTINGS = /^(?:Configuration error in |Error loading config\.toml|Error in .{1,1000}settings\.json: )/;

/** What a CLI says of its settings, its options or its login before its first event. */
function stopAtStart({ cli: { adapter }, heard, request }: Call, { exitCode }: JobResult): Stop | undefined {
  const messages = agentMessages[request.lang];
  const unusable = (text: string, fix: string): Stop => ({
    kind: "unusable",
    detail: shortLine(text, request.redactor),
    fix,
  });
  const { ending } = heard.transcript;
  // After the first event, stderr may still hold a refusal that a retry has overcome.
  const complaints = ending?.kind === "error" ? [ending.message] : heard.hasSpoken ? [] : heard.lastErrors();
  const at = complaints.findIndex((message) => BAD_SETTINGS.test(message));
  // The place may be on the next line.
  if (adapter && at >= 0) return unusable(complaints.slice(at, at + 2).join(" "), messages.mendSettings(adapter.title));
  if (ending?.kind === "error" || exitCode === 0) return undefined;
  const badOption = complaints.find((message) => UNKNOWN_OPTION.test(message));
  if (adapter && badOption) return unusable(badOption, messages.update(adapter.install));
  if (exitCode === 126 || exitCode === 127) {
    const fix = adapter ? messages.doesNotStart(adapter.install) : messages.checkCommand;
    return unusable(messages.exited(exitCode, heard.lastErrors().at(-1) ?? ""), fix);
  }
  return complaints.flatMap((message) => stopForRefusal({ message }, request, adapter) ?? [])[0];
}

/** A program that opens no session would fail in every turn, so only a person can help. */
function stopForHandshake(
  call: Call,
  { message, ...told }: Partial<CliError>,
  result: JobResult,
  denied?: Denial,
): Stop {
  const {
    cli: { adapter },
    heard,
    request,
  } = call;
  const messages = agentMessages[request.lang];
  const known = message ? stopForRefusal({ message, ...told }, request, adapter) : stopAtStart(call, result);
  if (known) return known;
  const lastWords = heard.lastErrors().at(-1) ?? lastLines(result.stdout, 1)[0] ?? "";
  const reason = shortLine(message ?? messages.exited(result.exitCode, lastWords), request.redactor);
  const fix = adapter ? messages.checkAcpAgent(adapter.name, adapter.install) : messages.checkAcpCommand;
  const detail = messages.noSession(reason);
  return denied
    ? stopForDenial({ stop: { kind: "failed", detail }, denied }, request.lang)
    : { kind: "unusable", detail, fix };
}

/** Why a CLI stopped. */
export function stopOf(call: Call, result: JobResult, denied?: Denial): Stop {
  const {
    cli: { driver, adapter, model = "" },
    heard,
    request,
  } = call;
  const messages = agentMessages[request.lang];
  const failed = (text: string): Stop => ({ kind: "failed", detail: shortLine(text, request.redactor) });
  // The exit code cannot tell: Claude Code exits 0 on SIGINT.
  if (request.signal?.aborted) return { kind: "interrupted" };
  if (heard.gaveUp) return heard.gaveUp;
  const { ending } = heard.transcript;
  // Under the protocol the answer ends the turn. It is we who end the program, so its exit tells nothing.
  const isAnswered = "acp" in driver && ending !== undefined;
  if (result.timedOut && !isAnswered) return { kind: "timeout" };
  if (ending?.kind === "budget" || (ending?.kind === "done" && (isAnswered || result.exitCode === 0)))
    return { kind: ending.kind };
  if (ending?.kind === "no-session") return stopForHandshake(call, ending, result, denied);
  if (ending?.kind === "no-model")
    return { kind: "unusable", detail: messages.noSuchModel(model), fix: messages.chooseModel(adapter?.name ?? "") };
  const known = stopAtStart(call, result);
  if (known) return known;
  if (ending?.kind === "error") return stopForRefusal(ending, request, adapter) ?? failed(ending.message);
  return failed(
    result.exitCode === 0 ? messages.noResult : messages.exited(result.exitCode, heard.lastErrors().at(-1) ?? ""),
  );
}

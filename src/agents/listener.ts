import { type Adapter, type CliError, type CliNotice, emptyTranscript, type Transcript } from "./adapters/adapter.ts";
import type { AgentRequest, Stop } from "./agent.ts";
import { objectIn } from "./json.ts";
import { lastLines, shortLine } from "./lines.ts";
import { stopForRefusal } from "./stop.ts";
import { agentMessages } from "./words.ts";

/** The CLIs would retry for minutes. We stop one after this many failures in a row, over this much time. */
const PATIENCE = { failures: 3, ms: 10_000 };
/** The first retry may renew a login. */
const LOGIN_FAILURES = 2;
/** A longer wait is the caller's, where it uses up no turn's time. */
const LONGEST_WAIT_MS = 20_000;
const STDERR_KEPT = 16_384;

/** Follows a CLI's output line by line, and tells it to stop when its retries lead nowhere. */
export class OutputListener {
  readonly transcript: Transcript = emptyTranscript();
  readonly signal: AbortSignal;
  /** Why we stopped the CLI, if we did. */
  gaveUp: Stop | undefined;
  /** Whether the CLI has printed any event. */
  hasSpoken = false;
  private readonly patience = new AbortController();
  private failures = 0;
  private failingSince = 0;
  private stderr = "";

  constructor(
    private readonly adapter: Adapter,
    private readonly request: AgentRequest,
    model: string | undefined,
  ) {
    this.transcript.model = model;
    this.signal = AbortSignal.any([this.patience.signal, ...(request.signal ? [request.signal] : [])]);
  }

  hear(line: string, stream: "stdout" | "stderr"): void {
    for (const news of stream === "stdout" ? this.readStdout(line) : this.readStderr(line)) {
      if (news.kind === "step") this.failures = 0;
      if (news.kind === "retry" && this.failures++ === 0) this.failingSince = performance.now();
      if (news.kind === "retry" || news.kind === "wait") this.weigh(news);
      const { onStep, redactor, lang } = this.request;
      if (!onStep || news.kind === "wait") continue;
      const step = shortLine(news.kind === "step" ? news.text : agentMessages[lang].retrying(news.message), redactor);
      if (step) onStep(step);
    }
  }

  lastErrors(): string[] {
    return lastLines(this.stderr, Number.POSITIVE_INFINITY);
  }

  private readStdout(line: string): CliNotice[] {
    const event = objectIn(line);
    if (!event) return [];
    this.hasSpoken = true;
    return this.adapter.readEvent(event, this.transcript);
  }

  private readStderr(line: string): CliNotice[] {
    const start = line.slice(0, STDERR_KEPT);
    this.stderr += `${start}\n`;
    if (this.stderr.length > 2 * STDERR_KEPT) this.stderr = this.stderr.slice(-STDERR_KEPT);
    return this.adapter.readStderr?.(start) ?? [];
  }

  private weigh(complaint: CliError): void {
    const { request, adapter, failures } = this;
    const detail = shortLine(complaint.message, request.redactor);
    const stop: Stop = stopForRefusal(complaint, request, adapter) ?? { kind: "failed", detail };
    const isHopeless =
      (stop.kind === "unusable" && failures >= LOGIN_FAILURES) ||
      (stop.kind === "rate-limit" && (stop.retryAfterMs ?? 0) > LONGEST_WAIT_MS) ||
      (failures >= PATIENCE.failures && performance.now() - this.failingSince > PATIENCE.ms);
    if (!isHopeless) return;
    this.gaveUp ??= stop;
    this.patience.abort();
  }
}

import { type Cli, type CliError, type CliNotice, emptyTranscript, type Transcript } from "./adapters/adapter.ts";
import type { AgentRequest, Stop } from "./agent.ts";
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
  /** Whether the CLI has printed any event, or opened a session. */
  hasSpoken = false;
  private readonly patience = new AbortController();
  private sleep: NodeJS.Timeout | undefined;
  private failingSince = 0;
  private stderr = "";

  constructor(
    private readonly cli: Cli,
    private readonly request: AgentRequest,
  ) {
    this.transcript.model = cli.model;
    this.signal = AbortSignal.any([this.patience.signal, ...(request.signal ? [request.signal] : [])]);
  }

  hear(notices: readonly CliNotice[]): void {
    const { transcript } = this;
    for (const news of notices) {
      clearTimeout(this.sleep);
      if (news.kind === "asleep") this.sleep = setTimeout(() => this.wake(news.message), LONGEST_WAIT_MS);
      if (news.kind === "step") transcript.failures = 0;
      if (news.kind === "retry" && transcript.failures++ === 0) this.failingSince = performance.now();
      if (news.kind === "retry" || news.kind === "wait") this.weigh(news);
      if (news.kind === "step") this.show(news.text);
      if (news.kind === "retry" || news.kind === "hiccup")
        this.show(agentMessages[this.request.lang].retrying(news.message));
    }
  }

  hearLog(line: string): void {
    this.hear(this.cli.driver.readLog?.(line.slice(0, STDERR_KEPT), this.transcript) ?? []);
  }

  hearStderr(line: string): void {
    if (!this.cli.driver.chatter?.test(line)) this.stderr += `${line.slice(0, STDERR_KEPT)}\n`;
    if (this.stderr.length > 2 * STDERR_KEPT) this.stderr = this.stderr.slice(-STDERR_KEPT);
    this.hearLog(line);
  }

  lastErrors(): string[] {
    return lastLines(this.stderr, Number.POSITIVE_INFINITY);
  }

  /** Stops the CLI, if it still runs. */
  hangUp(): void {
    clearTimeout(this.sleep);
    this.patience.abort();
  }

  private show(text: string): void {
    const { onStep, redactor } = this.request;
    const step = onStep && shortLine(text, redactor);
    if (step) onStep(step);
  }

  /** Only a provider's `Retry-After` makes a CLI wait so long, whatever the words of its error. */
  private wake(message: string): void {
    const { request, cli } = this;
    this.gaveUp ??= stopForRefusal({ message, status: 429 }, request, cli.adapter);
    this.hangUp();
  }

  private weigh(complaint: CliError): void {
    const { request, cli } = this;
    const { failures } = this.transcript;
    const detail = shortLine(complaint.message, request.redactor);
    const stop: Stop = stopForRefusal(complaint, request, cli.adapter) ?? { kind: "failed", detail };
    const isHopeless =
      (stop.kind === "unusable" && failures >= LOGIN_FAILURES) ||
      (stop.kind === "rate-limit" && (stop.retryAfterMs ?? 0) > LONGEST_WAIT_MS) ||
      (failures >= PATIENCE.failures && performance.now() - this.failingSince > PATIENCE.ms);
    if (!isHopeless) return;
    this.gaveUp ??= stop;
    this.hangUp();
  }
}

import { agentMessages } from "../messages/agents.ts";
import type { Adapter, Complaint, News, Transcript } from "./adapters/adapter.ts";
import type { AgentRequest, Stop } from "./agent.ts";
import { isObject, parseJson } from "./json.ts";
import { lastLines, shortLine } from "./lines.ts";
import { stopForRefusal } from "./stop.ts";

/** How many failures in a row end a turn. The CLIs would go on for minutes; the first retry may renew a login. */
const FAILURES_ALLOWED = { unusable: 2, other: 4 };
/** A longer wait is the caller's, where it uses up no turn's time. */
const LONGEST_WAIT_MS = 20_000;
const STDERR_KEPT = 16_384;

/** Follows a CLI's output line by line, and tells it to stop when its retries lead nowhere. */
export class Listener {
  readonly transcript: Transcript = { text: "", tokens: new Map() };
  readonly signal: AbortSignal;
  /** Why we stopped the CLI, if we did. */
  gaveUp: Stop | undefined;
  /** Has it printed any event? */
  hasSpoken = false;
  private readonly patience = new AbortController();
  private failures = 0;
  private stderr = "";

  constructor(
    private readonly adapter: Adapter,
    private readonly request: AgentRequest,
  ) {
    this.signal = AbortSignal.any([this.patience.signal, ...(request.signal ? [request.signal] : [])]);
  }

  hear(line: string, stream: "stdout" | "stderr"): void {
    for (const news of stream === "stdout" ? this.readStdout(line) : this.readStderr(line)) {
      if (news.kind === "retry") this.weigh(news);
      else this.failures = 0;
      const { onStep, redactor, lang } = this.request;
      if (!onStep) continue;
      const step = shortLine(news.kind === "step" ? news.text : agentMessages[lang].retrying(news.message), redactor);
      if (step) onStep(step);
    }
  }

  lastErrors(): string[] {
    return lastLines(this.stderr, Number.POSITIVE_INFINITY);
  }

  private readStdout(line: string): News[] {
    const event = line.startsWith("{") && line.endsWith("}") ? parseJson(line) : undefined;
    if (!isObject(event)) return [];
    this.hasSpoken = true;
    return this.adapter.readEvent(event, this.transcript);
  }

  private readStderr(line: string): News[] {
    const start = line.slice(0, STDERR_KEPT);
    this.stderr += `${start}\n`;
    if (this.stderr.length > 2 * STDERR_KEPT) this.stderr = this.stderr.slice(-STDERR_KEPT);
    return this.adapter.readStderr?.(start) ?? [];
  }

  private weigh(complaint: Complaint): void {
    this.failures += 1;
    const { request, adapter } = this;
    const detail = shortLine(complaint.message, request.redactor);
    const stop = stopForRefusal(complaint, request, adapter) ?? { kind: "failed", detail };
    const waitsLong = stop.kind === "rate-limit" && (stop.retryAfterMs ?? 0) > LONGEST_WAIT_MS;
    if (!waitsLong && this.failures < FAILURES_ALLOWED[stop.kind === "unusable" ? "unusable" : "other"]) return;
    this.gaveUp ??= stop;
    this.patience.abort();
  }
}

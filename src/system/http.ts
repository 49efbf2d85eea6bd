import type { HttpRequest } from "../core/contract/http.ts";
import { LONGEST_TIMER_MS } from "./job.ts";
import type { Redactor } from "./redact.ts";

const LARGEST_BODY = 1024 * 1024;

export interface HttpCall extends HttpRequest {
  timeoutMs: number;
  signal?: AbortSignal;
  redactor: Redactor;
}

export interface HttpResult {
  /** Null when no whole answer came. */
  status: number | null;
  /** Redacted, and cut after 1 MiB. With no status, the cause. */
  body: string;
  timedOut: boolean;
  aborted: boolean;
  durationMs: number;
}

export function isSuccess({ status }: HttpResult): boolean {
  return status !== null && status >= 200 && status < 300;
}

function decoderFor(response: Response): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(response.headers.get("content-type") ?? "")?.[1]);
  } catch {
    return new TextDecoder();
  }
}

async function bodyOf(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= LARGEST_BODY) break;
  }
  return decoderFor(response).decode(Buffer.concat(chunks).subarray(0, LARGEST_BODY));
}

function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause ? causeOf(error.cause) : error.message;
}

/** One request. A redirect is not followed: nobody said yes to its address, and a login page answers 200 too. */
export async function sendRequest({ method, url, timeoutMs, signal, redactor }: HttpCall): Promise<HttpResult> {
  const began = performance.now();
  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  const timer = setTimeout(stop, Math.min(timeoutMs, LONGEST_TIMER_MS));
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();
  const result = (status: number | null, body: string): HttpResult => {
    const aborted = signal?.aborted ?? false;
    const timedOut = status === null && stopper.signal.aborted && !aborted;
    return { status, body: redactor.text(body), timedOut, aborted, durationMs: Math.round(performance.now() - began) };
  };
  try {
    // A target can supply the scheme, and a `data:` address answers 200 by itself.
    if (!/^https?:\/\//i.test(url)) return result(null, `Invalid URL: ${url}`);
    const response = await fetch(url, { method, redirect: "manual", signal: stopper.signal });
    return result(response.status, await bodyOf(response));
  } catch (error) {
    return result(null, causeOf(error));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Question } from "../../core/questions/question.ts";
import type { Common, PublicProgress } from "../library/common.ts";

/** The form was closed or failed, which is no refusal: a client with nobody at it closes every form. */
export const UNANSWERED = null;

export type Elicit = (
  question: Question,
  shown: readonly string[],
  signal: AbortSignal,
) => Promise<string | undefined | typeof UNANSWERED>;

const MOST_LINES = 40;

/** One call of a tool. It may outlive the request that started it, and is then polled. */
export class ToolJob {
  readonly done: Promise<object>;
  isDone = false;
  runId: string | undefined;
  /** The last question, if its form got no answer. */
  unanswered: Question | undefined;
  /** Set by whichever request is waiting. */
  onLine: ((line: string) => void) | undefined;
  private readonly stopper = new AbortController();
  private unread: string[] = [];
  private proposals: string[] = [];
  private asking: Promise<unknown> | undefined;

  constructor(call: (common: Common) => Promise<object>, elicit: Elicit | undefined) {
    const { signal } = this.stopper;
    const ask =
      elicit &&
      ((question: Question): Promise<string | undefined> => {
        const answer = elicit(question, this.proposals.splice(0), signal).then((given) => {
          this.unanswered = given === UNANSWERED ? question : undefined;
          return given ?? undefined;
        });
        this.asking = answer.finally(() => {
          this.asking = undefined;
        });
        return answer;
      });
    this.done = call({ signal, ask, onProgress: (progress) => this.note(progress) }).finally(() => {
      this.isDone = true;
    });
    // Whoever waits for it gets the failure; until then it is not unhandled.
    this.done.catch(() => {});
  }

  stop(): void {
    this.stopper.abort();
  }

  /** The lines that nobody has been given yet. */
  takeProgress(): string[] {
    return this.unread.splice(0);
  }

  /** Returns when it is done, or the time is up. A person's time does not count: their form belongs to this request. */
  async wait(ms: number, signal: AbortSignal): Promise<void> {
    const timer = new AbortController();
    const timeUp = sleep(ms, undefined, { signal: AbortSignal.any([signal, timer.signal]) }).catch(() => {});
    await Promise.race([this.done.catch(() => {}), timeUp]);
    timer.abort();
    if (!this.asking || signal.aborted) return;
    await Promise.race([
      this.asking,
      new Promise((aborted) => signal.addEventListener("abort", aborted, { once: true })),
    ]);
    return this.wait(ms, signal);
  }

  private note({ type, text, run }: PublicProgress): void {
    this.runId = run?.runId ?? this.runId;
    if (type !== "step") this.proposals.push(text);
    if (type === "proposal") return;
    this.unread = [...this.unread, text].slice(-MOST_LINES);
    this.onLine?.(text);
  }
}

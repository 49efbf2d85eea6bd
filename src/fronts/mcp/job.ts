import { setTimeout as sleep } from "node:timers/promises";
import type { Question } from "../../core/questions/question.ts";
import type { Common, PublicProgress } from "../library/common.ts";

/** The form was closed or failed, which is no refusal: a client with nobody at it closes every form. */
export const UNANSWERED = null;

/** Undefined where the person declined. */
export type Given = string | undefined | typeof UNANSWERED;

/** A question that a job waits on. */
export interface Asking {
  question: Question;
  /** What the person must have seen to answer it. */
  shown: readonly string[];
  /** Only the first answer counts, so a late one cannot reach a later question. */
  answer(given: Given): void;
}

const MOST_LINES = 40;

/** One call of a tool. It may outlive the request that started it, and is then polled. */
export class ToolJob {
  readonly done: Promise<object>;
  isDone = false;
  runId: string | undefined;
  asking: Asking | undefined;
  /** The last question, if its form got no answer. */
  unanswered: Question | undefined;
  /** Set by whichever request is waiting. */
  onLine: ((line: string) => void) | undefined;
  private readonly stopper = new AbortController();
  private readonly waiters = new Set<() => void>();
  private unread: string[] = [];
  private proposals: string[] = [];

  constructor(call: (common: Common) => Promise<object>, canAsk: boolean) {
    const { signal } = this.stopper;
    const ask = canAsk ? (question: Question) => this.ask(question) : undefined;
    this.done = call({ signal, ask, onProgress: (progress) => this.note(progress) }).finally(() => {
      this.isDone = true;
      this.wake();
    });
    // Whoever waits for it gets the failure; until then it is not unhandled.
    this.done.catch(() => {});
  }

  /** Returns once it has ended. */
  async stop(): Promise<void> {
    this.stopper.abort();
    this.asking?.answer(UNANSWERED);
    await this.done.catch(() => {});
  }

  /** The lines that nobody has been given yet. */
  takeProgress(): string[] {
    return this.unread.splice(0);
  }

  /** Returns when it is done, has a question, or the time is up. */
  async wait(ms: number, signal: AbortSignal): Promise<void> {
    if (this.isDone || this.asking) return;
    const timer = new AbortController();
    const waiter = (): void => timer.abort();
    this.waiters.add(waiter);
    await sleep(ms, undefined, { signal: AbortSignal.any([signal, timer.signal]) }).catch(() => {});
    this.waiters.delete(waiter);
  }

  private wake(): void {
    for (const waiter of this.waiters) waiter();
  }

  private ask(question: Question): Promise<string | undefined> {
    return new Promise((settle) => {
      const answer = (given: Given): void => {
        if (this.asking?.answer !== answer) return;
        this.asking = undefined;
        this.unanswered = given === UNANSWERED ? question : undefined;
        settle(given ?? undefined);
      };
      this.asking = { question, shown: this.proposals.splice(0), answer };
      if (this.stopper.signal.aborted) answer(UNANSWERED);
      this.wake();
    });
  }

  private note({ type, text, run }: PublicProgress): void {
    this.runId = run?.runId ?? this.runId;
    if (type !== "step") this.proposals.push(text);
    if (type === "proposal") return;
    this.unread = [...this.unread, text].slice(-MOST_LINES);
    this.onLine?.(text);
  }
}

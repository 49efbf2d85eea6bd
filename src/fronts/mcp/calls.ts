// Takes each call of a tool from its request to its result, in either way of putting a question to the person.
import type { CallToolResult, InputRequiredResult, ServerContext } from "@modelcontextprotocol/server";
import type { Command } from "../../commands/define-command.ts";
import type { Locale } from "../../core/locale.ts";
import type { Context } from "../../engine/context.ts";
import { callCommand } from "../library/call.ts";
import { answerIn, formFor } from "./elicit.ts";
import { type Asking, ToolJob, UNANSWERED } from "./job.ts";
import { inputRequired, inputResponse } from "./mcp-sdk.ts";
import { failure, reply, replyToFailure, withNext } from "./reply.ts";
import { asObject, serverArguments, USUAL_WAIT_S } from "./tools.ts";
import { mcpMessages } from "./words.ts";

/** What is known of the client that sent a request. */
export interface Peer {
  revision: string;
  showsForms: boolean;
  /** Since revision 2026-07-28 a server sends no requests. A form is a result, and the call comes again with its answer. */
  retriesCalls: boolean;
}

interface Held {
  id: string;
  job: ToolJob;
  command: Command;
  /** The command's own arguments, as JSON. */
  inputs: string;
  /** True once the client has been given the id. */
  isPolled: boolean;
}

/** One call, which for a client that retries calls is several requests. */
interface Call {
  held: Held;
  tool: Command;
  seconds: number;
  lang: Locale;
  forms: number;
  progress: number;
}

type Result = CallToolResult | InputRequiredResult;

const HEARTBEAT_MS = 10_000;
const A_DAY_MS = 86_400_000;
/** The SDK's client ends a call after ten retries, and an interview has over twenty questions. A poll goes on with them. */
const MOST_FORMS_IN_A_CALL = 8;

/** A client that asked for progress gets it, which also keeps its timer from running out. Returns what ends that. */
function reportProgress(call: Call, { mcpReq }: ServerContext): () => void {
  const [{ job }, progressToken] = [call.held, mcpReq._meta?.progressToken];
  if (progressToken === undefined) return () => {};
  const tell = (message?: string): void => {
    const params = { progressToken, progress: ++call.progress, message };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  job.onLine = tell;
  const heartbeat = setInterval(tell, HEARTBEAT_MS);
  return () => {
    clearInterval(heartbeat);
    if (job.onLine === tell) job.onLine = undefined;
  };
}

export class Calls {
  private readonly context: Context;
  private readonly jobs = new Map<string, Held>();
  /** The calls that wait for a form's answer. The key is random and is taken once, so a yes fits only what was shown. */
  private readonly paused = new Map<string, { call: Call; asking: Asking }>();

  constructor(context: Context) {
    this.context = context;
  }

  async answer(tool: Command, given: unknown, peer: Peer, request: ServerContext): Promise<Result> {
    const { cwd, env, lang: locale } = this.context;
    const { lang = locale, wait = USUAL_WAIT_S, answers = {}, job: polled, ...own } = serverArguments.parse(given);
    const state = request.mcpReq.requestState();
    if (typeof state === "string") return this.retry(state, tool, lang, peer, request);
    const call = { tool, lang, seconds: wait, forms: 0, progress: 0 };
    if (polled !== undefined) {
      const held = this.jobs.get(polled);
      return held ? this.follow({ ...call, held }, peer, request) : failure(mcpMessages[lang].noSuchJob);
    }
    const inputs = JSON.stringify(own);
    await this.dropAbandoned(tool, inputs);
    const job = new ToolJob(
      async (common) => asObject(await callCommand(tool, { ...own, ...common, cwd, env, lang, answers }), tool),
      peer.showsForms,
    );
    const held = { id: `job-${crypto.randomUUID().slice(0, 8)}`, job, command: tool, inputs, isPolled: false };
    this.jobs.set(held.id, held);
    const seconds = tool.offer?.effect === "runs" ? wait : Number.POSITIVE_INFINITY;
    return this.follow({ ...call, held, seconds }, peer, request);
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.jobs.values()].map(({ job }) => job.stop()));
  }

  /** A client that gives up at a form tells nobody. The same call, made anew, takes the place of the one that waits. */
  private async dropAbandoned(tool: Command, inputs: string): Promise<void> {
    const waiting = [...this.paused].filter(
      ([, { call }]) => call.held.command === tool && call.held.inputs === inputs,
    );
    for (const [state, { call }] of waiting) {
      this.paused.delete(state);
      this.jobs.delete(call.held.id);
      await call.held.job.stop();
    }
  }

  private retry(
    state: string,
    tool: Command,
    lang: Locale,
    peer: Peer,
    request: ServerContext,
  ): Promise<Result> | Result {
    const paused = this.paused.get(state);
    if (paused?.call.tool !== tool) return failure(mcpMessages[lang].noSuchForm);
    this.paused.delete(state);
    const { call, asking } = paused;
    const response = inputResponse(request.mcpReq.inputResponses, asking.question.id);
    // With no response, the form is put again.
    if (response.kind === "elicit") asking.answer(answerIn(response, asking.question));
    return this.follow(call, peer, request);
  }

  /** Waits for the job's end, for the time to be up, or for a form that has to go back as the result. */
  private async follow(call: Call, peer: Peer, request: ServerContext): Promise<Result> {
    const { job } = call.held;
    const { signal, send } = request.mcpReq;
    const endProgress = reportProgress(call, request);
    try {
      // A person's time does not count, so the wait starts again after each form.
      for (;;) {
        await job.wait(Math.min(call.seconds * 1000, A_DAY_MS), signal);
        const { asking } = job;
        if (!asking || signal.aborted) break;
        const params = formFor(asking, peer.revision, call.lang);
        if (!peer.showsForms) asking.answer(UNANSWERED);
        else if (!peer.retriesCalls)
          await send({ method: "elicitation/create", params }, { signal, timeout: A_DAY_MS }).then(
            (result) => asking.answer(answerIn(result, asking.question)),
            () => signal.aborted || asking.answer(UNANSWERED),
          );
        else if (call.forms >= MOST_FORMS_IN_A_CALL) break;
        else {
          const requestState = crypto.randomUUID();
          this.paused.set(requestState, { call: { ...call, forms: call.forms + 1 }, asking });
          return inputRequired({ inputRequests: { [asking.question.id]: inputRequired.elicit(params) }, requestState });
        }
      }
    } finally {
      endProgress();
    }
    // Nobody has the id of a call that was cancelled.
    if (signal.aborted && !call.held.isPolled) await job.stop();
    return job.isDone ? this.resultOf(call) : this.pending(call);
  }

  private pending({ held, lang }: Call): CallToolResult {
    const { id, job } = held;
    held.isPolled = true;
    return reply({
      job: id,
      ...(job.runId && { runId: job.runId }),
      outcome: "running",
      progress: job.takeProgress(),
      next: mcpMessages[lang][job.asking ? "pollForQuestions" : "poll"],
    });
  }

  private resultOf({ held: { id, job, command, isPolled }, lang }: Call): Promise<CallToolResult> {
    const line = `donewhen ${command.name}`;
    if (!isPolled) this.jobs.delete(id);
    return job.done.then(
      (done) => {
        const result = withNext(done, line, lang);
        return reply(isPolled ? { result, progress: job.takeProgress() } : result);
      },
      (error) => replyToFailure(error, line, lang, job.unanswered),
    );
  }
}

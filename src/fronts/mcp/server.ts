import type { CallToolResult, ServerContext } from "@modelcontextprotocol/server";
import type { Command } from "../../commands/define-command.ts";
import type { Locale } from "../../core/locale.ts";
import type { Context } from "../../engine/context.ts";
import { callCommand } from "../library/call.ts";
import { answerIn, formFor } from "./elicit.ts";
import { type Elicit, ToolJob, UNANSWERED } from "./job.ts";
import { McpServer, StdioServerTransport } from "./mcp-sdk.ts";
import { reply, replyToFailure, withNext } from "./reply.ts";
import { asObject, serverArguments, toolNameOf, toolOf, USUAL_WAIT_S } from "./tools.ts";
import { mcpMessages } from "./words.ts";

const HEARTBEAT_MS = 10_000;
const A_DAY_MS = 86_400_000;

/** Serves the stages on standard input and output, until the client goes or the signal ends it. */
export async function serve(commands: readonly Command[], { cwd, env, lang: locale, signal }: Context): Promise<void> {
  const mcp = new McpServer(
    { name: "donewhen", version: DONEWHEN_VERSION },
    { instructions: mcpMessages.en.instructions },
  );
  const jobs = new Map<string, { job: ToolJob; line: string }>();

  function elicitIn(lang: Locale): Elicit | undefined {
    if (!mcp.server.getClientCapabilities()?.elicitation?.form) return undefined;
    return (question, shown, signal) =>
      mcp.server.elicitInput(formFor(question, shown, lang), { signal, timeout: A_DAY_MS }).then(
        (result) => (result.action === "cancel" ? UNANSWERED : answerIn(result, question)),
        () => UNANSWERED,
      );
  }

  /** A client that asked for progress gets it, which also keeps its timer from running out. */
  async function watch(job: ToolJob, seconds: number, { mcpReq }: ServerContext): Promise<void> {
    const progressToken = mcpReq._meta?.progressToken;
    let progress = 0;
    const tell = (message?: string): void => {
      if (progressToken === undefined) return;
      mcpReq
        .notify({ method: "notifications/progress", params: { progressToken, progress: ++progress, message } })
        .catch(() => {});
    };
    job.onLine = tell;
    const heartbeat = setInterval(tell, HEARTBEAT_MS);
    await job.wait(Math.min(seconds * 1000, A_DAY_MS), mcpReq.signal);
    clearInterval(heartbeat);
    job.onLine = undefined;
  }

  const pending = (id: string, job: ToolJob, lang: Locale): CallToolResult =>
    reply({
      job: id,
      ...(job.runId && { runId: job.runId }),
      outcome: "running",
      progress: job.takeProgress(),
      next: mcpMessages[lang].poll,
    });

  async function poll(id: string, wait: number, lang: Locale, request: ServerContext): Promise<CallToolResult> {
    const held = jobs.get(id);
    if (!held) return { content: [{ type: "text", text: mcpMessages[lang].noSuchJob }], isError: true };
    const { job, line } = held;
    await watch(job, wait, request);
    if (!job.isDone) return pending(id, job, lang);
    return job.done.then(
      (result) => reply({ result: withNext(result, line, lang), progress: job.takeProgress() }),
      (error) => replyToFailure(error, line, lang, job.unanswered),
    );
  }

  async function callTool(command: Command, given: unknown, request: ServerContext): Promise<CallToolResult> {
    const { lang = locale, wait = USUAL_WAIT_S, answers = {}, job: polled, ...own } = serverArguments.parse(given);
    if (polled !== undefined) return poll(polled, wait, lang, request);
    const job = new ToolJob(
      async (common) => asObject(await callCommand(command, { ...own, ...common, cwd, env, lang, answers }), command),
      elicitIn(lang),
    );
    const [id, line] = [`job-${crypto.randomUUID().slice(0, 8)}`, `donewhen ${command.name}`];
    jobs.set(id, { job, line });
    await watch(job, command.offer?.effect === "runs" ? wait : Number.POSITIVE_INFINITY, request);
    // Nobody has the id of a call that was cancelled.
    if (request.mcpReq.signal.aborted) job.stop();
    if (!job.isDone) return pending(id, job, lang);
    jobs.delete(id);
    return job.done.then(
      (result) => reply(withNext(result, line, lang)),
      (error) => replyToFailure(error, line, lang, job.unanswered),
    );
  }

  for (const command of commands) {
    const tool = command.offer && !command.offer.isPersonsAct && toolOf(command, command.offer);
    if (tool) mcp.registerTool(toolNameOf(command), tool, (given, request) => callTool(command, given, request));
  }

  // This transport speaks the protocol with a handshake, in which one call may ask any number of questions.
  const closed = new Promise<void>((settle) => {
    mcp.server.onclose = settle;
  });
  signal?.addEventListener("abort", () => mcp.close());
  await mcp.connect(new StdioServerTransport());
  await closed;
  for (const { job } of jobs.values()) job.stop();
  await Promise.allSettled([...jobs.values()].map(({ job }) => job.done));
}

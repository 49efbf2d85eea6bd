import type { CallToolResult, ServerContext } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Context } from "../api/context.ts";
import { status } from "../api/library/index.ts";
import { INPUTS } from "../api/library/inputs.ts";
import { LANGUAGES, type Language } from "../messages/language.ts";
import { mcpMessages } from "../messages/mcp.ts";
import { answerIn, formFor } from "./elicit.ts";
import { type Elicit, Job, UNANSWERED } from "./job.ts";
import { McpServer, StdioServerTransport } from "./mcp-sdk.ts";
import { ASKING, OUTPUTS, PENDING } from "./outputs.ts";
import { reply, replyToFailure, withNext } from "./reply.ts";
import { TOOLS, type Tool } from "./tools.ts";

/** Clients give up after 60 s by default. */
const [USUAL_WAIT_S, LONGEST_WAIT_S] = [20, 50];
const HEARTBEAT_MS = 10_000;
const A_DAY_MS = 86_400_000;

const COMMON = { lang: z.enum(LANGUAGES).optional().describe("the user's language") };
const WAIT = {
  wait: z
    .number()
    .min(0)
    .max(LONGEST_WAIT_S)
    .optional()
    .describe(`seconds to wait for the end (default: ${USUAL_WAIT_S})`),
};
const ANSWERS = {
  answers: z
    .object({})
    .catchall(z.union([z.string(), z.array(z.string())]))
    .optional()
    .describe("the user's answers, by question id; a list where an id comes up more than once"),
};

interface Arguments {
  lang?: Language;
  wait?: number;
  answers?: Record<string, string | string[]>;
}

/** Gemini CLI offers its model one more argument for every tool, and passes it on to the server. */
function withoutClientsOwn(given: unknown): unknown {
  if (typeof given !== "object" || given === null) return given;
  return Object.fromEntries(Object.entries(given).filter(([name]) => name !== "wait_for_previous"));
}

function inputOf<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.preprocess(withoutClientsOwn, z.strictObject(shape));
}

/** Serves the stages on standard input and output, until the client goes or the signal ends it. */
export async function serve({ cwd, env, lang: locale, signal }: Context): Promise<void> {
  const mcp = new McpServer(
    { name: "donewhen", version: DONEWHEN_VERSION },
    { instructions: mcpMessages.en.instructions },
  );
  const jobs = new Map<string, { job: Job; command: string }>();

  function elicitIn(lang: Language): Elicit | undefined {
    if (!mcp.server.getClientCapabilities()?.elicitation?.form) return undefined;
    return (question, shown, signal) =>
      mcp.server.elicitInput(formFor(question, shown, lang), { signal, timeout: A_DAY_MS }).then(
        (result) => (result.action === "cancel" ? UNANSWERED : answerIn(result, question)),
        () => UNANSWERED,
      );
  }

  /** A client that asked for progress gets it, which also keeps its timer from running out. */
  async function watch(job: Job, seconds: number, { mcpReq }: ServerContext): Promise<void> {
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

  const pending = (id: string, job: Job, lang: Language): CallToolResult =>
    reply({
      job: id,
      ...(job.runId && { runId: job.runId }),
      outcome: "running",
      progress: job.takeProgress(),
      next: mcpMessages[lang].poll,
    });

  async function callTool(tool: Tool, given: Arguments, request: ServerContext): Promise<CallToolResult> {
    const { lang = locale, wait = USUAL_WAIT_S, answers = {}, ...own } = given;
    const job = new Job((common) => tool.call({ ...own, ...common, cwd, env, lang, answers } as never), elicitIn(lang));
    const [id, command] = [`job-${crypto.randomUUID().slice(0, 8)}`, `donewhen ${tool.name.replace("_", " ")}`];
    jobs.set(id, { job, command });
    await watch(job, tool.effect === "runs" ? wait : Number.POSITIVE_INFINITY, request);
    // Nobody has the id of a call that was cancelled.
    if (request.mcpReq.signal.aborted) job.stop();
    if (!job.isDone) return pending(id, job, lang);
    jobs.delete(id);
    return job.done.then(
      (result) => reply(withNext(result, command, lang)),
      (error) => replyToFailure(error, command, lang, job.unanswered),
    );
  }

  for (const tool of TOOLS) {
    const { name, description, input, output, effect, isRemote, takesAnswers } = tool;
    const result = z.looseObject(output);
    const unfinished = { ...ASKING, ...(effect === "runs" && PENDING) };
    const config = {
      description,
      inputSchema: inputOf({
        ...input,
        ...COMMON,
        ...(takesAnswers && ANSWERS),
        ...(effect === "runs" && WAIT),
      }),
      outputSchema: takesAnswers || effect === "runs" ? result.partial().extend(unfinished) : result,
      annotations: {
        readOnlyHint: effect === "reads",
        destructiveHint: effect === "writes" || effect === "runs",
        openWorldHint: effect === "runs" || isRemote === true,
      },
    };
    mcp.registerTool(name, config, (given, request) => callTool(tool, given as Arguments, request));
  }

  mcp.registerTool(
    "status",
    {
      description:
        "Polls a job that a tool left running, until it has a `result`. With no job, lists this repository's runs, or shows one.",
      inputSchema: inputOf({ job: z.string().optional(), ...INPUTS.status.shape, ...COMMON, ...WAIT }),
      outputSchema: z
        .looseObject(OUTPUTS.status)
        .partial()
        .extend({ ...ASKING, ...PENDING }),
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    },
    async ({ job: id, run, lang = locale, wait = USUAL_WAIT_S }, request) => {
      if (id === undefined)
        return status({ run, cwd, env, lang }).then(reply, (error) => replyToFailure(error, "", lang));
      const held = jobs.get(id);
      if (!held) return { content: [{ type: "text", text: mcpMessages[lang].noSuchJob }], isError: true };
      const { job, command } = held;
      await watch(job, wait, request);
      if (!job.isDone) return pending(id, job, lang);
      return job.done.then(
        (result) => reply({ result: withNext(result, command, lang), progress: job.takeProgress() }),
        (error) => replyToFailure(error, command, lang, job.unanswered),
      );
    },
  );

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

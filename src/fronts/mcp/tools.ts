// How a command looks as a tool.
import * as z from "zod";
import { argumentsOf, type Command, type Offer } from "../../commands/define-command.ts";
import { question } from "../../commands/outputs.ts";
import { LOCALES } from "../../core/locale.ts";

/** Clients give up after 60 s by default. */
export const USUAL_WAIT_S = 20;
const LONGEST_WAIT_S = 50;

/** What the server reads for itself, beside a command's own arguments. */
export const serverArguments = z.looseObject({
  lang: z.enum(LOCALES).optional().describe("the user's language"),
  answers: z
    .object({})
    .catchall(z.union([z.string(), z.array(z.string())]))
    .optional()
    .describe("the user's answers, by question id; a list where an id comes up more than once"),
  wait: z
    .number()
    .min(0)
    .max(LONGEST_WAIT_S)
    .optional()
    .describe(`seconds to wait for the end (default: ${USUAL_WAIT_S})`),
  job: z.string().optional(),
});

const ASKING = {
  question: question.optional().describe("In place of the result. Put it to the user, and call again with `answers`."),
  next: z.string().optional().describe("What has to happen before there is a result."),
};
const PENDING = {
  job: z.string().optional().describe("In place of the result, while it is under way. Poll `status` with it."),
  progress: z.array(z.string()).optional().describe("What has happened since the last call."),
};
const POLLED = { result: z.looseObject({}).optional().describe("Of a job that has ended: what its tool returns.") };
const POLLING =
  "Polls a job that a tool left running, until it has a `result`. With no job, lists this repository's runs, or shows one.";

interface Tool {
  description: string;
  inputSchema: z.ZodType;
  outputSchema: z.ZodType;
  annotations: Record<"readOnlyHint" | "destructiveHint" | "openWorldHint", boolean>;
}

export const toolNameOf = ({ name }: Command): string => name.replace(" ", "_");

/** A tool's result has to be an object, so a list goes under the tool's name. */
export function asObject(result: unknown, command: Command): object {
  return Array.isArray(result) ? { [toolNameOf(command)]: result } : Object(result);
}

/** Gemini CLI offers its model one more argument for every tool, and passes it on to the server. */
function withoutClientsOwn(given: unknown): unknown {
  if (typeof given !== "object" || given === null) return given;
  return Object.fromEntries(Object.entries(given).filter(([name]) => name !== "wait_for_previous"));
}

/** `status` also polls the jobs that other tools left running. */
export function toolOf(command: Command, { description, output, effect, isRemote, takesAnswers }: Offer): Tool {
  const { lang, answers, wait, job } = serverArguments.shape;
  const isPoll = command.name === "status";
  const mayWait = effect === "runs" || isPoll;
  const input = {
    ...(isPoll && { job }),
    ...argumentsOf(command, "model"),
    lang,
    ...(takesAnswers && { answers }),
    ...(mayWait && { wait }),
  };
  const result = z.looseObject(output instanceof z.ZodObject ? output.shape : { [toolNameOf(command)]: output });
  const unfinished = { ...(isPoll && POLLED), ...ASKING, ...PENDING };
  return {
    description: isPoll ? POLLING : description,
    inputSchema: z.preprocess(withoutClientsOwn, z.strictObject(input)),
    outputSchema: takesAnswers || mayWait ? result.partial().extend(unfinished) : result,
    annotations: {
      readOnlyHint: effect === "reads",
      destructiveHint: effect === "writes" || effect === "runs",
      openWorldHint: effect === "runs" || isRemote === true,
    },
  };
}

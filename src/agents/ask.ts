import * as z from "zod";
import { type JsonObject, parseJson } from "../core/contract/json.ts";
import { type Redactor, redactedJson } from "../system/redact.ts";
import type { AgentChoice, AgentReply, AgentRequest } from "./agent.ts";
import { jsonValuesIn } from "./json.ts";
import { runAgent } from "./run.ts";
import { stopForDenial } from "./stop.ts";

function jsonSchemaOf(schema: z.ZodType): JsonObject {
  // Claude Code rejects a schema that names draft 2020-12.
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any" });
  return rest;
}

function redacted(value: unknown, redactor: Redactor): unknown {
  if (value === undefined) return undefined;
  try {
    return redactedJson(value, redactor);
  } catch {
    // The value is nested too deeply to be a real answer.
    return undefined;
  }
}

/** Asks an agent that may only read. There is an answer only when it ended well and gave JSON that fits the schema. */
export async function ask<T>(
  choice: AgentChoice,
  request: AgentRequest,
  schema: z.ZodType<T>,
): Promise<AgentReply & { answer: T | undefined }> {
  const { answer: given, ...reply } = await runAgent(choice, request, jsonSchemaOf(schema));
  if (reply.stop.kind !== "done") return { ...reply, stop: stopForDenial(reply, request.lang), answer: undefined };
  const lastLine = parseJson(reply.text.trimEnd().split("\n").at(-1) ?? "");
  const scalars = typeof lastLine === "object" ? [] : [lastLine];
  const candidates = [...jsonValuesIn(reply.text), ...scalars, given];
  for (const candidate of candidates.reverse()) {
    const value = redacted(candidate, request.redactor);
    const checked = value === undefined ? undefined : schema.safeParse(value);
    if (checked?.success) return { ...reply, answer: checked.data };
  }
  return { ...reply, answer: undefined };
}

/** Asks for a report in words. A schema is what makes a CLI read-only, so the report is its one field. */
export async function askForReport(choice: AgentChoice, request: AgentRequest): Promise<AgentReply> {
  if (choice.kind === "command" && !choice.isAcp) return runAgent(choice, request);
  const schema = z.object({ report: z.string().describe("Your whole report, with the lines that were asked for.") });
  const { answer, ...reply } = await ask(choice, request, schema);
  return { ...reply, text: answer?.report ?? reply.text };
}

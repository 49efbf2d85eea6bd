import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Locale } from "../../core/locale.ts";
import type { Question } from "../../core/questions/question.ts";
import { DonewhenError } from "../library/call.ts";
import { mcpMessages } from "./words.ts";

/** Questions whose answer lets something run or pass. */
const CONSENT_QUESTIONS = ["approve", "confirm", "draft"];

export function reply(value: object): CallToolResult {
  const text = JSON.stringify(value);
  return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
}

export const failure = (text: string): CallToolResult => ({ content: [{ type: "text", text }], isError: true });

/** Tells the model what to do with a question. That of `gate_run` stands beside the results so far. */
export function withNext(result: { question?: Question }, command: string, lang: Locale): object {
  const words = mcpMessages[lang];
  const id = result.question?.id;
  if (id === undefined) return result;
  return { ...result, next: CONSENT_QUESTIONS.includes(id) ? words.personOnly(command) : words.askTheUser(id) };
}

/** A question is a result, since the model can take it to the user. Any other failure is the tool's error. */
export function replyToFailure(error: unknown, command: string, lang: Locale, unanswered?: Question): CallToolResult {
  if (!(error instanceof DonewhenError)) throw error;
  const { question = unanswered, code, message, fix } = error;
  if (!question) return failure(JSON.stringify({ error: { code, message, fix } }));
  return reply(withNext({ question }, command, lang));
}

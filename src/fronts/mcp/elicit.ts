import type { ElicitRequestFormParams } from "@modelcontextprotocol/server";
import { objectOf } from "../../core/contract/json.ts";
import type { Locale } from "../../core/locale.ts";
import { labelOf, optionNumbered } from "../../core/questions/options.ts";
import type { Question } from "../../core/questions/question.ts";
import { questionMessages } from "../../core/questions/words.ts";
import { type Asking, type Given, UNANSWERED } from "./job.ts";

/** The first revision of the protocol in which an option can have a title. */
const TITLED_SINCE = "2025-11-25";

/** A client that names no mode means forms. */
export function showsForms(capabilities: unknown): boolean {
  const { elicitation } = objectOf(capabilities);
  const { form, url } = objectOf(elicitation);
  return Boolean(elicitation && (form || !url));
}

/** A form with one field, named by the question's id. */
export function formFor({ question, shown }: Asking, revision: string, lang: Locale): ElicitRequestFormParams {
  const { id, text, options, isOpen, preset } = question;
  const titled = options.map((option) => ({ const: option, title: labelOf(question, option, lang) }));
  const isChoice = options.length > 0 && !isOpen;
  const hasTitles = isChoice && revision >= TITLED_SINCE;
  const listed = hasTitles ? [] : titled.map((option, at) => `${isChoice ? option.const : at + 1}) ${option.title}`);
  const field = isChoice
    ? { type: "string" as const, ...(hasTitles ? { oneOf: titled } : { enum: options }) }
    : { type: "string" as const, ...(options.length > 0 && { description: questionMessages[lang].numberOrWords }) };
  return {
    mode: "form",
    message: [...shown, [text, ...listed].join("\n")].join("\n\n"),
    requestedSchema: {
      type: "object",
      properties: { [id]: { ...field, title: questionMessages[lang].answer, ...(preset && { default: preset }) } },
      required: preset === undefined ? [id] : [],
    },
  };
}

/** The SDK does not check what a retried call brings, so a form that lacks what it required counts as closed. */
export function answerIn({ action, content }: { action: string; content?: unknown }, question: Question): Given {
  if (action === "decline") return undefined;
  const given = objectOf(content)[question.id] ?? (question.preset === undefined ? undefined : "");
  if (action !== "accept" || typeof given !== "string") return UNANSWERED;
  const value = given.trim();
  if (question.options.includes(value) && !question.isOpen) return value;
  return optionNumbered(question, value) ?? value;
}

import type { ElicitRequestFormParams, ElicitResult } from "@modelcontextprotocol/server";
import type { Locale } from "../../core/locale.ts";
import { labelOf, optionNumbered } from "../../core/questions/options.ts";
import type { Question } from "../../core/questions/question.ts";
import { questionMessages } from "../../core/questions/words.ts";

/** A form with one field, named by the question's id. `shown` is what the person must have seen to answer it. */
export function formFor(question: Question, shown: readonly string[], lang: Locale): ElicitRequestFormParams {
  const { id, text, options, isOpen, preset } = question;
  const labels = options.map((option) => labelOf(question, option, lang));
  const isChoice = options.length > 0 && !isOpen;
  const numbered = isChoice ? [] : labels.map((label, at) => `${at + 1}) ${label}`);
  const field = isChoice
    ? { type: "string" as const, enum: options, enumNames: labels }
    : { type: "string" as const, ...(options.length > 0 && { description: questionMessages[lang].numberOrWords }) };
  return {
    mode: "form",
    message: [...shown, [text, ...numbered].join("\n")].join("\n\n"),
    requestedSchema: {
      type: "object",
      properties: { [id]: { ...field, title: questionMessages[lang].answer, ...(preset && { default: preset }) } },
      required: preset === undefined ? [id] : [],
    },
  };
}

/** Undefined when the person declined or closed the form. */
export function answerIn({ action, content }: ElicitResult, question: Question): string | undefined {
  if (action !== "accept") return undefined;
  const value = String(content?.[question.id] ?? "").trim();
  return optionNumbered(question, value) ?? value;
}

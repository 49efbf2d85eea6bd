import type { JsonObject } from "./json.ts";

/** For an agent that cannot be given a schema in any other way. */
export function withSchema(prompt: string, schema: JsonObject | undefined): string {
  if (!schema) return prompt;
  const order = "Change no file. End your reply with one JSON value that fits this JSON Schema:";
  return `${prompt}\n\n${order}\n${JSON.stringify(schema)}\n`;
}

/** A CLI takes a prompt that starts with a slash for one of its own commands. */
export function withoutCommand(prompt: string): string {
  return /^\s*[/!]/.test(prompt) ? `Task:\n${prompt}` : prompt;
}

/** Keeps a CLI from replacing `@path` with the content of that file. */
export function withoutMentions(prompt: string): string {
  return prompt.replace(/(?<!\\)@/g, "\\@");
}

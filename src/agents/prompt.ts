import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { JsonObject } from "../core/contract/json.ts";
import type { CliTask } from "./adapters/adapter.ts";

/** Adds the schema to the prompt, for an agent that cannot be given one in any other way. */
export function withSchema(prompt: string, schema: JsonObject | undefined): string {
  if (!schema) return prompt;
  const order = "Change no file. End your reply with one JSON value that fits this JSON Schema:";
  return `${prompt}\n\n${order}\n${JSON.stringify(schema)}\n`;
}

/** A CLI takes a prompt that starts with a slash for one of its own commands. */
export function withoutCommand(prompt: string): string {
  return /^\s*[/!]/.test(prompt) ? `Task:\n${prompt}` : prompt;
}

/** Keeps a CLI from replacing `@path` with the content of that file. The model sees the backslash, so it is told. */
export function withoutMentions(prompt: string): string {
  const escaped = prompt.replace(/(?<!\\)@(?![ \t\r\n])/g, "\\@");
  return escaped === prompt
    ? prompt
    : `${escaped}\n\n(A backslash was put before the at signs above. Read them without it.)\n`;
}

/** For an agent that starts outside the folder that it is to read. */
export function fromAfar(prompt: string, folder: string): string {
  return `${prompt}\n\nPaths are relative to ${folder}; give tools the full path.`;
}

/** The folders from the root of the work tree down to the one in which the agent starts. */
export function foldersDownTo({ folder, tree }: Pick<CliTask, "folder" | "tree">): string[] {
  return folder === tree ? [tree] : [...foldersDownTo({ folder: dirname(folder), tree }), folder];
}

/** A CLI that may not load the work tree's settings skips its instructions too. A worker should still follow them. */
export function withInstructions(task: CliTask, names: readonly string[]): string {
  if (task.schema) return task.prompt;
  const files = foldersDownTo(task).flatMap((folder) => names.map((name) => join(folder, name)).find(existsSync) ?? []);
  if (files.length === 0) return task.prompt;
  const list = files.map((file) => relative(task.folder, file)).join(", ");
  return `${task.prompt}\n\nBefore you start, read this project's instructions for agents: ${list}\n`;
}

import { closeSync, openSync, readSync, statSync } from "node:fs";
import { objectOf, parseJson, textOf } from "../../core/contract/json.ts";
import type { HookCall } from "./addressee.ts";

/** A transcript grows without bound, and the last message is near its end. */
const TAIL_BYTES = 1_000_000;

function tailOf(path: string): string {
  try {
    const stat = statSync(path);
    if (!stat.isFile()) return "";
    const [tail, file] = [Buffer.alloc(Math.min(stat.size, TAIL_BYTES)), openSync(path, "r")];
    try {
      return tail.toString("utf8", 0, readSync(file, tail, 0, tail.length, stat.size - tail.length));
    } finally {
      closeSync(file);
    }
  } catch {
    // The user may have turned transcripts off. The work is checked all the same.
    return "";
  }
}

/** What the model said as it stopped, in which it may say that it is blocked. */
export function lastMessageOf({ host: { lastMessage }, event }: HookCall): string {
  if ("field" in lastMessage) return textOf(event[lastMessage.field]);
  const lines = tailOf(textOf(event[lastMessage.file])).split("\n");
  return (
    lines.map((line) => lastMessage.saidIn(objectOf(parseJson(line)))).findLast((said) => said !== undefined) ?? ""
  );
}

import { createReadStream, readdirSync } from "node:fs";
import { join } from "node:path";
import { LineBatcher } from "../system/capture.ts";
import type { Environment } from "../system/redact.ts";
import { type Driver, emptyTranscript, type Transcript } from "./adapters/adapter.ts";
import { objectIn } from "./json.ts";

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** A file whose name has this ending, so many folders down. Folders named by date are searched newest first. */
export function findFile(folder: string, depth: number, ending: string): string | undefined {
  for (const name of namesIn(folder).sort().reverse()) {
    if (depth === 0 && name.endsWith(ending)) return join(folder, name);
    const found = depth > 0 && findFile(join(folder, name), depth - 1, ending);
    if (found) return found;
  }
  return undefined;
}

/** What a CLI's own file says of a session. Its format is not promised, so the result may be empty. */
export async function readRecord(
  { record: file }: Driver,
  env: Environment,
  session: string | undefined,
): Promise<Transcript> {
  const record = emptyTranscript();
  const path = session && file?.find(env, session);
  if (!path) return record;
  const batcher = new LineBatcher((lines) => {
    for (const entry of lines.toString().split("\n").map(objectIn)) if (entry) file?.readEntry(entry, record);
  });
  try {
    for await (const chunk of createReadStream(path)) batcher.push(chunk);
    batcher.flush();
    return record;
  } catch {
    return emptyTranscript();
  }
}

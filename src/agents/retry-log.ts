import { closeSync, constants, openSync, readSync } from "node:fs";
import { LineBatcher } from "../system/capture.ts";
import type { Call } from "./dialogue.ts";

const EVERY_MS = 250;
const MOST_BYTES = 1024 * 1024;

function bytesFrom(path: string, position: number): Buffer {
  const buffer = Buffer.allocUnsafe(MOST_BYTES);
  let descriptor: number | undefined;
  try {
    // The agent can write there, and opening a pipe would block.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    return Buffer.from(buffer.subarray(0, readSync(descriptor, buffer, 0, MOST_BYTES, position)));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Passes on the lines that a CLI adds to its log of retries, until the returned function is called. */
export function followLog({ launch: { retryLog }, heard }: Call): () => void {
  const { transcript } = heard;
  const batcher = new LineBatcher((lines) => {
    for (const line of lines.toString().split("\n")) heard.hearLog(line);
  });
  let position = 0;
  const read = (): void => {
    const path = transcript.session && retryLog?.(transcript.session);
    // The retries of a turn that ended well do not matter. Those of any other may say how long to wait.
    if (!path || transcript.ending?.kind === "done") return;
    const bytes = bytesFrom(path, position);
    position += bytes.length;
    batcher.push(bytes);
  };
  const timer = retryLog && setInterval(read, EVERY_MS);
  return () => {
    clearInterval(timer);
    read();
  };
}

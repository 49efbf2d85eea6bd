import { PassThrough } from "node:stream";
import type { AnyMessage, Stream } from "@agentclientprotocol/sdk";
import type { JsonObject } from "../../core/contract/json.ts";
import { LONGEST_LINE } from "../../system/capture.ts";
import { objectIn } from "../json.ts";

const LONGEST_MESSAGE = 64 * 1024 * 1024;

/**
 * Carries messages between a job's lines and the SDK. The SDK prints to our terminal about any that it does not expect,
 * so it gets only requests, and the answers to its own.
 */
export class Wire {
  /** The agent's standard input. */
  readonly input = new PassThrough();
  readonly stream: Stream;
  private incoming: ReadableStreamDefaultController<AnyMessage> | undefined;
  private readonly awaited = new Set<unknown>();
  private begun = "";

  constructor() {
    const readable = new ReadableStream<AnyMessage>({
      start: (controller) => {
        this.incoming = controller;
      },
      cancel: () => {
        this.incoming = undefined;
      },
    });
    const writable = new WritableStream<AnyMessage>({
      write: (message) => {
        if ("method" in message && "id" in message) this.awaited.add(message.id);
        if (!this.input.writableEnded) this.input.write(`${JSON.stringify(message)}\n`);
      },
    });
    this.stream = { readable, writable };
  }

  /** The message that a line holds or completes. A very long one comes in pieces. */
  read(piece: string): JsonObject | undefined {
    const line = this.begun + piece;
    const message = objectIn(line.trimStart());
    const isCut = !message && line.length < LONGEST_MESSAGE && Buffer.byteLength(piece) >= LONGEST_LINE;
    this.begun = isCut ? line : "";
    if (message?.jsonrpc !== "2.0") return undefined;
    const isExpected = "method" in message ? "id" in message : this.awaited.delete(message.id);
    // The SDK checks the rest of its shape.
    if (isExpected) this.incoming?.enqueue(message as AnyMessage);
    return message;
  }

  close(): void {
    this.incoming?.close();
    this.incoming = undefined;
  }
}

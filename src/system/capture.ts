import { createHash, type Hash } from "node:crypto";
import { closeSync, openSync, writeFileSync } from "node:fs";

const NEWLINE = 0x0a;
/** A longer line is passed on in pieces, so that output with no line ends cannot fill the memory. */
export const LONGEST_LINE = 4 * 1024 * 1024;
const KEPT_AT_EACH_END = 128 * 1024;

/** Regroups a stream's chunks into whole lines. */
export class LineBatcher {
  private pending: Buffer[] = [];
  private size = 0;

  constructor(private readonly emit: (lines: Buffer) => void) {}

  push(chunk: Buffer): void {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (end > 0) {
      this.pending.push(chunk.subarray(0, end));
      this.flush();
    }
    if (end === chunk.length) return;
    this.pending.push(chunk.subarray(end));
    this.size += chunk.length - end;
    if (this.size > LONGEST_LINE) this.flush();
  }

  flush(): void {
    const [first, ...rest] = this.pending;
    if (!first) return;
    const lines = rest.length === 0 ? first : Buffer.concat(this.pending);
    this.pending = [];
    this.size = 0;
    this.emit(lines);
  }
}

/** Keeps the start and the end of a stream, where a program says what it does and how it ended. */
export class HeadAndTail {
  private head = Buffer.alloc(0);
  private tail: Buffer[] = [];
  private tailSize = 0;
  private dropped = false;

  push(bytes: Buffer): void {
    const room = KEPT_AT_EACH_END - this.head.length;
    if (room > 0) this.head = Buffer.concat([this.head, bytes.subarray(0, room)]);
    if (bytes.length <= room) return;
    this.tail.push(bytes.subarray(room));
    this.tailSize += bytes.length - room;
    while (this.tailSize - (this.tail[0]?.length ?? 0) >= KEPT_AT_EACH_END) {
      this.tailSize -= this.tail.shift()?.length ?? 0;
      this.dropped = true;
    }
  }

  text(): string {
    const tail = Buffer.concat(this.tail);
    if (!this.dropped && tail.length <= KEPT_AT_EACH_END) return Buffer.concat([this.head, tail]).toString();
    return `${this.head.toString()}\n[…]\n${tail.subarray(-KEPT_AT_EACH_END).toString()}`;
  }
}

/** Writes block, so a fast program is held back by the disk and not buffered in memory. */
export class LogFile {
  private readonly descriptor: number | undefined;
  private readonly hash: Hash = createHash("sha256");

  constructor(path: string | undefined) {
    this.descriptor = path === undefined ? undefined : openSync(path, "w", 0o600);
  }

  write(bytes: Buffer): void {
    this.hash.update(bytes);
    if (this.descriptor !== undefined) writeFileSync(this.descriptor, bytes);
  }

  /** Returns the digest of all that was written. */
  close(): string {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    return `sha256:${this.hash.digest("hex")}`;
  }
}

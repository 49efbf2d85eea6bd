import { amountOf, type JsonObject, listOf, objectOf, textOf } from "../../core/contract/json.ts";
import type { AcpHabits, CliNotice, Transcript } from "../adapters/adapter.ts";
import { isRefusalText } from "./errors.ts";

const LONGEST_TEXT = 4 * 1024 * 1024;

const step = (text: string): CliNotice => ({ kind: "step", text });

interface Tool {
  /** An update holds only the fields that have changed. */
  fields: JsonObject;
  label: string;
}

/** A tool's title, and its command or path where the title leaves that out. */
function labelOf({ title, kind, rawInput, locations }: JsonObject): string {
  const name = textOf(title) || textOf(kind);
  const path = kind === "execute" ? "" : textOf(objectOf(listOf(locations)[0]).path);
  const argument = textOf(objectOf(rawInput).command) || path;
  return name.includes(argument.split("/").at(-1) ?? "") ? name : `${name} ${argument}`;
}

/** Reads what an agent tells of its turn into the transcript. A kind of update that we do not know is passed over. */
export class Updates {
  private readonly tools = new Map<string, Tool>();
  private lastPiece = "";
  private messageId = "";
  /** Whether the message in the transcript is still being written. */
  private isOpen = false;

  constructor(
    private readonly transcript: Transcript,
    private readonly habits: AcpHabits,
  ) {}

  read(update: JsonObject): CliNotice[] {
    const own = this.habits.readUpdate?.(update, this.transcript);
    if (own) return own;
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        return this.readPiece(textOf(objectOf(update.content).text), textOf(update.messageId));
      case "agent_thought_chunk":
        return [step("")];
      case "tool_call":
      case "tool_call_update":
        return this.readTool(update).notices;
      case "usage_update": {
        // It is the session's running total, and a session is one turn.
        const { amount, currency } = objectOf(update.cost);
        if (textOf(currency).toUpperCase() === "USD")
          this.transcript.costUsd = amountOf(amount) ?? this.transcript.costUsd;
        return [];
      }
      default:
        return [];
    }
  }

  /** All that is known of a tool's call by now, and what is new to show of it. */
  readTool(update: JsonObject): Tool & { notices: CliNotice[] } {
    const id = textOf(update.toolCallId);
    const known = update.sessionUpdate === "tool_call" ? undefined : this.tools.get(id);
    const { title, kind, locations, rawInput, status } = { ...known?.fields, ...withoutNulls(update) };
    const fields = { title, kind, locations, rawInput: { command: objectOf(rawInput).command } };
    const tool = { fields, label: labelOf(fields) };
    this.tools.set(id, tool);
    if (known) {
      const isNews = tool.label !== known.label && status !== "completed" && status !== "failed";
      return { ...tool, notices: isNews ? [step(tool.label)] : [] };
    }
    this.transcript.toolCalls += 1;
    return { ...tool, notices: [...this.endMessage(), step(tool.label)] };
  }

  /** A message comes in pieces, and is whole only at the next call of a tool or the end of the turn. */
  endMessage(): CliNotice[] {
    const wasOpen = this.isOpen;
    this.isOpen = false;
    return wasOpen ? [step(this.transcript.text)] : [];
  }

  /** The error that the turn's last words stand for, if any. */
  errorInText(): string | undefined {
    if (!this.isOpen) return undefined;
    const { text, toolCalls } = this.transcript;
    const candidates = [this.lastPiece.trim(), text.trim()];
    return this.habits.errorIn?.(this.lastPiece) ?? candidates.find((words) => isRefusalText(words, toolCalls > 0));
  }

  private readPiece(piece: string, messageId: string): CliNotice[] {
    if (!piece || (!this.isOpen && !piece.trim())) return [];
    const { transcript } = this;
    const before = this.isOpen ? transcript.text + (messageId === this.messageId ? "" : "\n") : "";
    transcript.text = before + piece;
    if (transcript.text.length > 2 * LONGEST_TEXT) transcript.text = transcript.text.slice(-LONGEST_TEXT);
    [this.isOpen, this.lastPiece, this.messageId] = [true, piece, messageId];
    return [step("")];
  }
}

function withoutNulls(fields: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== undefined));
}

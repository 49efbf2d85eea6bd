import type { Readable } from "node:stream";
import type { JsonObject } from "../core/contract/json.ts";
import type { Cli, CliLaunch, CliNotice, CliTask, Transcript } from "./adapters/adapter.ts";
import type { AgentRequest } from "./agent.ts";
import { objectIn } from "./json.ts";
import type { OutputListener } from "./listener.ts";

/** One run of a CLI. */
export interface Call {
  cli: Cli;
  request: AgentRequest;
  task: CliTask;
  launch: CliLaunch;
  heard: OutputListener;
}

/** What passes over a CLI's standard input and output. */
export interface Dialogue {
  input: string | Readable;
  /** Gets each line of standard output. */
  hear(line: string): void;
  /** As a `Job` has it. */
  windDown?: () => number;
  /** The program has ended. The transcript is whole once this settles. */
  close?(): Promise<void>;
}

/** The prompt goes in, and events come out. */
export function oneWay(
  { launch, heard }: Call,
  readEvent: (event: JsonObject, transcript: Transcript) => CliNotice[],
): Dialogue {
  return {
    input: launch.input,
    hear(line) {
      const event = objectIn(line);
      if (!event) return;
      heard.hasSpoken = true;
      heard.hear(readEvent(event, heard.transcript));
    },
  };
}

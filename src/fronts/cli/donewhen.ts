#!/usr/bin/env node
// The bin. Hooks start it on every step of an agent, so it loads nothing until it must.
import { hookCall, readEvent } from "../hooks/addressee.ts";

async function start(args: string[], input?: string): Promise<void> {
  const { loadBundle } = await import("./load-bundle.ts");
  process.exitCode = await loadBundle(import.meta.dirname).main(args, input);
}

const args = process.argv.slice(2);
const line = args.join(" ");
if (line === "--version") process.stdout.write(`${DONEWHEN_VERSION}\n`);
else if (/^hook (?:stop|session-start|session-end)$/.test(line)) {
  // It is read even when it will not matter, or the host would write to a closed pipe.
  const event = readEvent();
  if (hookCall(args[1] ?? "", event, process.env)) start(args, event);
} else start(args);

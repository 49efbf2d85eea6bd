#!/usr/bin/env node
// The bin. Hooks start it on every step of an agent, so it loads nothing until it must.
import { hookCall } from "../hooks/addressee.ts";

async function start(args: string[], known?: object): Promise<void> {
  const { loadBundle } = await import("./load-bundle.ts");
  process.exitCode = await loadBundle(import.meta.dirname, args).main(args, known);
}

const args = process.argv.slice(2);
const line = args.join(" ");
if (line === "--version") process.stdout.write(`${DONEWHEN_VERSION}\n`);
else if (/^hook (?:stop|session-start|session-end)$/.test(line)) {
  const call = hookCall(args[1] ?? "", process.env);
  if (call) start(args, { call });
} else start(args);

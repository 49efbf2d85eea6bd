#!/usr/bin/env node
// The bin. Hooks start it on every step of an agent, so it loads nothing until it must.
import { HOOK_NAMES, hostNamed } from "../../agents/hosts.ts";
import { hookCall, readEvent } from "../hooks/addressee.ts";

async function start(args: string[], input?: string): Promise<void> {
  const { loadBundle } = await import("./load-bundle.ts");
  const code = await loadBundle(import.meta.dirname).main(args, input);
  // To a host, exit 2 means "go on", so a mistyped flag in its settings would hold every conversation for ever.
  process.exitCode = isHook && code > 1 ? 1 : code;
}

const args = process.argv.slice(2);
const line = args.join(" ");
const name = HOOK_NAMES.find((one) => args[0] === "hook" && args[1] === one);
const isHook = name !== undefined;
const plain = /^hook \S+(?: --agent[ =](\w+))?$/.exec(line);
const host = plain && hostNamed(plain[1]);
if (line === "--version") process.stdout.write(`${DONEWHEN_VERSION}\n`);
else if (name && host) {
  // It is read even when it will not matter, or the host would write to a closed pipe.
  const event = readEvent();
  if (hookCall(name, host, event, process.env)) start(args, event);
} else start(args);

#!/usr/bin/env node
// Hooks start this file on every step of an agent, so it loads nothing until it must.
const args = process.argv.slice(2);
if (args.length === 1 && args[0] === "--version") process.stdout.write(`${DONEWHEN_VERSION}\n`);
else process.exitCode = await (await import("./main.ts")).main(args);

export {};

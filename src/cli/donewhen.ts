#!/usr/bin/env node
// Hooks start this file on every step of an agent, so it loads nothing until it must.
if (process.argv.length === 3 && process.argv[2] === "--version") process.stdout.write(`${DONEWHEN_VERSION}\n`);

export {};

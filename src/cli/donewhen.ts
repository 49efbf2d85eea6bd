#!/usr/bin/env node
// The bin. Hooks start it on every step of an agent, so it loads nothing until it must.
import { loadBundle } from "./load-bundle.ts";

const args = process.argv.slice(2);
if (args.length === 1 && args[0] === "--version") process.stdout.write(`${DONEWHEN_VERSION}\n`);
else {
  loadBundle(import.meta.dirname)
    .main(args)
    .then((exitCode) => {
      process.exitCode = exitCode;
    });
}

// Preloaded into the CLI. At the journal's Nth event it is killed: after writing it, half-way through, or by a full disk.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const [how, nth] = process.env.DIE.split(":");
delete process.env.NODE_OPTIONS;
const { appendFileSync } = fs;
let events = 0;
fs.appendFileSync = (path, text, options) => {
  if (!String(path).endsWith("journal.jsonl") || ++events !== Number(nth)) return appendFileSync(path, text, options);
  appendFileSync(path, how === "kill" ? text : text.slice(0, text.length / 2), options);
  if (how === "full")
    throw Object.assign(new Error("no space left on device"), { code: "ENOSPC", syscall: "write", path });
  process.kill(process.pid, "SIGKILL");
};
syncBuiltinESMExports();

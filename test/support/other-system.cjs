// Preloaded into the CLI, which then finds itself on a system with no /proc, or on Windows, or is killed as it replaces a Markdown file.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const how = process.env.OTHER_SYSTEM;
delete process.env.NODE_OPTIONS;
const { existsSync, renameSync } = fs;
if (how === "no-proc") fs.existsSync = (path) => !String(path).startsWith("/proc/") && existsSync(path);
if (how === "windows") Object.defineProperty(process, "platform", { value: "win32" });
if (how === "kill-at-rename")
  fs.renameSync = (from, to) => (to.endsWith(".md") ? process.kill(process.pid, "SIGKILL") : renameSync(from, to));
syncBuiltinESMExports();

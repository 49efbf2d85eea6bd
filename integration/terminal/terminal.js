import { spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { shellWord } from "../../src/core/findings/text.ts";
import { BIN, until } from "../../test/support/project.js";

/** The CLI on a real terminal, which util-linux's `script` provides. */
export function onTerminal(repo, args, env = {}) {
  const command = `stty cols 100 rows 40; exec ${[process.execPath, BIN, ...args].map(shellWord).join(" ")}`;
  const child = spawn("script", ["--quiet", "--return", "--command", command, "/dev/null"], {
    cwd: repo.root,
    env: { ...repo.env, TERM: "xterm-256color", SHELL: "/bin/sh", ...env },
  });
  const terminal = {
    raw: "",
    text: () => stripVTControlCharacters(terminal.raw),
    shows: (pattern) => until(() => pattern.test(terminal.text())),
    type: (keys) => child.stdin.write(keys),
    exited: new Promise((settle, fail) => child.on("close", settle).on("error", fail)),
  };
  child.stdout.setEncoding("utf8").on("data", (text) => (terminal.raw += text));
  return terminal;
}

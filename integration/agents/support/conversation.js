import { execFile, spawn } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { tiny } from "../../../test/support/fixtures.js";
import { BIN, project } from "../../../test/support/project.js";
import { writeFiles } from "../../../test/support/scratch.js";
import { mockedAgent } from "./stage.js";

export const ARM = { run: 'donewhen arm --goal "Find the answer" --gate "sh check.sh" --yes' };

/** A real agent in a project, against a scripted model, with donewhen on its PATH. `cli` runs it and gives its output. */
export async function inProject(agent, script) {
  const { mock, env: mocked, home } = await mockedAgent(agent, script);
  const repo = project(tiny.files);
  mkdirSync(join(home, "bin"));
  symlinkSync(BIN, join(home, "bin", "donewhen"));
  const env = { ...repo.env, ...mocked, PATH: join(home, "bin") + delimiter + mocked.PATH };
  // Codex runs commands in a login shell, whose PATH the system's profile may set anew.
  writeFiles(home, { ".bash_profile": `PATH='${env.PATH}'\n` });
  async function cli(...args) {
    const running = promisify(execFile)(agent, args, { cwd: repo.root, env });
    running.child.stdin.end();
    return (await running).stdout;
  }
  const outcome = async () => (await repo.json(["status"], { env })).runs[0].outcome;
  return { mock, repo, home, env, cli, outcome };
}

/** Codex as its own front ends drive it. `onMessage` gets its requests and notifications, and returns a request's result. */
export async function withCodexServer({ repo, env }, body, onMessage = () => {}) {
  const child = spawn("codex", ["app-server"], { cwd: repo.root, env, stdio: ["pipe", "pipe", "ignore"] });
  const closed = new Promise((settle) => child.on("close", settle));
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const waiting = [];
  createInterface(child.stdout).on("line", (line) => {
    const { id, method, params, result, error } = JSON.parse(line);
    if (!method) return error ? waiting[id].reject(new Error(error.message)) : waiting[id].resolve(result);
    const answer = onMessage(method, params);
    if (id !== undefined) send({ id, result: answer });
  });
  const ask = (method, params) =>
    new Promise((resolve, reject) => send({ id: waiting.push({ resolve, reject }) - 1, method, params }));
  try {
    await ask("initialize", { clientInfo: { name: "test", version: "1" } });
    send({ method: "initialized" });
    return await body(ask);
  } finally {
    child.stdin.end();
    await closed;
  }
}

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { afterAll } from "vitest";
import { backlog } from "../../test/features/backlog/support.js";
import { BIN, until } from "../../test/support/project.js";
import { bareEnv, scratch } from "../../test/support/scratch.js";

const PATH = [join(import.meta.dirname, ".tools", "bin"), process.env.PATH].join(delimiter);

const started = [];
afterAll(async () => {
  for (const { child, done } of started.reverse()) {
    child.kill("SIGTERM");
    await done;
  }
});

function launch(command, args, options) {
  const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const done = once(child, "close").then(([code]) => ({ code, ...output }));
  started.push({ child, done });
  return { child, done, output };
}

/** donewhen as npm lays it out, with the SDK beside it. */
function install() {
  const modules = join(scratch(), "lib", "node_modules");
  const sdk = join(import.meta.dirname, "node_modules", "@temporalio");
  if (!existsSync(sdk)) throw new Error("Run: npm ci --prefix integration/temporal");
  cpSync(dirname(BIN), join(modules, "donewhen", "dist"), { recursive: true });
  mkdirSync(join(modules, "@temporalio"));
  for (const name of ["client", "worker"]) symlinkSync(join(sdk, name), join(modules, "@temporalio", name));
  return join(modules, "donewhen", "dist", "donewhen.cjs");
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return port;
}

/** A real Temporal server on loopback, and the means to start workers and clients of it. */
export async function startTemporal() {
  const [bin, port, env] = [install(), await freePort(), bareEnv(scratch(), { PATH })];
  const address = `127.0.0.1:${port}`;
  const flags = ["--ip", "127.0.0.1", "--port", String(port), "--headless", "--log-level", "error"];
  const server = launch("temporal", ["server", "start-dev", ...flags], { env });
  async function ask(...args) {
    const options = { env, maxBuffer: 2 ** 26 };
    const { stdout } = await promisify(execFile)("temporal", [...args, "--address", address, "-o", "json"], options);
    return JSON.parse(stdout);
  }
  while (!(await ask("operator", "namespace", "describe", "-n", "default").catch(() => false))) {
    if (server.child.exitCode !== null) throw new Error(`The server ended: ${server.output.stderr}`);
    await sleep(500);
  }
  const donewhen = (args, options) => launch(process.execPath, [bin, ...args], options);

  return {
    address,
    port,
    donewhen,
    workflows: async () => (await ask("workflow", "list")).map(({ execution }) => execution.workflowId),

    /** Its events as text, with every payload decoded. */
    async history(id) {
      const { events } = await ask("workflow", "show", "--workflow-id", id);
      const decoded = (key, value) => (key === "data" ? Buffer.from(value, "base64").toString() : value);
      return { events: events.length, text: JSON.stringify(events, decoded) };
    },

    /** With a HOME of its own, as on another machine. */
    async worker(args, { env: extra, cwd } = {}) {
      const home = scratch();
      const one = donewhen(["worker", "--address", address, ...args], {
        cwd: cwd ?? home,
        env: bareEnv(home, { XDG_STATE_HOME: scratch(), ...extra }),
      });
      await until(() => one.output.stderr.includes("Waiting for runs") || one.child.exitCode !== null);
      if (one.child.exitCode !== null) throw new Error(`The worker ended: ${one.output.stderr}`);
      return { ...one, home };
    },

    /** A backlog with a bare remote. */
    team(issues, files) {
      const repo = backlog(issues, files);
      const remote = join(scratch(), "shop.git");
      repo.sh(`git init -qb main --bare '${remote}'; git remote add origin '${remote}'; git push -q origin main`);
      function send(script, more, extra) {
        const args = repo.args(script, ["--engine", "temporal", "--remote", "origin", "--address", address, ...more]);
        const client = donewhen([...args, "--json"], { cwd: repo.root, env: { ...repo.env, ...extra } });
        const answer = () => client.done.then(({ stdout, ...rest }) => ({ ...JSON.parse(stdout), ...rest }));
        return { ...client, answer };
      }
      return { ...repo, remote, send, remoteRefs: () => repo.sh("git for-each-ref --format='%(refname)'", remote) };
    },
  };
}

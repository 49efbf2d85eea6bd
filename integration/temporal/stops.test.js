import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createServer } from "node:tls";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { costs, criteriaOf, FINISH, planOf } from "../../test/features/backlog/support.js";
import { githubServer } from "../../test/support/github-server.js";
import { isRunning, until, WITH_REAL_IDS } from "../../test/support/project.js";
import { bareEnv, scratch, writeFiles } from "../../test/support/scratch.js";
import { startTemporal } from "./support.js";

let temporal;
let team;
let worker;
const shared = scratch();
const read = (name) => readFileSync(join(shared, name), "utf8").trim();

/** The first turn writes half, and then waits until `NAME-go` is there. */
const WAITS = `echo $NAME >> "$SHARED/turns-$NAME"
if grep -q open $NAME.txt; then echo half > $NAME.txt; echo $$ > "$SHARED/new-$NAME"; mv "$SHARED/new-$NAME" "$SHARED/$NAME"
  until [ -e "$SHARED/$NAME-go" ]; do sleep 0.1; done
fi; ${FINISH}; ${costs(0.5)}`;
const isWaiting = (name) => until(() => existsSync(join(shared, name)));

beforeAll(async () => {
  temporal = await startTemporal();
  const manual = {
    body: `${criteriaOf("f")}${planOf("f")}\n### Manual verification\n\n- Open the page and see that it is calm\n`,
  };
  team = temporal.team({ a: {}, b: {}, c: {}, d: {}, e: {}, f: manual, g: {} }, { ".gitignore": ".env\nmine.sh\n" });
  worker = await temporal.worker(["--jobs", "2"], {
    cwd: team.root,
    env: { SHARED: shared, TEMPORAL_NAMESPACE: "default" },
  });
});

test("a worker with no --remote says which it serves", () => {
  expect(worker.output.stderr).toContain(`the remotes of this repository, and only those:\n  ${team.remote}\n`);
});

test.concurrent("a turn adds little to the history, however much its gate prints", async () => {
  const script = `echo "try $(echo "$PROMPT" | grep '^# Turn')" > e.txt; ${costs(0.01)}`;
  const flags = ["issues/e.md", "--max-turns", "8", "--gate", "cat e.txt; seq 2000; grep -q done e.txt"];
  const [issue] = (await team.send(script, flags).answer()).issues;
  expect(issue).toMatchObject({ outcome: "max-turns", turns: 8, costUsd: 0.08 });
  const { events, text } = await temporal.history((await temporal.workflows()).find((id) => id.includes(issue.runId)));
  expect(events).toBeLessThan(40 + 8 * 20);
  expect(text.length).toBeLessThan(30_000 + 8 * 10_000);
});

test.concurrent("a client that crashed takes its workflow up again, and nothing is done twice", async () => {
  const first = team.send(WAITS, ["issues/a.md"]);
  await isWaiting("a");
  first.child.kill("SIGKILL");
  await first.done;
  const journal = Object.entries(team.stored()).find(([, text]) => text.includes('"title":"[Feature] Finish a"'));
  const { runId } = JSON.parse(journal[1].split("\n")[0]);
  expect((await team.json(["resume", runId])).error.message).toContain("handed to Temporal's workers");

  const second = team.send(WAITS, ["issues/a.md"]);
  await until(() => second.output.stderr.includes(runId));
  writeFileSync(join(shared, "a-go"), "");
  expect((await second.answer()).issues).toMatchObject([{ runId, outcome: "proven", turns: 1, costUsd: 0.5 }]);
  expect(read("turns-a")).toBe("a");
  expect((await temporal.workflows()).filter((id) => id.includes(runId))).toHaveLength(1);
});

test.concurrent("Ctrl-C ends the agent and keeps its work, and the run goes on here", async () => {
  const client = team.send(WAITS, ["issues/b.md", ...WITH_REAL_IDS]);
  await isWaiting("b");
  client.child.kill("SIGINT");
  const [issue] = (await client.answer()).issues;
  expect(issue).toMatchObject({ outcome: "interrupted", turns: 1 });
  expect(isRunning(read("b"))).toBe(false);
  expect(team.sh(`git show ${issue.branch}:b.txt`)).toBe("half");
  expect(team.remoteRefs()).not.toContain(issue.runId);
  const resumed = await team.json(["resume", issue.runId], { env: { SHARED: shared } });
  expect(resumed).toMatchObject({ outcome: "proven", turns: 2 });
});

test.concurrent("a failure that no retry mends is told in full, and kept out of the history", async () => {
  const setup = 'case "$PWD" in */tree/*) echo rowan-broke; exit 1;; esac';
  const { issues, code } = await team.send(FINISH, ["issues/d.md", "--setup", setup]).answer();
  expect([code, issues[0].error.code]).toEqual([4, "setup-failed"]);
  expect(issues[0].error.message).toContain("rowan-broke");
  const { text } = await temporal.history((await temporal.workflows()).find((id) => id.includes(issues[0].runId)));
  expect(text).toContain("setup-failed");
  expect(text).not.toContain("rowan");
  expect(team.remoteRefs()).not.toContain(issues[0].runId);
});

test.concurrent("what is held for review is accepted here; agents get carried files and no TEMPORAL_ variable", async () => {
  writeFiles(team.root, { ".env": "MODE=calm\n", "mine.sh": "grep -q calm .env && ! env | grep ^TEMPORAL_" });
  const [issue] = (await team.send(`sh mine.sh && ${FINISH}`, ["issues/f.md", "--carry", ".env"]).answer()).issues;
  expect(issue).toMatchObject({ outcome: "needs-review", turns: 1 });
  expect(await team.json(["accept", issue.runId])).toMatchObject({ outcome: "proven", code: 0 });
  expect(await team.json(["verify", issue.branch, "--yes"])).toMatchObject({ outcome: "proven" });
});

test.concurrent("a run of another remote waits for a worker of its own, and says so", async () => {
  const other = temporal.team({ z: {} });
  const client = other.send(FINISH, ["issues"]);
  await until(() => other.remoteRefs().includes("refs/donewhen/runs/"));
  expect(client.output.stderr).toContain(`No worker is serving ${other.remote}`);
  while (!(await temporal.workflows()).some((id) => other.remoteRefs().includes(id))) await sleep(500);
  client.child.kill("SIGINT");
  expect((await client.answer()).issues).toMatchObject([{ outcome: "interrupted", turns: 0 }]);
  expect(other.remoteRefs()).toBe("refs/heads/main");
  expect(worker.output.stderr).not.toContain("Finish z");
});

test.concurrent("a remote that refuses the push is named, and the run can go on here", async () => {
  const other = temporal.team({ y: {} });
  writeFiles(other.remote, { "hooks/pre-receive": "#!/bin/sh\necho only branches here; exit 1\n" });
  const [{ error, runId }] = (await other.send(FINISH, ["issues"]).answer()).issues;
  expect(error).toMatchObject({ code: "remote-failed", message: expect.stringContaining("only branches here") });
  expect((await other.queue(FINISH)).issues).toMatchObject([{ runId, outcome: "proven" }]);
});

test.concurrent("--pr pushes the branch with its proof", async () => {
  const github = await githubServer({}, { token: "test-token" });
  const url = "https://github.com/acme/shop.git";
  team.sh(`git config 'url.${team.remote}.insteadOf' ${url}; git remote set-url origin ${url}`);
  const env = { GITHUB_API_URL: github.url, GH_TOKEN: "test-token" };
  const [issue] = (await team.send(FINISH, ["issues/g.md", "--pr"], env).answer()).issues;
  expect(issue).toMatchObject({ outcome: "proven", pullRequest: expect.stringContaining("/pull/") });
  for (const ref of [issue.branch, `proofs/${issue.commit}`]) expect(team.remoteRefs()).toContain(ref);
});

/** TLS with client certificates in front of the server, as a real one has it. */
async function behindTls() {
  const folder = scratch();
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(folder, name));
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  const kind = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2"];
  const leaf = ["-addext", "basicConstraints=critical,CA:FALSE", "-keyout", key, "-out", cert];
  execFileSync("openssl", ["req", "-x509", ...kind, ...subject, ...leaf], { stdio: "pipe" });
  const pems = { cert: readFileSync(cert), key: readFileSync(key), ca: readFileSync(cert) };
  const proxy = createServer({ ...pems, requestCert: true, ALPNProtocols: ["h2"] }, (outer) => {
    const inner = connect(temporal.port, "127.0.0.1");
    for (const [from, to] of [
      [outer, inner],
      [inner, outer],
    ])
      from.on("error", () => to.destroy()).pipe(to);
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close());
  const env = {
    TEMPORAL_TLS_SERVER_CA_CERT_PATH: cert,
    TEMPORAL_TLS_CLIENT_CERT_PATH: cert,
    TEMPORAL_TLS_CLIENT_KEY_PATH: key,
    TEMPORAL_TLS_SERVER_NAME: "localhost",
  };
  return { flags: ["--address", `127.0.0.1:${proxy.address().port}`], env };
}

test("a worker that is told to stop ends its agent and hands the work to another, over TLS", async () => {
  const { flags, env } = await behindTls();
  const client = team.send(WAITS, ["issues/c.md", ...WITH_REAL_IDS, ...flags], env);
  await isWaiting("c");
  worker.child.kill("SIGTERM");
  expect((await worker.done).code).toBe(0);
  expect(isRunning(read("c"))).toBe(false);
  await temporal.worker(["--remote", `file://${team.remote}`, ...flags], { env: { ...env, SHARED: shared } });
  // The second turn would wait for ever, had the first one's half been lost.
  expect((await client.answer()).issues).toMatchObject([{ outcome: "proven", turns: 2 }]);
});

test("a namespace that the server lacks is named", async () => {
  const env = { TEMPORAL_NAMESPACE: "nowhere" };
  const args = ["worker", "--address", temporal.address, "--remote", team.remote];
  const [client, refused] = await Promise.all([
    team.send(FINISH, ["issues/g.md"], env).answer(),
    temporal.donewhen(args, { cwd: shared, env: bareEnv(shared, env) }).done,
  ]);
  expect([client.code, refused.code]).toEqual([4, 4]);
  for (const text of [client.error.message, refused.stderr]) expect(text).toContain("nowhere");
});

import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { remoteAt } from "../../../src/engine/temporal/remote.ts";
import { serverFrom } from "../../../src/engine/temporal/server.ts";
import { backlog } from "../../features/backlog/support.js";
import { BIN } from "../../support/project.js";
import { scratch } from "../../support/scratch.js";

const cwd = scratch({ "ca.pem": "CA", "cert.pem": "CERT" });
const server = (address, env = {}) => serverFrom(address, { cwd, env, lang: "en" });
const FAR = "temporal.invalid:7233";

test.each(["127.0.0.1:1", "127.8.0.1:7233", "LocalHost:7233", "[::1]:7233", "１２７.０.０.１：７２３３"])(
  "%s is on loopback, and needs no TLS",
  (address) => expect(server(address)).toMatchObject({ isLoopback: true, tls: false }),
);

test.each([FAR, "127.0.0.1.invalid:7233", "localhost.invalid:7233", "192.0.2.1:7233", "[2001:db8::1]:7233"])(
  "%s needs TLS",
  (address) => {
    expect(() => server(address)).toThrow("needs TLS");
    expect(() => server(undefined, { TEMPORAL_ADDRESS: address })).toThrow("needs TLS");
    expect(() => server(address, { TEMPORAL_TLS: "false", TEMPORAL_API_KEY: "key" })).toThrow("needs TLS");
    for (const env of [{ TEMPORAL_TLS: "True" }, { TEMPORAL_API_KEY: "key" }])
      expect(server(address, env).tls).toBeTruthy();
  },
);

test.each(["localhost", "http://localhost:7233", "localhost:0", "localhost:70000", "localhost:1@temporal.invalid:1"])(
  "%s is no address",
  (address) => expect(() => server(address)).toThrow("is not the address"),
);

test("TLS files are read, and a fault in them is named", () => {
  const env = { TEMPORAL_TLS_SERVER_CA_CERT_PATH: "ca.pem", TEMPORAL_TLS_CLIENT_CERT_PATH: "cert.pem" };
  const { tls } = server(FAR, { ...env, TEMPORAL_TLS_CLIENT_KEY_DATA: "KEY" });
  expect([tls.serverRootCACertificate, tls.clientCertPair.crt, tls.clientCertPair.key].join()).toBe("CA,CERT,KEY");
  expect(() => server(FAR, env)).toThrow("needs its key");
  expect(() => server(FAR, { ...env, TEMPORAL_TLS_CLIENT_KEY_PATH: "none.pem" })).toThrow("none.pem");
  expect(() => server(FAR, { TEMPORAL_TLS: "maybe" })).toThrow('"maybe"');
});

test("a repository has one queue however its address is written, and no other has it", () => {
  const groups = [
    ["git@github.com:acme/shop.git", "https://bot:hunter2@GitHub.com/Acme/shop/", "ssh://git@github.com:22/acme/shop"],
    ["git@github.com:acme/shop2.git"],
    ["https://git.invalid/acme/shop"],
    ["https://git.invalid:8443/acme/shop"],
    ["shop.git", "./shop.git/", `file://${cwd}/shop.git`],
    ["shop", "shop/.git"],
  ].map((urls) => urls.map((url) => remoteAt(url, cwd)));
  expect(groups.map((group) => new Set(group.map(({ queue }) => queue)).size)).toEqual(groups.map(() => 1));
  expect(new Set(groups.map(([{ queue }]) => queue)).size).toBe(groups.length);
  expect(groups[0][1]).toMatchObject({ shown: "https://GitHub.com/Acme/shop/", name: "shop" });
});

test("without the SDK, both commands say what to install", () => {
  const [repo, home] = [backlog({ a: {} }), scratch()];
  cpSync(dirname(BIN), join(home, "dist"), { recursive: true });
  for (const args of [["worker"], repo.args("true", ["issues", "--engine", "temporal", "--remote", "origin"])]) {
    const options = { cwd: repo.root, env: repo.env, encoding: "utf8" };
    const { status, stderr } = spawnSync(process.execPath, [join(home, "dist", "donewhen.cjs"), ...args], options);
    expect([status, stderr]).toEqual([4, expect.stringContaining("npm install -g @temporalio/client@1.28")]);
  }
});

test("a repository with Git LFS is not handed over", async () => {
  const repo = backlog({ a: {} });
  repo.sh("mkdir art; echo '*.psd filter=lfs -text' > art/.gitattributes; git add art; git commit -qm Art");
  const { code, stderr } = await repo.text(repo.args("true", ["issues", "--engine", "temporal", "--remote", "origin"]));
  expect([code, stderr]).toEqual([2, expect.stringContaining("Git LFS")]);
});

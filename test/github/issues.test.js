import { describe, expect, test } from "vitest";
import { EnvironmentError, InputError } from "../../src/core/findings/errors.ts";
import { accessTo } from "../../src/github/access.ts";
import { parseIssueRef, repositoryOfRemote } from "../../src/github/address.ts";
import { fetchIssue } from "../../src/github/issues.ts";
import { githubServer, refusal, reply } from "../support/github-server.js";
import { scratch } from "../support/scratch.js";

const shop = { host: "github.com", owner: "acme", name: "shop" };
const at = (host) => ({ ...shop, host });
const fetchFrom = (server, env = {}, options = {}) =>
  fetchIssue(shop, 7, { env: { GITHUB_API_URL: server.url, ...env }, lang: "en", ...options });
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable("it succeeded"),
    (error) => error,
  );

test.each([
  ["158", { number: 158 }],
  [" ＃１５８ ", { number: 158 }],
  ["acme/shop#158", { number: 158, repository: shop }],
  ["https://www.github.com/acme/shop/issues/158/?x=1#issuecomment-2", { number: 158, repository: shop }],
  ["github.com/acme/shop/pull/158/files", { number: 158, repository: shop }],
  ["https://Git.example:8443/acme/shop/issues/158", { number: 158, repository: at("git.example:8443") }],
  ...["0", "158.md", "issues/158", "../shop#1", "-", "", "https://github.com/acme/shop", "file:///a/b/issues/1"].map(
    (text) => [text, undefined],
  ),
])("the reference %j", (text, ref) => expect(parseIssueRef(text)).toEqual(ref));

test.each([
  ["https://user:secret@github.com/acme/shop.git/", shop],
  ["git@github.com:acme/shop.git\n", shop],
  ["github.com-work:/acme/shop", shop],
  ["ssh://git@ssh.github.com:443/acme/shop.git", shop],
  ["ssh://git@git.example:2222/acme/shop", at("git.example")],
  ["https://git.example:8443/acme/shop", at("git.example:8443")],
  ["https://github.com.example/acme/shop", at("github.com.example")],
  ...["/srv/shop.git", "../acme/shop", "C:/acme/shop", "file:///acme/shop", "https://git.example/a/b/c"].map((url) => [
    url,
    undefined,
  ]),
])("the remote %j", (url, repository) => expect(repositoryOfRemote(url)).toEqual(repository));

describe("choosing the server and the token, before any request", () => {
  const tokens = { GH_TOKEN: "gh", GITHUB_TOKEN: "github", GH_ENTERPRISE_TOKEN: "enterprise" };
  const server = "https://git.example/api/v3";
  test.each([
    ["github.com", {}, "https://api.github.com", "gh"],
    ["github.com", { GH_TOKEN: "" }, "https://api.github.com", "github"],
    ["git.example", {}, server, undefined],
    ["acme.ghe.com", {}, "https://api.acme.ghe.com", undefined],
    ["acme.ghe.com", { GH_HOST: "acme.ghe.com" }, "https://api.acme.ghe.com", "gh"],
    ["git.example", { GH_HOST: "git.example" }, server, "enterprise"],
    ["git.example", { GITHUB_API_URL: `${server}/` }, server, "gh"],
    ["work", { GITHUB_API_URL: server }, server, "gh"],
    ["git.example", { GITHUB_API_URL: "https://api.github.com" }, server, undefined],
    ["github.com", { GITHUB_API_URL: server }, "https://api.github.com", undefined],
  ])("%s with %j", async (host, env, baseUrl, token) => {
    const access = await accessTo(at(host), { env: { ...tokens, ...env }, lang: "en" });
    expect([access.baseUrl, access.token?.value]).toEqual([baseUrl, token]);
  });

  test("gh is asked for that host's stored token, and sees none from the environment", async () => {
    const PATH = scratch({ gh: '#!/bin/sh\necho "${GH_ENTERPRISE_TOKEN:-stored-for-$4}"\n' });
    const access = await accessTo(at("git.example"), { env: { ...tokens, PATH }, lang: "en" });
    expect(access.token.value).toBe("stored-for-git.example");
  });

  test("a gh that is logged out gives no token", async () => {
    const PATH = scratch({ gh: "#!/bin/sh\necho none\nexit 1\n" });
    expect((await accessTo(shop, { env: { PATH }, lang: "en" })).token).toBeUndefined();
  });

  test.each([
    [{ GITHUB_API_URL: "git.example" }, "bad-api-url"],
    [{ GITHUB_API_URL: "https://me:secret@git.example" }, "bad-api-url"],
    [{ GH_TOKEN: "secret\nmore" }, "bad-token"],
  ])("%j is refused, and not repeated", async (env, code) => {
    const error = await failureOf(accessTo(shop, { env, lang: "en" }));
    expect(error.code).toBe(code);
    expect(JSON.stringify(error.problem)).not.toContain("secret");
  });
});

describe("fetchIssue", () => {
  test("reads a private issue", async () => {
    const issue = { title: "合計", body: "a\r\nb", labels: ["bug"], author: "writer", authorAssociation: "MEMBER" };
    const server = await githubServer({ "acme/shop#7": issue }, { token: "right", prefix: "/api/v3" });
    const url = "https://github.com/acme/shop/issues/7";
    expect(await fetchFrom(server, { GH_TOKEN: "right\n" })).toEqual({
      ...issue,
      number: 7,
      url,
      repository: shop,
      isClosed: false,
      openBlockers: 0,
    });
    expect((await failureOf(fetchFrom(server))).problem.fix).toContain("No token was sent");
    expect((await failureOf(fetchFrom(server, { GITHUB_TOKEN: "wrong" }))).message).toContain("from GITHUB_TOKEN");
  });

  test("an issue with no description and no author is empty and untrusted", async () => {
    const server = await githubServer({ "acme/shop#7": { body: null, user: null, author_association: undefined } });
    expect(await fetchFrom(server)).toMatchObject({ body: "", author: "ghost", authorAssociation: "NONE" });
  });

  test("follows a renamed repository, and stops at a transferred issue", async () => {
    const renamed = await githubServer(
      { "acme/shop#7": { movedTo: "acme/store#7" }, "acme/store#7": {} },
      { token: "t" },
    );
    expect((await fetchFrom(renamed, { GH_TOKEN: "t" })).repository).toEqual({ ...shop, name: "store" });
    const transferred = await githubServer({ "acme/shop#7": { movedTo: "acme/api#31" }, "acme/api#31": {} });
    const { code, problem } = await failureOf(fetchFrom(transferred));
    expect([code, problem.fix]).toEqual(["issue-moved", expect.stringContaining("acme/api/issues/31")]);
  });

  test("a redirect to another server carries no token", async () => {
    const other = await githubServer({ "acme/shop#7": {} });
    const first = await githubServer({
      "acme/shop#7": reply(301, {}, { location: `${other.url}/repos/acme/shop/issues/7` }),
    });
    await fetchFrom(first, { GH_TOKEN: "secret" });
    expect([first, other].map(({ requests }) => requests[0].headers.authorization)).toEqual([
      "Bearer secret",
      undefined,
    ]);
  });

  const spent = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1" };
  const raw = (type, text) => (response) => response.writeHead(200, { "content-type": type }).end(text);
  test.each([
    ["no such issue", undefined, InputError, "issue-not-found", "acme/shop#7"],
    ["deleted", refusal(410, "This issue was deleted"), InputError, "issue-gone", "deleted"],
    ["a pull request", { pull_request: { url: "x" } }, InputError, "not-an-issue", "pull request"],
    ["401", refusal(401, "Bad credentials"), EnvironmentError, "github-unauthorized", "GH_TOKEN"],
    ["the hourly limit", refusal(403, "No", spent), EnvironmentError, "github-rate-limit", "1 minute."],
    [
      "a secondary limit",
      refusal(429, "No", { "retry-after": "300" }),
      EnvironmentError,
      "github-rate-limit",
      "5 minutes",
    ],
    ["403", refusal(403, "SAML\x1b for secret"), EnvironmentError, "github-forbidden", "SAML  for [redacted]"],
    ["502", reply(502, null), EnvironmentError, "github-failed", "502"],
    ["a login page", raw("text/html", "<html>"), EnvironmentError, "github-bad-reply", "GITHUB_API_URL"],
    ["half a reply", raw("application/json", '{"number":'), EnvironmentError, "github-bad-reply", "cut short"],
    ["null", reply(200, null), EnvironmentError, "github-bad-reply", "not a GitHub issue"],
    ["a wrong type", { title: 5 }, EnvironmentError, "github-bad-reply", "not a GitHub issue"],
    ["a loop of redirects", { movedTo: "acme/shop#7" }, EnvironmentError, "github-unreachable", "redirect"],
  ])("%s", async (_, issue, kind, code, words) => {
    const error = await failureOf(fetchFrom(await githubServer({ "acme/shop#7": issue }), { GH_TOKEN: "secret" }));
    expect(error).toBeInstanceOf(kind);
    expect(error.code).toBe(code);
    expect(`${error.message} ${error.problem.fix}`).toContain(words);
  });

  test("no server", async () => {
    const server = await githubServer({});
    await server.close();
    expect((await failureOf(fetchFrom(server, {}, { lang: "ja" }))).message).toMatch(/接続できません.*ECONNREFUSED/);
  });

  test.each([
    ["before the headers", () => {}],
    ["in the body", (response) => response.writeHead(200, { "content-type": "application/json" }).write("{")],
  ])("a hang %s", async (_, hang) => {
    const server = await githubServer({ "acme/shop#7": hang });
    expect((await failureOf(fetchFrom(server, {}, { timeoutMs: 200 }))).code).toBe("github-timeout");
  });

  test("the caller can stop it", async () => {
    const stop = new AbortController();
    const server = await githubServer({ "acme/shop#7": () => stop.abort() });
    expect((await failureOf(fetchFrom(server, {}, { signal: stop.signal }))).code).toBe("interrupted");
  });
});

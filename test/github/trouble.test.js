import { expect, test } from "vitest";
import { githubRemotes } from "../../src/features/qualify/source/github.ts";
import { fetchIssue, send } from "../../src/github/issues.ts";
import { githubServer, reply } from "../support/github-server.js";
import { project } from "../support/project.js";

const repository = { host: "github.com", owner: "acme", name: "shop" };
const optionsFor = ({ url }, env) => ({ env: { GITHUB_API_URL: url, ...env }, lang: "en" });

test("a read outlasts a server's passing error, and a write is not repeated", async () => {
  const failures = [502];
  const intercept = () => (failures.length > 0 ? reply(failures.shift(), null) : undefined);
  const github = await githubServer({ "acme/shop#1": { title: "Found" } }, { intercept });
  expect((await fetchIssue(repository, 1, optionsFor(github))).title).toBe("Found");
  failures.push(502);
  const call = { repository, access: { baseUrl: github.url }, path: "/pulls", body: {} };
  expect([(await send(call, optionsFor(github))).status, github.requests.length]).toEqual([502, 3]);
});

test("a proxy that Node does not use is named", async () => {
  const github = await githubServer({}, { intercept: () => (response) => response.destroy() });
  await expect(fetchIssue(repository, 1, optionsFor(github, { HTTPS_PROXY: github.url }))).rejects.toMatchObject({
    problem: { fix: expect.stringContaining("NODE_USE_ENV_PROXY") },
  });
});

test.each([
  ["gh:acme/shop", "gh:", "https://github.com/"],
  ["work:shop", "work:", "git@github.com:acme/"],
  ["https://github.com/acme/shop", "https://github.com/", "https://mirror.example/"],
])("the remote %s, with %s rewritten, is on GitHub", async (url, from, to) => {
  const repo = project({ "a.md": "" });
  repo.sh(`git remote add origin ${url}; git config url.${to}.insteadOf ${from}`);
  expect(await githubRemotes(repo.root, { env: repo.env, lang: "en" })).toEqual([{ remote: "origin", repository }]);
});

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll } from "vitest";
import { githubServer } from "../../test/support/github-server.js";
import { eventFile, runAction, TOKEN } from "./runner.js";

const servers = [];
afterAll(() => {
  for (const server of servers) server.close();
});

/** The author's repository as a private fork, over git's plain HTTP protocol on a loopback port. */
async function forkServer(repo) {
  const wanted = `Basic ${Buffer.from(`x-access-token:${TOKEN}`).toString("base64")}`;
  const server = createServer(({ url, headers }, response) => {
    const path = join(repo.root, ".git", /^\/contributor\/answers\/([^?]*)/.exec(url)?.[1] ?? "nothing");
    const status = headers.authorization !== wanted ? 401 : existsSync(path) ? 200 : 404;
    response.writeHead(status, { connection: "close" }).end(status === 200 ? readFileSync(path) : "");
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Commits what a script changes, on the branch `work`. */
export function commit(repo, script) {
  repo.sh(`git checkout -q work 2>/dev/null || git checkout -qb work\n${script}\ngit add -A; git commit -qm Change`);
}

/** The action on a pull request from `branch` into main. The workspace has their merge, as actions/checkout leaves it. */
export async function onPullRequest(repo, branch, options = {}) {
  const { body = null, issues = {}, before = ":", eventName = "pull_request", inputs, env } = options;
  const event = eventFile("pull_request");
  const pull = Object.assign(event.pull_request, { body });
  pull.head.sha = repo.sh(`git rev-parse ${branch}`);
  pull.base.sha = repo.sh("git rev-list --max-parents=0 main");
  repo.sh(`git update-server-info; rm -rf ../workspace; git clone -q --no-local -b main . ../workspace; cd ../workspace
    git checkout -q --detach; git merge -q --no-ff -X theirs -m Merge ${pull.head.sha}; git branch -qD main; ${before}`);
  const workspace = join(repo.desk, "workspace");
  const merge = repo.sh("git rev-parse HEAD", workspace);
  const [api, server] = await Promise.all([githubServer(issues, { token: TOKEN }), forkServer(repo)]);
  const places = { GITHUB_API_URL: api.url, GITHUB_SERVER_URL: server, TRACES: repo.home };
  const job = await runAction({ eventName, event, workspace, inputs, env: { ...places, ...env } });
  return { ...job, isWorkspaceAsItWas: repo.sh("git rev-parse HEAD; git status --porcelain", workspace) === merge };
}

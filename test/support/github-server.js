import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterThisFile } from "./tidy.js";

/** A route's handler that sends JSON. */
export function reply(status, body, headers = {}) {
  return (response) => {
    response.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
    response.end(JSON.stringify(body));
  };
}

/** A route's handler that refuses as GitHub does. */
export function refusal(status, message, headers) {
  return reply(status, { message, documentation_url: "https://docs.github.com/rest", status: String(status) }, headers);
}

function issueJson(api, key, { labels = [], author = "someone", authorAssociation = "OWNER", ...fields }) {
  const [repository, number] = key.split("#");
  return {
    number: Number(number),
    title: "An issue",
    body: null,
    state: "open",
    issue_dependencies_summary: { blocked_by: 0, total_blocked_by: 0, blocking: 0, total_blocking: 0 },
    url: `${api}/repos/${repository}/issues/${number}`,
    repository_url: `${api}/repos/${repository}`,
    html_url: `https://github.com/${repository}/issues/${number}`,
    labels: labels.map((name, id) => ({ id, name, color: "ededed" })),
    user: { login: author, type: "User" },
    author_association: authorAssociation,
    ...fields,
  };
}

/** A page of a repository's issues. As on GitHub, the next is named by a cursor, under the repository's id. */
function listing(api, repository, issues, query, pageSize) {
  const wanted = (query.get("labels") ?? "").toLowerCase().split(",").filter(Boolean);
  const all = Object.entries(issues)
    .filter(([key]) => key.startsWith(`${repository}#`))
    .map(([key, issue]) => issueJson(api, key, issue))
    .filter(
      ({ state, labels }) =>
        state === "open" && wanted.every((label) => labels.some(({ name }) => name.toLowerCase() === label)),
    );
  const from = Number(atob(query.get("after") ?? ""));
  const to = from + Math.min(pageSize, Number(query.get("per_page") ?? 30));
  const next = new URLSearchParams({ ...Object.fromEntries(query), after: btoa(String(to)) });
  const link = `<${api}/repositories/1/issues?${next}>; rel="next"`;
  return reply(200, all.slice(from, to), to < all.length ? { link } : {});
}

const invalid = (message) =>
  reply(422, { message: "Validation Failed", errors: [{ resource: "PullRequest", code: "custom", message }] });

function pullsRoute(repository, pulls, query, sent) {
  const labelOf = (head) => (head.includes(":") ? head : `${repository.split("/")[0]}:${head}`);
  const json = ({ head, state, sha, url }) => ({ html_url: url, state, head: { ref: head.split(":").at(-1), sha } });
  if (!sent) return reply(200, pulls.filter(({ head }) => labelOf(head) === query.get("head")).map(json));
  if (sent.body.length > 65_536) return invalid("body is too long (maximum is 65536 characters)");
  if (pulls.some(({ head, state }) => head === sent.head && state === "open"))
    return invalid(`A pull request already exists for ${labelOf(sent.head)}.`);
  pulls.push({ ...sent, state: "open", url: `https://github.com/${repository}/pull/${1001 + pulls.length}` });
  return reply(201, json(pulls.at(-1)));
}

/**
 * GitHub's issues and pull requests on a loopback port, until the test file ends. Set `GITHUB_API_URL` to its `url`.
 *
 * `issues` maps `owner/name#7` to `{ title, body, labels, author, authorAssociation }` and any field of the API,
 * to `{ movedTo: "owner/name#8" }`, or to a handler `(response) => …`. With `token`, the repositories are private.
 * `pulls` holds what was opened. A handler that `intercept(request)` returns answers in place of the usual one.
 */
export async function githubServer(issues, { token, prefix = "", pageSize = 100, intercept } = {}) {
  const [requests, pulls] = [[], []];
  const route = new RegExp(`^${prefix}/repos/([^/]+/[^/]+)/issues/(\\d+)$`);

  function handlerFor({ path, headers, body }) {
    const sent = headers.authorization?.replace(/^(?:bearer|token) /i, "");
    if (!headers["user-agent"]) return refusal(403, "A User-Agent header is required");
    if (token && sent && sent !== token) return refusal(401, "Bad credentials");
    const { pathname, searchParams } = new URL(path, url);
    const [, repository, list] = /\/repos\/([^/]+\/[^/]+)\/(issues|pulls)$/.exec(pathname) ?? [];
    if (list && token && !sent) return refusal(404, "Not Found");
    if (list === "issues") return listing(url, repository, issues, searchParams, pageSize);
    if (list === "pulls") return pullsRoute(repository, pulls, searchParams, body);
    const key = route.exec(path)?.slice(1).join("#");
    const issue = token && !sent ? undefined : issues[key];
    if (!issue) return refusal(404, "Not Found");
    if (typeof issue === "function") return issue;
    if (!issue.movedTo) return reply(200, issueJson(url, key, issue));
    const location = `${url}/repos/${issue.movedTo.replace("#", "/issues/")}`;
    return reply(301, { message: "Moved Permanently", url: location }, { location });
  }

  const server = createServer(async (incoming, response) => {
    const sent = await text(incoming);
    const request = { method: incoming.method, path: incoming.url, headers: incoming.headers };
    if (sent) request.body = JSON.parse(sent);
    requests.push(request);
    (intercept?.(request) ?? handlerFor(request))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}${prefix}`;

  async function close() {
    if (!server.listening) return;
    const closed = once(server.close(), "close");
    server.closeAllConnections();
    await closed;
  }
  afterThisFile(close);
  return { url, requests, pulls, close };
}

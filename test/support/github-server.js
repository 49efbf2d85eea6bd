import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll } from "vitest";

const running = new Set();
afterAll(() => Promise.all([...running].map((close) => close())));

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
    url: `${api}/repos/${repository}/issues/${number}`,
    repository_url: `${api}/repos/${repository}`,
    html_url: `https://github.com/${repository}/issues/${number}`,
    labels: labels.map((name, id) => ({ id, name, color: "ededed" })),
    user: { login: author, type: "User" },
    author_association: authorAssociation,
    ...fields,
  };
}

/**
 * GitHub's "get an issue" on a loopback port, until the test file ends. Set `GITHUB_API_URL` to its `url`.
 *
 * `issues` maps `owner/name#7` to `{ title, body, labels, author, authorAssociation }` and any field of the API,
 * to `{ movedTo: "owner/name#8" }`, or to a handler `(response) => …`. With `token`, the repositories are private.
 */
export async function githubServer(issues, { token, prefix = "" } = {}) {
  const requests = [];
  const route = new RegExp(`^${prefix}/repos/([^/]+/[^/]+)/issues/(\\d+)$`);

  function handlerFor({ url: path, headers }) {
    const sent = headers.authorization?.replace(/^(?:bearer|token) /i, "");
    if (!headers["user-agent"]) return refusal(403, "A User-Agent header is required");
    if (token && sent && sent !== token) return refusal(401, "Bad credentials");
    const key = route.exec(path)?.slice(1).join("#");
    const issue = token && !sent ? undefined : issues[key];
    if (!issue) return refusal(404, "Not Found");
    if (typeof issue === "function") return issue;
    if (!issue.movedTo) return reply(200, issueJson(url, key, issue));
    const location = `${url}/repos/${issue.movedTo.replace("#", "/issues/")}`;
    return reply(301, { message: "Moved Permanently", url: location }, { location });
  }

  const server = createServer((request, response) => {
    requests.push({ method: request.method, path: request.url, headers: request.headers });
    handlerFor(request)(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}${prefix}`;

  async function close() {
    running.delete(close);
    const closed = once(server.close(), "close");
    server.closeAllConnections();
    await closed;
  }
  running.add(close);
  return { url, requests, close };
}

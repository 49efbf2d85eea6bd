import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { PROVIDERS } from "./providers.js";

function send(response, provider, reply, id, body) {
  if (reply.status) {
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(JSON.stringify(reply.body ?? provider.error(reply.status, reply.message ?? "refused")));
    return;
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  const stream = provider.frames(reply.cut ? { text: "This reply never ends" } : reply, id, body).join("");
  if (reply.cut) response.write(stream.slice(0, stream.length / 2), () => response.destroy());
  else response.end(stream);
}

/**
 * A model server on loopback for one of the agent CLIs. The script is a list with one reply for each
 * request, whose last reply repeats, or a function `(body, index) => reply`. A reply is one of:
 *
 *   { text }  { answer: json }  { write: { path, content } }  { read: path }  { run: command }
 *   { status, message?, headers?, body? }  { cut: true }  { tool: { name, input } }
 *
 * `requests` holds the body of each model request.
 */
export async function startMock(agent, script) {
  const provider = PROVIDERS[agent];
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body || !provider.isModelRequest(request.url)) return response.writeHead(404).end("{}");
    const index = requests.push(body) - 1;
    const reply = Array.isArray(script) ? (script[index] ?? script.at(-1)) : await script(body, index);
    send(response, provider, reply, index, body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Every string in a request, joined: all that the model would read. */
export function textIn(body) {
  if (typeof body === "string") return body;
  return typeof body === "object" && body !== null ? Object.values(body).map(textIn).join("\n") : "";
}

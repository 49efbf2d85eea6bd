import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BIN } from "./project.js";

/** The official client on `donewhen mcp`. `person` answers forms by their field; without one there is no elicitation. */
export async function connect(repo, onTestFinished, person, { env, ...options } = {}) {
  // As older clients declare it, with no mode.
  const capabilities = person ? { elicitation: {} } : {};
  const client = new Client({ name: "test", version: "1" }, { capabilities, ...options });
  const forms = [];
  if (person) {
    const left = Object.fromEntries(Object.entries(person).map(([id, given]) => [id, [given].flat()]));
    client.setRequestHandler("elicitation/create", ({ params }) => {
      const [id] = Object.keys(params.requestedSchema.properties);
      forms.push({ id, message: params.message, field: params.requestedSchema.properties[id] });
      const value = left[id]?.length > 1 ? left[id].shift() : left[id]?.[0];
      if (value === null) return { action: "cancel" };
      return value === undefined ? { action: "decline" } : { action: "accept", content: { [id]: value } };
    });
  }
  const server = { command: process.execPath, args: [BIN, "mcp"], cwd: repo.root, env: { ...repo.env, ...env } };
  await client.connect(new StdioClientTransport(server));
  onTestFinished(() => client.close());
  // The client checks results against the output schemas that it has listed.
  const { tools } = await client.listTools();
  const called = new Set();
  async function call(name, input = {}, how) {
    called.add(name);
    const { structuredContent, isError, content } = await client.callTool({ name, arguments: input }, how);
    return isError ? { failed: content[0].text } : structuredContent;
  }
  async function finished(name, input) {
    let reply = await call(name, input);
    while (reply.job) reply = await call("status", { job: reply.job });
    return reply.result ?? reply;
  }
  return { client, tools, forms, called, call, finished };
}

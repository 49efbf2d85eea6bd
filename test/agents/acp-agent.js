import { join } from "node:path";
import { fakeProgram } from "./request.js";

/** The protocol by hand, so that the tests do not rest on the SDK that they test. */
const PROTOCOL = `
const send = (message) => say({ jsonrpc: "2.0", ...message });
const update = (sessionUpdate, fields, sessionId = "s") =>
  send({ method: "session/update", params: { sessionId, update: { sessionUpdate, ...fields } } });
const text = (words) => update("agent_message_chunk", { content: { type: "text", text: words } });
const tool = (fields) => update("tool_call", { toolCallId: "t", title: "Run tests", ...fields });
const cost = (amount, currency = "USD") => update("usage_update", { used: 1, size: 9, cost: { amount, currency } });
const never = () => new Promise(() => setInterval(() => {}, 1000));
const waiting = new Map();
const request = (method, params) => new Promise((resolve) => {
  const id = waiting.size;
  waiting.set(id, resolve);
  send({ id, method, params: { sessionId: "s", ...params } });
});
const permit = async (toolCall, kinds = ["reject_always", "allow_always", "reject_once", "allow_once"]) => {
  const options = kinds.map((kind, index) => ({ kind, optionId: String(index), name: "Choose me" }));
  const { outcome } = (await request("session/request_permission", { toolCall: { toolCallId: "t", ...toolCall }, options })).result;
  return kinds[outcome.optionId] ?? outcome.outcome;
};
let onCancel;
const cancelled = new Promise((resolve) => { onCancel = resolve; });
require("node:readline").createInterface({ input: process.stdin }).on("line", async (line) => {
  const message = JSON.parse(line);
  if (!message.method) return waiting.get(message.id)?.(message);
  if (message.method === "session/cancel") return onCancel();
  try {
    send({ id: message.id, result: await handlers[message.method](message.params) });
  } catch (error) {
    send({ id: message.id, error });
  }
});`;

/**
 * An agent that speaks the Agent Client Protocol. Each part is the body of a function of `params`, which returns the
 * answer or throws the error. `folder` is for `PATH`.
 */
export function acpAgent(turn, { name = "agent", start = "", initialize = "", open = "", setModel = "" } = {}) {
  const handlers = `const handlers = {
    initialize: async (params) => { ${initialize}; return { protocolVersion: 1 }; },
    "session/new": async (params) => { ${open}; return { sessionId: "s" }; },
    "session/set_config_option": async (params) => { ${setModel}; return { configOptions: [] }; },
    "session/prompt": async (params) => { ${turn}; return { stopReason: "end_turn" }; },
  };`;
  const folder = fakeProgram(name, [start, handlers, PROTOCOL].join("\n"));
  return { folder, command: `'${join(folder, name)}'` };
}

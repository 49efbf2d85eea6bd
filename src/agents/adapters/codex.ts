import { type JsonObject, objectOf, textOf } from "../json.ts";
import { withSchema } from "../prompt.ts";
import type { Adapter, Launch, News, Task, Transcript } from "./adapter.ts";

const ALWAYS = [
  "exec",
  "--json",
  "--skip-git-repo-check",
  "--disable=unbounded_connection_retries",
  "-c",
  "approval_policy=never",
];
/** Without the network, a test cannot even listen on loopback. */
const WORKER = ["--sandbox=workspace-write", "-c", "sandbox_workspace_write.network_access=true"];
const READER = ["--sandbox=read-only", "--ephemeral", "--ignore-rules"];

function launch({ prompt, folder, tree, model, schema }: Task): Launch {
  const args = [
    ...ALWAYS,
    ...(schema ? READER : WORKER),
    "-c",
    `projects={${JSON.stringify(tree)}={trust_level="untrusted"}}`,
  ];
  if (model) args.push(`--model=${model}`);
  return { args: [...args, "-"], cwd: folder, input: withSchema(prompt, schema) };
}

function readEvent(event: JsonObject, transcript: Transcript): News[] {
  const item = objectOf(event.item);
  if (event.type === "item.completed" && item.type === "agent_message") transcript.text = textOf(item.text);
  if (event.type === "turn.completed") transcript.ending = { kind: "done" };
  if (event.type === "turn.failed")
    transcript.ending = { kind: "error", message: textOf(objectOf(event.error).message) };
  return [];
}

export const codex: Adapter = {
  name: "codex",
  title: "Codex",
  shortNames: [],
  provider: "openai",
  install: "npm install -g @openai/codex",
  login: { command: "codex login", variable: "CODEX_API_KEY" },
  launch,
  readEvent,
  async isLoggedIn(env, run) {
    return Boolean(env.CODEX_API_KEY) || (await run(["login", "status"])).exitCode === 0;
  },
};

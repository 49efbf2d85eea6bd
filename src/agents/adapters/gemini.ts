import { join } from "node:path";
import { type JsonObject, objectOf, textOf } from "../json.ts";
import { withoutCommand, withoutMentions, withSchema } from "../prompt.ts";
import type { Adapter, Launch, News, Task, Transcript } from "./adapter.ts";

const rule = (tool: string, decision: string, priority: number): string =>
  `[[rule]]\ntoolName = "${tool}"\ndecision = "${decision}"\npriority = ${priority}\n`;
const WORKER_POLICY = rule("run_shell_command", "allow", 100);
const READER_POLICY = [
  rule("*", "deny", 900),
  ...["read_file", "glob", "grep_search", "list_directory"].map((tool) => rule(tool, "allow", 950)),
].join("\n");

function launch({ prompt, folder, tree, scratch, model, schema }: Task): Launch {
  const policy = join(scratch, "policy.toml");
  const args = ["--skip-trust", "--output-format=stream-json", `--policy=${policy}`];
  args.push(...(schema ? ["--extensions=none", `--include-directories=${tree}`] : ["--approval-mode=auto_edit"]));
  if (model) args.push(`--model=${model}`);
  return {
    args,
    cwd: schema ? scratch : folder,
    input: withoutMentions(withoutCommand(withSchema(prompt, schema))),
    files: { [policy]: schema ? READER_POLICY : WORKER_POLICY },
  };
}

function readEvent(event: JsonObject, transcript: Transcript): News[] {
  if (event.type === "message" && event.role === "assistant") transcript.text += textOf(event.content);
  if (event.type === "tool_use") transcript.text = "";
  if (event.type === "result")
    transcript.ending =
      event.status === "success" ? { kind: "done" } : { kind: "error", message: textOf(objectOf(event.error).message) };
  return [];
}

export const gemini: Adapter = {
  name: "gemini",
  title: "Gemini CLI",
  shortNames: [],
  provider: "google",
  install: "npm install -g @google/gemini-cli",
  login: { command: "gemini", variable: "GEMINI_API_KEY" },
  launch,
  readEvent,
  isLoggedIn: async (env) => (env.GEMINI_API_KEY ? true : null),
};

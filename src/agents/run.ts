import type { JsonObject } from "../core/contract/json.ts";
import { findProgram } from "../system/programs.ts";
import { acpCommand } from "./adapters/acp-command.ts";
import { adapterNamed } from "./adapters/table.ts";
import type { AgentChoice, AgentRequest, RawReply } from "./agent.ts";
import { whyNotInstalled } from "./choose.ts";
import { runCli } from "./run-cli.ts";
import { runCommand } from "./run-command.ts";

/** Runs an agent once: as a worker, or with a schema as a reader that answers a question. */
export async function runAgent(choice: AgentChoice, request: AgentRequest, schema?: JsonObject): Promise<RawReply> {
  if (choice.kind === "command") {
    if (!choice.isAcp) return runCommand(choice.command, request, schema);
    return runCli({ driver: acpCommand, program: choice.command }, request, schema);
  }
  const adapter = adapterNamed(choice.name);
  const program = adapter && findProgram(adapter.name, request.env);
  if (adapter && program) return runCli({ driver: adapter, adapter, program, model: choice.model }, request, schema);
  const { message = "", fix = "" } = whyNotInstalled(choice, request.env, request.lang) ?? {};
  return { text: "", costUsd: null, stop: { kind: "unusable", detail: message, fix } };
}

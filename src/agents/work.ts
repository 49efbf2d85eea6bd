import type { AgentChoice, AgentReply, AgentRequest } from "./agent.ts";
import { runAgent } from "./run.ts";

/** One turn of an agent that may edit files and run commands. It throws only when the log cannot be written. */
export async function work(choice: AgentChoice, request: AgentRequest): Promise<AgentReply> {
  const { answer: _, ...reply } = await runAgent(choice, request);
  return reply;
}

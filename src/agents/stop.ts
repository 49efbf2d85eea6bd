import type { Locale } from "../core/locale.ts";
import { explainDenial } from "../system/sandbox/words.ts";
import type { Adapter, CliError } from "./adapters/adapter.ts";
import type { AgentReply, AgentRequest, Stop } from "./agent.ts";
import { shortLine } from "./lines.ts";
import { refusalOf, waitIn } from "./refusal.ts";
import { agentMessages } from "./words.ts";

/** The stop for a provider's refusal; undefined for any other error. A shell command has no adapter. */
export function stopForRefusal(complaint: CliError, request: AgentRequest, adapter?: Adapter): Stop | undefined {
  const messages = agentMessages[request.lang];
  const detail = shortLine(complaint.message, request.redactor);
  switch (refusalOf(complaint)) {
    case "limit": {
      const retryAfterMs = complaint.retryAfterMs ?? waitIn(complaint.message, Date.now());
      return { kind: "rate-limit", detail, ...(retryAfterMs !== undefined && { retryAfterMs }) };
    }
    case "login": {
      const fix = adapter ? messages.logIn(adapter.login.command, adapter.login.variable) : messages.logInCommand;
      return { kind: "unusable", detail, fix };
    }
    case "credit":
      return { kind: "unusable", detail, fix: messages.addCredit };
    case "model":
      return adapter && { kind: "unusable", detail, fix: messages.chooseModel(adapter.name) };
    case undefined:
      return undefined;
  }
}

/** An agent that dies of a denied path would do so every time, so only a person can help. */
export function stopForDenial({ stop, denied }: Pick<AgentReply, "stop" | "denied">, lang: Locale): Stop {
  if (stop.kind !== "failed" || !denied) return stop;
  const { message, fix } = explainDenial(denied, lang);
  return { kind: "unusable", detail: message, fix };
}

import { amountOf, objectOf, textOf } from "../../core/contract/json.ts";
import type { CliError } from "../adapters/adapter.ts";
import { isNotice, refusalOf } from "../refusal.ts";

/** See https://agentclientprotocol.com/protocol/schema#errorcode */
const AUTH_REQUIRED = -32000;
const LONGEST_NOTICE = 1000;

const asStatus = (code: unknown): number | undefined => {
  const number = amountOf(code) ?? 0;
  return number >= 400 && number < 600 ? number : undefined;
};

/** An agent's answer of an error. The provider's own words are often only in its data. */
export function complaintOf(error: { code: number; message: string; data?: unknown }): CliError {
  const data = objectOf(error.data);
  const title = error.message.replace(/^Internal error(?:: |$)/, "");
  const details =
    [error.data, data.details, data.message, data.error, objectOf(data.error).message].map(textOf).find(Boolean) ?? "";
  const message = [title, title.includes(details) ? "" : details].filter(Boolean).join(": ") || error.message;
  const status = asStatus(error.code) ?? asStatus(data.status ?? data.statusCode);
  // Plain JSON-RPC uses that code for any error of a server, so words that say otherwise win.
  const needsLogin = error.code === AUTH_REQUIRED && !refusalOf({ message, status });
  return { message, status: needsLogin ? 401 : status };
}

/**
 * Whether a message is the provider's refusal, passed on as if the model had said it. A report on work about rate limits
 * has the same words, so after any work the text must also call itself an error.
 */
export function isRefusalText(text: string, hasWorked: boolean): boolean {
  if (text.length > LONGEST_NOTICE || !refusalOf({ message: text })) return false;
  return /^\[?(?:API )?Error: /i.test(text) || (!hasWorked && isNotice(text.split("\n")[0] ?? ""));
}

import { commandsOf, isCommand, withoutQuoted } from "../../core/contract/command.ts";
import { describeRequest, readHttpRequest, startsAsRequest } from "../../core/contract/http.ts";
import { withoutBackticks } from "../../core/markdown/fields.ts";
import { narrow } from "../../core/markdown/inline.ts";
import type { Mechanism } from "./task.ts";

const LONGEST_COMMAND = 20_000;
/** Not `<<END`, `<(…)`, `< in > out`, `<in >out` or `<in 2>log`. */
const ANGLED = /(?<!<)<[\p{L}\p{N}_.…][^<>|&;=\n]{0,80}(?<!\s|\s\d)>|＜[^＜＞\n]{1,80}＞/gu;
/** In quotes, these are given markup, patterns and code. */
const TAKES_MARKUP = /^(?:[ef]?grep|rg|sed|awk|perl|jq|xmllint|echo|printf|node|python[\d.]*|ruby|test|\[\[?)$/;

/** `{{host}}`, or `[command]` alone. Go's templates start with a dot, and a shell's `[` has a space after it. */
const TEMPLATE_SLOT = /(?<!\$)\{\{ ?[A-Za-z][\w-]{0,40} ?\}\}|^\[\p{L}[\p{L} -]{0,40}\]$/u;
/** `run: make check`, and `verify manually`. */
const LABELLED_OR_BY_HAND = /^[A-Za-z]{2,20}: |^(?!echo )(?:[A-Za-z]+ ){1,3}(?:manually|visually|by hand)\.?$/;

const KIND_OF_CHECK =
  "smoke|sanity|spot|unit|integration|regression|acceptance|e2e|end-to-end|load|stress|performance|browser|ui|qa|code|peer|design|security|health|existing|full|quick|basic";
/** `smoke test` and `run unit tests on staging` name a kind of check. With a flag or a path, `smoke` is a program. */
const NAMES_A_CHECK = new RegExp(
  `^(?:(?:run |do )?(?:an? )?(?:(?:${KIND_OF_CHECK}) ){1,3}|run |all )(?:test(?:s|ing)?|checks?|review)(?: [a-z]+){0,8}\\.?$`,
  "i",
);

function placeholderIn(command: string): string | undefined {
  const bare = withoutQuoted(command);
  // A here-document may hold any markup.
  if (/<<-?\s*['"]?[A-Za-z_]/.test(command)) return undefined;
  const slot = TEMPLATE_SLOT.exec(bare);
  if (slot) return slot[0];
  const angled = [...command.matchAll(ANGLED)];
  const outside = angled.find(({ index }) => bare[index] !== "_");
  if (outside || angled.length === 0) return outside?.[0];
  const takesMarkup = commandsOf(command).some(({ words }) => TAKES_MARKUP.test(words[0] ?? ""));
  return angled.find(({ index }) => {
    const before = command.slice(Math.max(0, index - 200), index);
    if (/https?:\/\/[^\s"']*$/.test(before)) return true;
    return !takesMarkup && !/\w$|(?<!\S)#.*$/.test(before) && !command.includes("</");
  })?.[0];
}

/** What a `verifyCommand` asks for. */
export function readMechanism(written: string): Mechanism {
  const text = withoutBackticks(written.trim());
  if (text === "") return { kind: "unusable", why: "missing", text };
  if (text.length > LONGEST_COMMAND) return { kind: "unusable", why: "too-long", text: String(LONGEST_COMMAND) };
  const sentinel = /^\((subagent|inspect)\):?/i.exec(narrow(text));
  if (sentinel?.[1]?.toLowerCase() === "subagent") return { kind: "subagent" };
  if (sentinel) {
    const what = text.slice(sentinel[0].length).trim();
    if (/^<[^<>]*>$/.test(what)) return { kind: "unusable", why: "placeholder", text: what };
    return what === "" ? { kind: "unusable", why: "missing", text } : { kind: "inspect", what };
  }
  const request = readHttpRequest(text);
  const isRequest = request !== undefined || startsAsRequest(text);
  const isProse = LABELLED_OR_BY_HAND.test(text) || NAMES_A_CHECK.test(text) || !isCommand(text);
  if (!isRequest && isProse && !/^<[^<>]*>$/.test(text)) return { kind: "unusable", why: "prose", text };
  const placeholder = placeholderIn(text);
  if (placeholder) return { kind: "unusable", why: "placeholder", text: placeholder };
  if (request) return { kind: "http", ...request };
  return isRequest ? { kind: "unusable", why: "bad-request", text } : { kind: "command", command: text };
}

/** As a `verifyCommand` spells it. */
export function describeMechanism(mechanism: Mechanism): string {
  switch (mechanism.kind) {
    case "command":
      return mechanism.command;
    case "http":
      return describeRequest(mechanism);
    case "inspect":
      return `(inspect) ${mechanism.what}`;
    case "subagent":
      return "(subagent)";
    case "unusable":
      return mechanism.text;
  }
}

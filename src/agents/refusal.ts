import type { CliError } from "./adapters/adapter.ts";

/** Why a provider turned a request away. */
export type ProviderRefusal = "login" | "credit" | "model" | "limit";

const BY_WORDS: readonly (readonly [ProviderRefusal, RegExp])[] = [
  ["credit", /credit balance is too low|insufficient_quota|quota exceeded\. check your plan|billing_error/i],
  [
    "login",
    /not logged in|please run \/login|invalid (?:x-)?api[ -]key|incorrect api key|api key (?:not valid|expired)|authentication[ _](?:error|failed|required)|no auth credentials|api key is missing|^(?:error: )?unauthori[sz]ed|failed to authenticate|set an auth method|invalid auth method|must specify the \w{1,30} environment variable|missing environment variable|token (?:has expired|could not be refreshed)|(?:log|sign) in again/i,
  ],
  [
    "limit",
    /rate[ _]limit|usage limit|usage exceeded|(?:hit|reached) your [\w -]{0,30}limit|(?:hour|weekly|session) limit reached|too many requests|overloaded|high demand|at capacity|resource[ _](?:has been )?exhausted|exhausted your|daily quota|quotaerror|quota exceeded|exceeded your current quota/i,
  ],
  [
    "model",
    /model_not_found|issue with the selected model|model .{1,80} (?:does not exist|is not (?:found|supported))/i,
  ],
];

const STATUS =
  /(?:status|code|API Error|rejected|Last error|\(HTTP|^(?:error: ?)?(?:http)?)\\?"?:? {0,2}\(?([45]\d\d)\b/i;

/** Reads an error that is known to come from an agent's CLI. */
export function refusalOf({ message, status }: CliError): ProviderRefusal | undefined {
  const code = status ?? Number(STATUS.exec(message)?.[1]);
  const worded = BY_WORDS.find(([, words]) => words.test(message))?.[0];
  if (worded === "credit" || code === 402) return "credit";
  if (code === 401) return "login";
  if (code === 429 || code === 503 || code === 529) return "limit";
  return worded ?? (code === 403 ? "login" : undefined);
}

/** How the CLIs start such a line. A test's name or an assertion that mentions a 429 starts otherwise. */
const NOTICE = new RegExp(
  `^(?:(?:error|fatal): ?)?(?:${[
    "not logged in(?:$| ·|\\. please)",
    "invalid api key(?:$| ·)",
    "failed to authenticate\\. api error",
    "credit balance is too low",
    "\\[?api error: ",
    "you(?:['’]ve| have) (?:hit|reached|exhausted) your ",
    "(?:claude(?: ai)? )?(?:usage|rate|weekly|session|\\d+-hour) limit (?:reached|exceeded)(?:$|[.|:,;]| [·∙(-])",
    "(?:http )?(?:429|529):? \\(?(?:too many requests|rate[ _]limit|overloaded|resource)",
    "(?:http )?401:? \\(?(?:unauthori[sz]ed|invalid|authentication)",
    "(?:rate[ _]limit(?:ed|_error|_exceeded)|too many requests)(?:$|[.:,;]| \\()",
    "unexpected status \\d{3} .{0,600}url: ",
    "exceeded retry limit, last status",
    "we['’]re currently experiencing high demand",
    "selected model is at capacity",
    "quota exceeded\\. check your plan",
    "your access token could not be refreshed",
    "missing environment variable: `\\w+_API_KEY`",
    "please set an auth method",
    "invalid auth method selected",
    "when using gemini api, you must specify",
    "error when talking to gemini api",
    "(?:terminal|retryable)quotaerror: ",
  ].join("|")})`,
  "i",
);

/** Does this line of a shell command's output read like an agent CLI's own notice? */
export function isNotice(line: string): boolean {
  return NOTICE.test(line);
}

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const WAIT = /(?:try again|retry|resets?)[ -](?:in|after):? ([\d.][\w., ]{0,60})/i;
const AMOUNT = /(\d+(?:\.\d+)?) ?(ms|milli|[smhd])/gi;
const CLOCK =
  /(?:try again at|resets(?: at)?) (?:([a-z]{3} \d{1,2})(?:[a-z]{2})?,? (?:(\d{4}) |at )?)?(\d{1,2})(?::(\d\d))? ?([ap])m(?: \(([\w/+-]+)\))?/i;

function wallClock(now: number, timeZone: string | undefined): Date {
  try {
    return new Date(new Date(now).toLocaleString("en-US", { timeZone }));
  } catch {
    return new Date(now);
  }
}

function untilClock(message: string, now: number): number | undefined {
  const [, day, year, hour, minute = "0", half, zone] = CLOCK.exec(message) ?? [];
  if (!hour) return undefined;
  const here = wallClock(now, zone);
  const reset = day ? new Date(`${day} ${year ?? here.getFullYear()}`) : new Date(here);
  reset.setHours((Number(hour) % 12) + (half?.toLowerCase() === "p" ? 12 : 0), Number(minute), 0, 0);
  // Seconds are not shown, so the limit may last to the end of that minute.
  const wait = reset.getTime() + 60_000 - here.getTime();
  if (wait > 0) return wait;
  return day ? undefined : wait + 86_400_000;
}

/** How long a notice says to wait: "retry in 1m30s", "try again at 3:05 PM", "resets 4pm (Asia/Tokyo)". */
export function waitIn(message: string, now: number): number | undefined {
  const epoch = /limit reached\|(\d{10})\b/.exec(message)?.[1];
  if (epoch) return Math.max(0, Number(epoch) * 1000 - now);
  const amounts = [...(WAIT.exec(message)?.[1] ?? "").matchAll(AMOUNT)];
  if (amounts.length === 0) return untilClock(message, now);
  const parts = amounts.map(([, count, unit = ""]) => Number(count) * (UNIT_MS[unit.toLowerCase()] ?? 1));
  return Math.ceil(parts.reduce((sum, part) => sum + part));
}

// The secrets in a file of settings. Its format is not known, so it is read for what all formats have in common.
import { parseEnv } from "node:util";
import { findUrlCredentials } from "./assignments.ts";
import { KeyFinder } from "./private-keys.ts";
import { findTokens } from "./tokens.ts";
import { isAboutASecret, isSecretName, type Secrets, secretsAmong, secretsOfVariables } from "./values.ts";

const NAME = String.raw`(?<![\w.-])([A-Za-z_][\w.-]{0,80})`;
const QUOTED = String.raw`"((?:[^"\\\n]|\\.){1,4096})"|'([^'\n]{1,4096})'`;
/** A name with its value, in: JSON, TOML, YAML, INI and most code; XML; a property list or .NET's settings; `.netrc`. */
const PAIRS = [
  String.raw`${NAME}["'\]]{0,2}[ \t]{0,40}(?:=>|:=|[:=]|(?<=["']),)[ \t]{0,40}(?:[|>][-+]?\s{1,80})?(?:${QUOTED}|(?=([^\s"'{[][^\n]{0,4096})))`,
  String.raw`<([\w.:-]{1,80})[^<>]{0,200}>\s{0,80}([^<>\s][^<>]{0,4096})<`,
  String.raw`(?:<key>|\b(?:key|name)=")([\w.: -]{1,80})(?:</key>\s{0,80}<string>|"\s{1,80}value=")([^<"]{1,4096})`,
  String.raw`\b(password|token|secret)[ \t]+(\S{1,4096})(?=[ \t]*$|[ \t]+(?:machine|login|account)\b)`,
].map((source) => new RegExp(source, "gm"));
/** `.pgpass` has no names: https://www.postgresql.org/docs/current/libpq-pgpass.html */
const FIFTH_FIELD = /^[^:\s]+:(?:\d+|\*):[^:\s]+:[^:\s]+:(\S+)$/gm;
const WORD = /[\w+/=.~-]{12,4096}/g;
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;
/** A file with more random words than this is data, and they are its ids and digests. */
const MOST_RANDOM_WORDS = 40;

function unescaped(quoted: string): string {
  return quoted.replace(/\\(.)/g, (_, letter: string) => (letter === "n" ? "\n" : letter));
}

function pairsIn(text: string): [string, string][] {
  const pairs = PAIRS.flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap(([, name = "", ...values]): [string, string][] => {
      const value = values.find(Boolean) ?? "";
      const bare = values[2] ? value.replace(/\s[#;].*|[\s,;]{1,80}$/g, "") : value;
      return [
        [name, bare],
        [name, unescaped(bare)],
      ];
    }),
  );
  // Only this reader knows a quoted value that runs over several lines.
  const variables = Object.entries(parseEnv(text)).filter(([name]) => /^[\w.-]+$/.test(name));
  return [...pairs, ...variables.map(([name, value = ""]): [string, string] => [name, value])].filter(
    ([, value]) => !/^\$[{(A-Z_]|^[<{]|^(?:process\.env|os\.environ|ENV\[)/.test(value),
  );
}

/** Letters of either case and digits, which take turns more often than they do in a name, a version or a date. */
function isRandom(word: string): boolean {
  return word.split(/[^A-Za-z0-9]/).some((part) => {
    const turns = (part.match(/[A-Z]?[a-z]{2,}|[a-z]|[A-Z]+|\d+/g) ?? []).length;
    return part.length >= 12 && /\d/.test(part) && turns * 3 >= part.length;
  });
}

/** `path` matters because a file that is named like a secret holds little else. */
export function secretsInFile(path: string, text: string): Secrets[] {
  const pairs = pairsIn(text);
  const byForm = [...findTokens(text), ...findUrlCredentials(text), ...new KeyFinder().find(text)];
  const words = [...new Set(text.match(WORD))].map((word) => word.replace(/^[\w.-]+=(?=[^=])/, ""));
  const isPublic = (word: string): boolean =>
    word.startsWith("//") || UUID.test(word) || pairs.some(([name, value]) => value === word && isAboutASecret(name));
  const random = words.filter(isRandom);
  const isOneValue = /^[^\s=]+={0,2}$/.test(text.trim()) && !/^[[{<]|:\/\/|^v?\d+\.\d/.test(text.trim());
  const isSecretFile = path.split("/").some(isSecretName);
  const alone = isOneValue || (isSecretFile && pairs.length === 0 && !text.trim().includes("\n")) ? [text.trim()] : [];
  const others = isSecretFile ? pairs.filter(([name, value]) => !isAboutASecret(name) && !value.includes("/")) : [];
  return [
    secretsOfVariables(pairs),
    secretsAmong([
      ...byForm.map((span) => text.slice(...span)),
      ...[...text.matchAll(FIFTH_FIELD)].map(([, password = ""]) => password),
      ...(random.length <= MOST_RANDOM_WORDS ? random.filter((word) => !isPublic(word)) : []),
      ...alone,
    ]),
    // These may as well be names or settings that belong in the repository too.
    { all: secretsAmong(others.map(([, value]) => value).filter(({ length }) => length >= 12)).all, sure: [] },
  ];
}

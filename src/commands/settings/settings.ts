import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Document, isMap, isNode, isScalar, LineCounter, Pair, Scalar } from "yaml";
import * as z from "zod";
import { InputError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Advice, Locale } from "../../core/locale.ts";
import { parseYaml } from "../../core/markdown/yaml-fault.ts";
import { tryGit } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { decodeText, readTextFile } from "../../system/text-file.ts";
import { type Settings, settingsSchema } from "./schema.ts";
import { settingsMessages, type ValueKind } from "./words.ts";

type Section = z.ZodObject<Record<string, z.ZodOptional<z.ZodType>>>;
type Values = Record<string, unknown>;

export const SETTINGS_FILES = ["donewhen.yaml", "donewhen.yml"] as const;
const LARGEST = 64 * 1024;
const KINDS: readonly [RegExp, ValueKind][] = [
  [/^maxTurns$/, "count"],
  [/^sandbox$/, "mode"],
  [/^(?:version|max|\w+Timeout)/, "amount"],
  [/^grade\.recheckMaxFindings$/, "whole"],
  [/^grade\.frontMatter$/, "switch"],
  [/^grade(?:\.targets)?$/, "sets"],
];
const SWITCHES = new Map([
  ...["true", "yes", "on"].map((word) => [word, true] as const),
  ...["false", "no", "off"].map((word) => [word, false] as const),
]);

/** `max-turns`, `max_turns` and `MaxTurns` are one key, and so are `gate` and `gates`. */
const spelling = (key: string): string =>
  key
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "")
    .replace(/s$/, "");

/**
 * What a Japanese keyboard types for the colon after a key, for indentation, for a list's dash and for a comment, and
 * the no-break spaces of a web page, which a shell would take for part of a word. In quotes they may be meant.
 */
function withPlainSyntax(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/"[^"\n]*"|'[^'\n]*'|\u00a0/g, (part) => (part === "\u00a0" ? " " : part))
    .replace(/^[ \t\u3000]+/gm, (indent) => indent.replace(/[\t\u3000]/g, "  "))
    .replace(/^( *)(?:[-－]\u3000|－ )/gm, "$1- ")
    .replace(/^( *)＃/gm, "$1#")
    .replace(/^( *[\w.\uff10-\uff19\uff21-\uff5a-]+)(?:：|:(?=\u3000))[ \u3000]*/gm, "$1: ");
}

interface Source {
  document: Document;
  lang: Locale;
  bad(offset: number, advice: Advice): InputError;
}

/** Every value arrives as text. */
function typed(given: unknown, kind: ValueKind): unknown {
  if (typeof given !== "string") return given;
  const plain = given.normalize("NFKC").trim().toLowerCase();
  if (kind === "switch") return SWITCHES.get(plain) ?? given;
  if (kind === "mode") return SWITCHES.has(plain) ? (SWITCHES.get(plain) ? "auto" : "off") : plain;
  return kind === "text" || kind === "sets" ? given : Number(plain.replace(/^\$/, ""));
}

/** Reads the keys of one mapping into `into`. `prefix` is how messages name the mapping. */
function readKeys(pairs: Pair[], section: Section, prefix: string, into: Values, source: Source): void {
  const { document, bad } = source;
  const words = settingsMessages[source.lang];
  const names = Object.keys(section.shape);
  for (const pair of pairs) {
    const [written, offset] = [String(pair.key), (isNode(pair.key) && pair.key.range?.[0]) || 0];
    if (written === "$schema") continue;
    // `grade.frontMatter: true` is short for the two lines.
    const [head = "", ...tail] = written.split(".");
    const key = names.find((name) => spelling(name) === spelling(head));
    const schema = key && section.shape[key]?.unwrap();
    if (!schema || (tail.length > 0 && !(schema instanceof z.ZodObject)))
      throw bad(offset, words.unknownKey(prefix + oneLine(written, 60), names.map((name) => prefix + name).join(", ")));
    const name = prefix + key;
    if (schema instanceof z.ZodObject && (tail.length > 0 || isMap(pair.value))) {
      const inner = Object.assign(new Scalar(tail.join(".")), { range: [offset, offset, offset] });
      into[key] ??= {};
      const items = tail.length === 0 && isMap(pair.value) ? pair.value.items : [new Pair(inner, pair.value)];
      readKeys(items, schema as Section, `${name}.`, into[key] as Values, source);
      continue;
    }
    if (key in into) throw bad(offset, words.twice(name));
    let given: unknown;
    try {
      given = isNode(pair.value) ? pair.value.toJS(document) : "";
    } catch (error) {
      throw bad(offset, words.notYaml(oneLine(String(error))));
    }
    if (typeof given === "string" && /^(?:|~|null)$/.test(given.trim())) continue;
    const kind = KINDS.find(([pattern]) => pattern.test(name))?.[1] ?? "text";
    const value = typed(given, kind);
    if (name === "version" && typeof value === "number" && value > 1) throw bad(offset, words.newer(value));
    const { data, success } = schema.safeParse(value);
    if (!success) throw bad(offset, words.badValue(name, oneLine(JSON.stringify(given), 60), kind));
    into[key] = data;
  }
}

export function parseSettings(text: string, file: string, lang: Locale): Settings {
  const words = settingsMessages[lang];
  if (text.length > LARGEST) throw new InputError("too-large", { file, ...words.tooLarge(LARGEST / 1024) });
  const lineCounter = new LineCounter();
  // Every value is read as text, so that `gate: true` is a command.
  const { document, fault } = parseYaml(withPlainSyntax(text), { lineCounter, schema: "failsafe" }, words, lang);
  const bad = (offset: number, advice: Advice): InputError =>
    new InputError("bad-settings", { file, line: lineCounter.linePos(offset).line, ...advice });
  if (fault) throw bad(fault.offset, fault.advice);
  const { contents } = document;
  if (contents === null || (isScalar(contents) && !contents.value)) return {};
  if (!isMap(contents)) throw bad(contents.range[0], words.notAMap);

  const settings: Settings = {};
  // The version goes first, so that a newer file is not refused for one of its new keys.
  const isVersion = ({ key }: Pair): number => Number(spelling(String(key)) === "version");
  const pairs = contents.items.toSorted((a, b) => isVersion(b) - isVersion(a));
  readKeys(pairs, settingsSchema, "", settings, { document, lang, bad });
  return settings;
}

export function settingsFileIn(root: string): string | undefined {
  return SETTINGS_FILES.find((name) => existsSync(join(root, name)));
}

/** From the user's checkout, committed or not. */
export function readSettings({ root, lang }: Pick<Repository, "root" | "lang">): Settings {
  const file = settingsFileIn(root);
  return file ? parseSettings(readTextFile(join(root, file), file, lang), file, lang) : {};
}

/** From a commit, so that work which is being judged cannot choose its own gate. */
export async function settingsAt(repository: Repository, commit: string): Promise<Settings> {
  for (const file of SETTINGS_FILES) {
    const { ok, stdout } = await tryGit(repository, ["cat-file", "blob", `${commit}:${file}`]);
    if (ok) return parseSettings(decodeText(stdout, file, repository.lang), file, repository.lang);
  }
  return {};
}

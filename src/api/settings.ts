import { existsSync } from "node:fs";
import { join } from "node:path";
import { isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import { InputError } from "../findings/errors.ts";
import { oneLine } from "../findings/text.ts";
import type { Language } from "../messages/language.ts";
import { settingsMessages } from "../messages/settings.ts";
import { tryGit } from "../system/git/git.ts";
import type { Repository } from "../system/git/repository.ts";
import { decodeText, readTextFile } from "../system/text-file.ts";
import { type Settings, settingsSchema } from "./settings-schema.ts";

const FILES = ["donewhen.yaml", "donewhen.yml"];
const LARGEST = 64 * 1024;
const NUMBERS = /^(?:version|max|\w+Timeout)/;

/** `max-turns`, `max_turns` and `MaxTurns` are one key, and so are `gate` and `gates`. */
const spelling = (key: string): string =>
  key
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "")
    .replace(/s$/, "");
const KEYS = new Map(Object.keys(settingsSchema.shape).map((key) => [spelling(key), key]));

/** What a Japanese keyboard types for the colon after a key, for indentation, and for a list's dash. */
function withPlainSyntax(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/^[ \t\u3000\u00a0]+/gm, (indent) => indent.replace(/[\t\u3000]/g, "  ").replaceAll("\u00a0", " "))
    .replace(/^( *)[-－][\u3000\u00a0]/gm, "$1- ")
    .replace(/^([\w\uff10-\uff5a-]+)(?:：|:(?=[\u3000\u00a0]))[ \u3000\u00a0]*/gm, "$1: ");
}

function parseSettings(text: string, file: string, lang: Language): Settings {
  const words = settingsMessages[lang];
  if (text.length > LARGEST) throw new InputError("too-large", { file, ...words.tooLarge(LARGEST / 1024) });
  const lineCounter = new LineCounter();
  // Every value is read as text, so that `gate: true` is a command.
  const document = parseDocument(withPlainSyntax(text), { lineCounter, schema: "failsafe", prettyErrors: false });
  const bad = (offset: number, advice: { message: string; fix: string }): InputError =>
    new InputError("bad-settings", { file, line: lineCounter.linePos(offset).line, ...advice });
  const [fault] = document.errors;
  if (fault) throw bad(fault.pos[0], words.notYaml(oneLine(fault.message)));
  const { contents } = document;
  if (contents === null || (isScalar(contents) && !contents.value)) return {};
  if (!isMap(contents)) throw bad(contents.range[0], words.notAMap);

  const settings: Settings = {};
  for (const pair of contents.items) {
    const [written, offset] = [String(pair.key), pair.key?.range[0] ?? 0];
    const key = KEYS.get(spelling(written));
    if (written === "$schema") continue;
    if (!key) throw bad(offset, words.unknownKey(oneLine(written, 60), [...KEYS.values()].join(", ")));
    if (key in settings) throw bad(offset, words.twice(key));
    let given: unknown;
    try {
      given = isNode(pair.value) ? pair.value.toJS(document) : "";
    } catch (error) {
      throw bad(offset, words.notYaml(oneLine(String(error))));
    }
    if (typeof given === "string" && /^(?:|~|null)$/.test(given.trim())) continue;
    const value =
      NUMBERS.test(key) && typeof given === "string" ? Number(given.normalize("NFKC").replace(/^\$/, "")) : given;
    if (key === "version" && Number(value) > 1) throw bad(offset, words.newer(Number(value)));
    const { data } = settingsSchema.safeParse({ [key]: value });
    if (!data) throw bad(offset, words.badValue(key, oneLine(JSON.stringify(given), 60), NUMBERS.test(key)));
    Object.assign(settings, data);
  }
  return settings;
}

/** From the user's checkout, committed or not. */
export function readSettings({ root, lang }: Repository): Settings {
  const file = FILES.find((name) => existsSync(join(root, name)));
  return file ? parseSettings(readTextFile(join(root, file), file, lang), file, lang) : {};
}

/** From a commit, so that work which is being judged cannot choose its own gate. */
export async function settingsAt(repository: Repository, commit: string): Promise<Settings> {
  for (const file of FILES) {
    const { ok, stdout } = await tryGit(repository, ["cat-file", "blob", `${commit}:${file}`]);
    if (ok) return parseSettings(decodeText(stdout, file, repository.lang), file, repository.lang);
  }
  return {};
}

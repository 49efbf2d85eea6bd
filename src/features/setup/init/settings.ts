import { isDeepStrictEqual } from "node:util";
import { stringify } from "yaml";
import type { Settings } from "../../../commands/settings/schema.ts";
import { parseSettings, SETTINGS_FILES, settingsFileIn } from "../../../commands/settings/settings.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { applySplices } from "../../../core/markdown/splice.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { decodeText, encoderOf } from "../../../system/text-file.ts";
import { bytesAt, type Planned } from "./file.ts";
import { initMessages } from "./words.ts";

/** What every other command would read in these bytes. */
function settingsIn(bytes: Buffer, path: string, lang: Locale): Settings | undefined {
  try {
    return parseSettings(decodeText(bytes, path, lang), path, lang);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Adds the settings that the file lacks, at its end, and only if it then says all that it said, and those. */
export function planSettings(
  repository: Repository,
  present: Settings,
  { gate, setup, agent, examiner }: Pick<Settings, "gate" | "setup" | "agent" | "examiner">,
): Planned {
  const { root, lang } = repository;
  const words = initMessages[lang];
  const path = settingsFileIn(root) ?? SETTINGS_FILES[0];
  const before = bytesAt(repository, path);
  const written = { gate: gate?.length === 1 ? gate[0] : gate, setup, agent, examiner };
  const text = gate || agent || examiner ? stringify(written, { lineWidth: 0 }) : "";
  if (!before) {
    const whole = `${words.settingsHeader}\nversion: 1\n${text}`;
    return { path, text: whole, status: "planned", after: Buffer.from(whole) };
  }
  if (text === "") return { path, text, status: "unchanged" };
  const atTheEnd = { line: Number.MAX_SAFE_INTEGER, count: 0, lines: text.trimEnd().split("\n") };
  const file = { name: path, bytes: before, text: decodeText(before, path, lang) };
  const after = encoderOf(file, lang)(applySplices(file.text, [atTheEnd])).bytes;
  const wanted = {
    ...present,
    ...(gate && { gate }),
    ...(setup && { setup }),
    ...(agent && { agent }),
    ...(examiner && { examiner }),
  };
  return isDeepStrictEqual(settingsIn(after, path, lang), wanted)
    ? { path, text, status: "planned", before, after }
    : { path, text, status: "manual", cause: "layout" };
}

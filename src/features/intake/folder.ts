import { existsSync, mkdirSync, statSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { FIRST_FAULT, InputError, type Problem } from "../../core/findings/errors.ts";
import { oneLine, shellWord } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Context } from "../../engine/context.ts";
import { remove, staysWithin } from "../../system/files.ts";
import { realPathOf, whileLocked } from "../../system/path-lock.ts";
import { writeAtomic } from "../../system/temporary.ts";
import { decodeText, readBytes } from "../../system/text-file.ts";
import { type JsonFile, parseJson, valueAt } from "./json-file.ts";
import { STATE_VERSION, type State, stateSchema } from "./state.ts";
import { intakeMessages } from "./words/notices.ts";

export const FILES = {
  profile: "profile.json",
  state: "state.json",
  sheet: "sheet.md",
  sheetJson: "sheet.json",
  interview: "interview.json",
  gitignore: ".gitignore",
} as const;
type FileName = (typeof FILES)[keyof typeof FILES];

export const OUTPUT = "output";
export const LIMIT_MIB = 16;
/** It has several for each name in the sheet. */
const MOST_STATE_VALUES = 500_000;
/** It has to be a folder's name on every system, and no flag. */
const NAME = /^(?![.\s-])[^/\\:*?"<>|\p{Cc}\p{Cf}]{1,60}(?<![.\s])$/u;

/** One interview's files. */
export class Folder {
  private readonly path: string;
  readonly lang: Locale;

  /** `shown` is the path as the user knows it. */
  constructor(
    readonly shown: string,
    { cwd, lang }: Context,
  ) {
    this.path = resolve(cwd, shown);
    this.lang = lang;
  }

  get name(): string {
    return posix.basename(this.path);
  }

  /** The command that goes on with the interview. */
  get command(): string {
    return `donewhen intake ${shellWord(this.name)}`;
  }

  place(file: FileName): string {
    return posix.join(this.shown, file);
  }

  has(file: FileName): boolean {
    return existsSync(join(this.path, file));
  }

  bytes(file: FileName): Buffer | undefined {
    return this.has(file) ? readBytes(join(this.path, file), this.place(file), this.lang, LIMIT_MIB) : undefined;
  }

  text(file: FileName, bytes = this.bytes(file)): string | undefined {
    return bytes && decodeText(bytes, this.place(file), this.lang, LIMIT_MIB);
  }

  json(file: FileName, mostValues?: number): JsonFile | undefined {
    const text = this.text(file);
    return text === undefined ? undefined : parseJson(text, this.place(file), this.lang, mostValues);
  }

  state(): State | undefined {
    const stored = this.json(FILES.state, MOST_STATE_VALUES);
    if (!stored) return undefined;
    const { file, value } = stored;
    const words = intakeMessages[this.lang];
    const version = valueAt(value, ["version"]);
    if (typeof version === "number" && version > STATE_VERSION)
      throw new InputError("newer-format", { file, ...words.newerState(version) });
    const parsed = stateSchema.safeParse(value, FIRST_FAULT);
    if (parsed.success) return parsed.data;
    const path = (parsed.error.issues[0]?.path ?? []).filter((key) => typeof key !== "symbol");
    throw new InputError("bad-state", { file, line: stored.lineOf(path), ...words.badState(path.join(".")) });
  }

  write(file: FileName, content: Buffer | string): void {
    const bytes = Buffer.from(content);
    if (this.bytes(file)?.equals(bytes)) return;
    mkdirSync(this.path, { recursive: true });
    // Its digests can confirm a guess at a masked name or number.
    if (file === FILES.state && !this.has(FILES.gitignore)) this.write(FILES.gitignore, `/${file}\n`);
    writeAtomic(join(this.path, file), bytes);
  }

  remove(file: FileName): void {
    remove(join(this.path, file));
  }
}

/** `output/NAME`, which is also taken for the name, since a shell completes it. */
export function folderNamed(given: string, context: Context): Folder {
  const { cwd, lang } = context;
  const words = intakeMessages[lang];
  const name = given.replace(/^(?:\.[/\\])?output[/\\](.+?)[/\\]?$/, "$1");
  if (!NAME.test(name)) throw new InputError("usage", words.badName(oneLine(given, 80)));
  const shown = posix.join(OUTPUT, name);
  const blocked = [OUTPUT, shown].find((path) => statSync(join(cwd, path), { throwIfNoEntry: false })?.isFile());
  if (blocked) throw new InputError("not-a-folder", { file: blocked, ...words.notAFolder });
  const linked = [shown, ...Object.values(FILES).map((file) => posix.join(shown, file))].find(
    (path) => !staysWithin(cwd, path),
  );
  if (linked) throw new InputError("path-outside", { file: linked, ...words.outside });
  return new Folder(shown, context);
}

/** A person may take all day to answer, so a second command does not wait. */
export function holding<Result>({ shown }: Folder, context: Context, body: () => Promise<Result>): Promise<Result> {
  const { cwd, lang } = context;
  const busy = (holder: number): Problem => ({ file: shown, ...intakeMessages[lang].busy(holder) });
  return whileLocked({ paths: [realPathOf(join(cwd, shown))], patienceMs: 0, lang, busy }, body);
}

import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Contract } from "../core/contract/contract.ts";
import { KnownError } from "../core/findings/errors.ts";
import type { GitPlace } from "../system/git/git.ts";
import { createRedactor, type Environment, type Redactor } from "../system/redact.ts";
import { secretsInFile } from "../system/secrets/in-files.ts";
import { type Secrets, secretsAmong } from "../system/secrets/values.ts";
import { decodeText, LARGEST_TEXT } from "../system/text-file.ts";

/** What a package manager installed is public, and would take minutes to read. */
const INSTALLED = /^(?:node_modules|site-packages|__pycache__|\.git)$/;
const KEY_STORE = /\.(?:p12|pfx|jks|keystore|der|key|kdbx|gpg)$/i;

/** The files at or below a path, through links. `seen` stops at a link that leads back up. */
function filesAt(root: string, path: string, seen: Set<string>): string[] {
  try {
    const real = realpathSync(join(root, path));
    if (seen.has(real)) return [];
    seen.add(real);
    const stats = statSync(real);
    if (!stats.isDirectory()) return stats.isFile() && stats.size <= LARGEST_TEXT ? [path] : [];
    const names = readdirSync(real).filter((name) => !INSTALLED.test(name));
    return names.flatMap((name) => filesAt(root, `${path}/${name}`, seen));
  } catch {
    // What we cannot open, no gate of ours can print.
    return [];
  }
}

function secretsOfFile({ root, lang }: GitPlace, path: string): Secrets[] {
  const bytes = readFileSync(join(root, path));
  const raw = bytes.toString("latin1");
  try {
    const text = decodeText(bytes, path, lang);
    // Windows-1252 can be taken for Shift_JIS, which swallows the letter after an accent, so the bytes are searched too.
    return (isUtf8(bytes) || bytes.includes(0) ? [text] : [text, raw]).flatMap((one) => secretsInFile(path, one));
  } catch (error) {
    if (!(error instanceof KnownError)) throw error;
    if (error.code !== "not-text") return secretsInFile(path, raw);
    return KEY_STORE.test(path) ? [secretsAmong([raw])] : [];
  }
}

/** Knows the secrets of the user's environment, of the files that are carried in, and of the vault. */
export function redactorFor(place: GitPlace, { carry }: Pick<Contract, "carry">, vault: Environment = {}): Redactor {
  const seen = new Set<string>();
  const files = carry.filter((path) => !INSTALLED.test(path)).flatMap((path) => filesAt(place.root, path, seen));
  const fromVault = secretsAmong(Object.values(vault).map((value = "") => value.trim()));
  return createRedactor(place.env, [...files.flatMap((path) => secretsOfFile(place, path)), fromVault]);
}

import { linkSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldersUpFrom } from "../../../core/contract/paths.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { staysWithin } from "../../../system/files.ts";
import { withDraft } from "../../../system/temporary.ts";
import { kindAt } from "../place.ts";
import { loopDesignMessages } from "../words/design.ts";

const HISTORY = ".agent/loop-design-history";

function localDate(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** False if the name is taken. A link gives the file its name only when it is whole, and never replaces another. */
function create(path: string, text: string): boolean {
  try {
    withDraft(dirname(path), (draft) => {
      writeFileSync(draft, text);
      try {
        linkSync(draft, path);
      } catch {
        // Some file systems have no links. A taken name fails here again.
        writeFileSync(path, text, { flag: "wx" });
      }
    });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

/** Saves under the first free name. A spec names its own path, so `textAt` gets that, from the root. */
export function saveInHistory(
  root: string,
  name: string,
  textAt: (path: string) => string,
  lang: Locale,
): { path: string; text: string } {
  const words = loopDesignMessages[lang];
  const blocking = foldersUpFrom(HISTORY).find((path) => kindAt(root, path) === "file");
  if (blocking) throw new InputError("history-blocked", { file: blocking, ...words.historyBlocked });
  if (!staysWithin(root, HISTORY)) throw new InputError("path-outside", { file: HISTORY, ...words.historyOutside });
  const stem = `${HISTORY}/${localDate()}-${name}`;
  for (let number = 1; ; number += 1) {
    const path = number === 1 ? `${stem}.md` : `${stem}-${number}.md`;
    if (kindAt(root, path)) continue;
    const text = textAt(path);
    mkdirSync(join(root, HISTORY), { recursive: true });
    if (create(join(root, path), text)) return { path: join(root, path), text };
  }
}

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DeclinedError, InputError } from "../findings/errors.ts";
import { initMessages } from "../messages/init.ts";
import { isYes } from "../questions/question.ts";
import { readWithin, staysWithin } from "../system/files.ts";
import { type Context, inRepository } from "./context.ts";

export interface InitOptions {
  yes?: boolean;
  dryRun?: boolean;
}

interface InitFile {
  /** From the repository's root. */
  path: string;
  text: string;
  status: "written" | "planned" | "unchanged" | "kept";
}

const TEMPLATE = ".github/ISSUE_TEMPLATE/donewhen.md";

/** Only ever adds files, so with nobody to ask it goes ahead. */
export function init({ yes, dryRun }: InitOptions, context: Context): Promise<{ files: InitFile[] }> {
  return inRepository(context, async ({ root }) => {
    const words = initMessages[context.lang];
    const files = [{ path: TEMPLATE, text: words.template }].map(({ path, text }): InitFile => {
      if (!staysWithin(root, path)) throw new InputError("path-outside", { file: path, ...words.outside });
      if (!existsSync(join(root, path))) return { path, text, status: "planned" };
      return { path, text, status: readWithin(root, path)?.replaceAll("\r\n", "\n") === text ? "unchanged" : "kept" };
    });
    const planned = files.filter(({ status }) => status === "planned");
    for (const { path, text } of planned)
      context.onProgress?.({
        type: "proposal",
        text: `${words.willWrite(path)}\n${text.trimEnd().replace(/^/gm, "  │ ")}\n`,
      });
    if (dryRun || planned.length === 0) return { files };
    const answer = yes
      ? undefined
      : await context.ask?.({ id: "approve", text: words.confirm, options: ["yes", "no"] });
    if (answer && !isYes(answer)) throw new DeclinedError("declined", words.declined);
    for (const file of planned) {
      mkdirSync(dirname(join(root, file.path)), { recursive: true });
      writeFileSync(join(root, file.path), file.text, { flag: "wx" });
      file.status = "written";
    }
    return { files };
  });
}

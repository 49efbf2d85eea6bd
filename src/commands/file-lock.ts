import { resolve } from "node:path";
import { type Context, withFiles } from "../engine/context.ts";
import { realPathOf, whileLocked } from "../system/path-lock.ts";
import { systemMessages } from "../system/words.ts";

/**
 * Keeps other commands off the files for as long as `body` takes. That may be hours, so a second one does not wait.
 * With a `purpose`, for work that leaves the files as they are, only commands with that purpose are kept off.
 */
export function workingOn<Result>(
  files: readonly string[],
  context: Context,
  body: () => Promise<Result>,
  purpose = "",
): Promise<Result> {
  const { cwd, lang } = context;
  return withFiles(context, () => {
    const names = new Map(files.map((file) => [purpose + realPathOf(resolve(cwd, file)), file]));
    return whileLocked(
      {
        paths: [...names.keys()],
        patienceMs: 0,
        lang,
        busy: (holder, path) => ({ file: names.get(path), ...systemMessages[lang].inUse(holder) }),
      },
      body,
    );
  });
}

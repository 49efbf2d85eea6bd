import { workingOn } from "../../../commands/file-lock.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { type Context, withFiles } from "../../../engine/context.ts";
import { writeAtomic, writePair } from "../../../system/temporary.ts";
import { encoderOf, LARGEST_TEXT } from "../../../system/text-file.ts";
import { isWritable } from "../../../system/writable.ts";
import { loadTaskPlan } from "../load.ts";
import type { LoadedPlan, PlanFile } from "../read/plan-files.ts";
import type { PlanSources } from "../task.ts";
import { taskPlanMessages } from "../words/read.ts";

/** The file's bytes for a new text, in its own encoding and with its byte order mark. */
export function encoded(file: Omit<PlanFile, "path">, next: string, lang: Locale): Buffer {
  const { bytes, lacking } = encoderOf(file, lang)(next);
  if (lacking)
    throw new InputError("bad-encoding", { file: file.name, ...taskPlanMessages[lang].notEncodable(lacking) });
  return bytes;
}

/** Refuses, before any work is done, a file that is read-only or whose bytes could not be kept. */
export function assertWritable(files: readonly (PlanFile | undefined)[], lang: Locale): void {
  for (const file of files.filter((one) => one !== undefined)) {
    if (!isWritable(file.path))
      throw new InputError("file-unwritable", { file: file.name, ...taskPlanMessages[lang].readOnly });
    encoderOf(file, lang);
  }
}

/** Gives `body` the plan as it is once no other command can work on it, by either of its files. */
export async function holdingPlan<Result>(
  name: string,
  context: Context,
  body: (loaded: LoadedPlan) => Promise<Result>,
): Promise<Result> {
  const { markdown, taskList } = loadTaskPlan(name, context);
  const files = [markdown, taskList].flatMap((file) => file?.name ?? []);
  return workingOn(files, context, () => body(loadTaskPlan(name, context)));
}

/** Inside `holdingPlan`. Reads the plan afresh, so that an edit by hand is kept. Gives the files that changed. */
export function rewritePlan(
  loaded: LoadedPlan,
  change: (fresh: LoadedPlan) => PlanSources,
  context: Context,
): Promise<string[]> {
  const { lang } = context;
  return withFiles(context, () => {
    const fresh = loadTaskPlan(loaded.name, context);
    const next = change(fresh);
    // The task list wins over the Markdown, so it goes first.
    const changes = (["taskList", "markdown"] as const).flatMap((key) => {
      const [file, text] = [fresh[key], next[key]?.text];
      return file && text !== undefined && text !== file.text ? [{ file, bytes: encoded(file, text, lang) }] : [];
    });
    for (const { file, bytes } of changes)
      if (bytes.length > LARGEST_TEXT)
        throw new InputError("too-large", { file: file.name, ...taskPlanMessages[lang].wouldOutgrow });
    const [first, second] = changes.map(({ file, bytes }) => ({ path: file.path, content: bytes }));
    if (first && second) writePair(first, second);
    else if (first) writeAtomic(first.path, first.content);
    return changes.map(({ file }) => file.name);
  });
}

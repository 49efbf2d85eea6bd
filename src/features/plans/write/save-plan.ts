import { workingOn } from "../../../commands/file-lock.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Locale } from "../../../core/locale.ts";
import { type Context, withFiles } from "../../../engine/context.ts";
import { writeAtomic, writePair } from "../../../system/temporary.ts";
import { LARGEST_TEXT } from "../../../system/text-file.ts";
import { spliceBytes, unicodeEncoderOf } from "../../../system/text-file-splice.ts";
import { isWritable } from "../../../system/writable.ts";
import { type LoadedPlan, loadTaskPlan, type PlanFile } from "../read/plan-files.ts";
import type { PlanSources } from "../task.ts";
import { taskPlanMessages } from "../words/read.ts";
import { editBetween, lineAt, linesOf } from "./text-edit.ts";

/** The file's bytes for a new text, in its own encoding and with its byte order mark. */
export function encoded({ name, bytes, text }: Omit<PlanFile, "path">, next: string, lang: Locale): Buffer {
  const encode = unicodeEncoderOf(bytes, text);
  if (encode) return encode(next);
  // Shift_JIS is spliced by whole lines. Writing the old ones back must give the same bytes.
  const [before, after] = [linesOf(text), linesOf(next)];
  const { start, end } = editBetween(text, next, 0);
  const [first, last] = [lineAt(before, start), lineAt(before, end)];
  const spliced = (lines: typeof before): ReturnType<typeof spliceBytes> => {
    const kept = lines.slice(first - 1, last + lines.length - before.length).map((line) => line.text);
    const result = spliceBytes(bytes, text, [{ line: first, count: last - first + 1, lines: kept }]);
    const added = last < before.length ? 0 : result.bytes.at(-2) === 0x0d ? 2 : 1;
    return { ...result, bytes: result.bytes.subarray(0, result.bytes.length - added) };
  };
  const result = spliced(after);
  if (!result.lacking && spliced(before).bytes.equals(bytes)) return result.bytes;
  throw new InputError("bad-encoding", { file: name, ...taskPlanMessages[lang].notEncodable });
}

export function assertWritable(files: readonly (PlanFile | undefined)[], lang: Locale): void {
  const readOnly = files.find((file) => file && !isWritable(file.path));
  if (readOnly) throw new InputError("file-unwritable", { file: readOnly.name, ...taskPlanMessages[lang].readOnly });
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

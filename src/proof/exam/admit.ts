import { foldersUpFrom, isInside, joinPath } from "../../core/contract/paths.ts";
import { oneLine, shorten } from "../../core/findings/text.ts";
import { isCopiedIn, roleOf } from "../yardstick/names.ts";
import { type Exam, LARGEST_EXAM_BYTES, MOST_EXAM_FILES } from "./exam.ts";

const LONGEST_PATH = 250;
const LONGEST_QUOTE = 2000;

/**
 * Keeps only new test files inside the repository, within the limits. `basePaths` are the base's files, links and submodules.
 * The examiner cannot know the work's own files, so one of those with the same path gives way while the exam is run.
 */
export function admitted(exam: Exam, basePaths: Iterable<string>): Exam {
  // Some file systems take two spellings for one name.
  const keyOf = (path: string): string => path.normalize().toLowerCase();
  const taken = new Set(Array.from(basePaths, keyOf));
  const files: Exam["files"] = [];
  const refusedFiles = [...exam.refusedFiles];
  let bytes = 0;

  function faultOf(given: string, path: string, text: string): Exam["refusedFiles"][0]["why"] | undefined {
    if (!isInside(given) || /[\p{Cc}\p{Cf}\\]/u.test(given) || Buffer.byteLength(given) > LONGEST_PATH)
      return "outside";
    const key = keyOf(path);
    const isFolder = [...taken].some((other) => other.startsWith(`${key}/`));
    if (isFolder || foldersUpFrom(key).some((part) => taken.has(part))) return "not-new";
    if (roleOf(path) !== "test" || isCopiedIn(path)) return "not-a-test";
    return bytes + Buffer.byteLength(text) > LARGEST_EXAM_BYTES ? "too-large" : undefined;
  }

  for (const [place, { path: given, text }] of exam.files.slice(0, 2 * MOST_EXAM_FILES).entries()) {
    const path = joinPath(given);
    const why = place < MOST_EXAM_FILES ? faultOf(given, path, text) : "too-large";
    if (why) refusedFiles.push({ path: oneLine(given, LONGEST_PATH), why });
    else {
      files.push({ path, text });
      taken.add(keyOf(path));
      bytes += Buffer.byteLength(text);
    }
  }
  const tests = exam.tests.map(({ name, quote, hasFailed }) => ({
    name: shorten(name, LONGEST_QUOTE),
    quote: shorten(quote, LONGEST_QUOTE),
    ...(hasFailed && { hasFailed }),
  }));
  return { ...exam, files, refusedFiles, tests };
}

import { resolve } from "node:path";
import { isObject, parseJson } from "../../core/contract/json.ts";
import { assertJsonLimits } from "../../core/contract/json-limits.ts";
import { InputError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Context } from "../../engine/context.ts";
import { decodeText, readStandardInput, readTextFile, STANDARD_INPUT } from "../../system/text-file.ts";
import { type GradedDocument, rowOf } from "./document.ts";
import { type DocumentSet, orProblem } from "./document-set.ts";
import { answerIn, pathOf, readEntry } from "./judges/answer.ts";
import type { ApplyOptions } from "./options.ts";
import type { Aspect } from "./rubric.ts";
import { holdingDocuments, type Listing, problemsOf, withSelection } from "./select.ts";
import { recordPath } from "./stored/record.ts";
import { Store } from "./stored/store.ts";
import { gradeMessages } from "./words/grade.ts";

const LARGEST_MIB = 32;

function judged(
  answer: unknown,
  file: string,
  selected: GradedDocument[],
  documentSet: DocumentSet,
): [GradedDocument, Aspect[]][] {
  const { lang } = documentSet.context;
  const words = gradeMessages[lang];
  const refuse = (reason: string): InputError => new InputError("bad-answer", { file, ...words.badSubmission(reason) });
  if (!isObject(answer)) throw refuse(words.answer.none);
  // An answer to one prompt of `grade plan` names no document.
  const only = selected.length === 1 ? selected[0]?.path : undefined;
  const entries = "documents" in answer ? answer.documents : [{ path: only, ...answer }];
  if (!Array.isArray(entries)) throw refuse(words.answer.missing("documents[]"));
  const byPath = new Map(selected.map((document) => [document.path.normalize(), document]));
  const found = new Map<GradedDocument, Aspect[]>();
  for (const [at, entry] of entries.entries()) {
    const path = pathOf(entry);
    if (path === undefined)
      throw refuse("documents" in answer ? words.answer.missing(`documents[${at}].path`) : words.answer.whichDocument);
    const document = byPath.get(path);
    if (!document) {
      const problem = documentSet.problems.find(
        (one) => one.severity === "violation" && [path, recordPath(path)].includes(one.file ?? ""),
      );
      throw problem ? new InputError(problem.rule, problem) : refuse(words.answer.notSelected(oneLine(path)));
    }
    const aspects = found.has(document) ? words.answer.twice(path) : readEntry(entry, document, lang);
    if (typeof aspects === "string") throw refuse(`${oneLine(path)}: ${aspects}`);
    found.set(document, aspects);
  }
  return [...found].sort(([a], [b]) => (a.path < b.path ? -1 : 1));
}

async function answerFrom(from: string, file: string, { cwd, lang }: Context): Promise<unknown> {
  const text =
    from === "-"
      ? decodeText(await readStandardInput(lang), file, lang)
      : readTextFile(resolve(cwd, from), file, lang, LARGEST_MIB);
  assertJsonLimits(text, file, lang);
  return parseJson(text) ?? answerIn(text);
}

/** Checks all of the answer before it stores any. */
export async function gradeApply(options: ApplyOptions, context: Context): Promise<Listing> {
  const [from, by] = [options.from, oneLine(options.by ?? "", 100)];
  if ((from ?? options.documents) === undefined || by === "")
    throw new InputError("usage", gradeMessages[context.lang].applyNeeds);
  const file = from === "-" ? STANDARD_INPUT : (from ?? "documents");
  const answer = from === undefined ? { documents: options.documents } : await answerFrom(from, file, context);
  return withSelection(options, context, async (selected, documentSet) => {
    const entries = judged(answer, file, [...selected], documentSet);
    const store = new Store(documentSet);
    const paths = entries.map(([{ path }]) => path);
    const storeAll = async (): Promise<GradedDocument[]> => {
      for (const path of paths) store.assertWritable(path);
      return entries.flatMap(
        ([document, aspects]) => orProblem(documentSet, () => store.grade(document, aspects, by)) ?? [],
      );
    };
    const documents = options.dryRun
      ? entries.map(([document, aspects]) => store.preview(document, aspects, by))
      : await holdingDocuments(paths, documentSet, storeAll);
    return { documents: documents.map(rowOf), ...problemsOf(documentSet) };
  });
}

import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../../core/findings/errors.ts";
import type { Advice } from "../../../core/locale.ts";
import { applySplices } from "../../../core/markdown/splice.ts";
import { textFileMessages } from "../../../core/words/text-file.ts";
import { warn } from "../../../engine/context.ts";
import { staysWithin } from "../../../system/files.ts";
import { createRedactor, type Redactor } from "../../../system/redact.ts";
import { withDraft, writeAtomic } from "../../../system/temporary.ts";
import { decodeText, encoderOf, readBytes } from "../../../system/text-file.ts";
import { systemMessages } from "../../../system/words.ts";
import { isWritable } from "../../../system/writable.ts";
import { type GradedDocument, readDocument, withRecord } from "../document.ts";
import { type DocumentSet, loadRecord } from "../document-set.ts";
import { gradeOf, type StoredGrade, storedGrade } from "../grade.ts";
import { type Aspect, type GradeFinding, scoresOf } from "../rubric.ts";
import { gradeMessages } from "../words/grade.ts";
import { type Annotation, annotate } from "./annotate.ts";
import { contentHash } from "./content-hash.ts";
import { type GradeRecord, recordPath, recordText } from "./record.ts";

function recordOf(grade: StoredGrade, findings: GradeFinding[]): GradeRecord {
  return { grade: gradeOf(grade), stored: grade, findings, failure: undefined };
}

/** Writes grades and failures, inside `holdingDocuments`. Each method returns the document as it then stands. */
export class Store {
  private readonly redactor: Redactor;
  private readonly madeFolders = new Set<string>();

  constructor(private readonly documentSet: DocumentSet) {
    this.redactor = createRedactor(documentSet.context.env);
  }

  /** The document as it would stand. Nothing is written. */
  preview(document: GradedDocument, aspects: readonly Aspect[], by: string): GradedDocument {
    const record = this.draft(document, aspects, by);
    return withRecord({ ...document, own: undefined }, recordOf(record.grade, record.findings));
  }

  grade(document: GradedDocument, aspects: readonly Aspect[], by: string): GradedDocument {
    const { documentSet } = this;
    const { lang } = documentSet.context;
    const draft = this.draft(document, aspects, by);
    this.assertWritable(document.path);
    const inPlace = this.writesInPlace(document) ? this.writeInPlace(document, draft.grade, draft.findings) : undefined;
    const record = recordOf((inPlace ?? draft).grade, (inPlace ?? draft).findings);
    this.writeRecord(document.path, record);
    return inPlace ? readDocument(document.path, inPlace.text, record, lang) : withRecord(document, record);
  }

  /** An earlier grade stays. */
  failure(document: GradedDocument, reason: string, by: string): GradedDocument {
    const earlier = withRecord(document, this.assertWritable(document.path));
    const count = (earlier.failure?.count ?? 0) + 1;
    const failure = { at: new Date().toISOString(), by, reason: this.redactor.text(reason), count };
    const record = { grade: undefined, stored: null, findings: [], ...earlier.record, failure };
    this.writeRecord(document.path, record);
    return withRecord(document, record);
  }

  writesInPlace({ own }: GradedDocument): boolean {
    return own !== undefined || this.documentSet.settings.grade?.frontMatter === true;
  }

  /** Reads the grade file as it is now: one that is damaged or newer throws, and so is never overwritten. */
  assertWritable(path: string): GradeRecord | undefined {
    const { root, context } = this.documentSet;
    const folder = dirname(recordPath(path));
    if (!this.madeFolders.has(folder) && !staysWithin(root, folder))
      throw new InputError("path-outside", { file: folder, ...systemMessages[context.lang].linkOutside });
    return loadRecord(this.documentSet, path);
  }

  draft(
    { front, grade, own }: GradedDocument,
    aspects: readonly Aspect[],
    by: string,
  ): Pick<Annotation, "grade" | "findings"> {
    const { text: redact } = this.redactor;
    const findings = aspects
      .flatMap((aspect) => aspect.findings)
      .map((one) => ({ ...one, rule: redact(one.rule), message: redact(one.message), fix: one.fix && redact(one.fix) }))
      .sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
    const about = { at: new Date().toISOString(), by, hash: contentHash(front), target: (own ?? grade)?.target ?? "" };
    return { grade: storedGrade(scoresOf(aspects), about), findings };
  }

  private writeInPlace(
    document: GradedDocument,
    grade: StoredGrade,
    findings: GradeFinding[],
  ): (Annotation & { text: string }) | undefined {
    const { root, context } = this.documentSet;
    const { path } = document;
    const { lang } = context;
    const words = gradeMessages[lang];
    const leave = (advice: Advice): undefined => void warn(context, { rule: "not-written", file: path, ...advice });
    const annotation = annotate(document, grade, findings, lang);
    if (!annotation) return leave(words.cannotAnnotate);
    if (!staysWithin(root, path)) return leave(systemMessages[lang].linkOutside);
    const before = readBytes(join(root, path), path, lang);
    if (decodeText(before, path, lang) !== document.text) return leave(words.changedMeanwhile);
    if (!isWritable(join(root, path))) return leave(words.readOnly);
    let bytes: Buffer;
    try {
      const encode = encoderOf({ name: path, bytes: before, text: document.text }, lang);
      bytes = encode(applySplices(document.text, annotation.splices)).bytes;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return leave(textFileMessages[lang].notRewritable());
    }
    // Decoded first: a document that the comments would take over the size limit stays as it is.
    const text = decodeText(bytes, path, lang);
    writeAtomic(join(root, path), bytes);
    return { ...annotation, text };
  }

  /** Renamed into place, but not flushed: that would take several times as long as grading, which can be done again. */
  private writeRecord(path: string, record: GradeRecord): void {
    const folder = dirname(recordPath(path));
    const { root } = this.documentSet;
    if (!this.madeFolders.has(folder)) mkdirSync(join(root, folder), { recursive: true });
    this.madeFolders.add(folder);
    try {
      withDraft(`${root}/${folder}`, (draft) => {
        writeFileSync(draft, recordText(path, record), { flag: "wx" });
        renameSync(draft, `${root}/${recordPath(path)}`);
      });
    } catch (error) {
      if (!/^E(?:NAMETOOLONG|ISDIR)$/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
      throw new InputError("bad-name", { file: path, ...gradeMessages[this.documentSet.context.lang].unusableName });
    }
  }
}

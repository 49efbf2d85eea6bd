// An exam is tests that a model wrote from the request, without seeing the work. All of it is untrusted.
import * as z from "zod";

export const MOST_EXAM_TESTS = 50;
export const MOST_EXAM_FILES = 10;
export const LARGEST_EXAM_BYTES = 100_000;

const testSchema = z.strictObject({
  name: z.string(),
  quote: z.string().describe("The sentence that it rests on."),
  hasFailed: z.boolean().optional().describe("It has failed on this work, or on an earlier version of it."),
});

export const examSchema = z.strictObject({
  files: z.array(z.strictObject({ path: z.string(), text: z.string() })),
  refusedFiles: z.array(
    z.strictObject({ path: z.string(), why: z.enum(["outside", "not-a-test", "not-new", "too-large"]) }),
  ),
  tests: z.array(testSchema).max(MOST_EXAM_TESTS),
  unread: z.string().optional().describe("Set where the examiner gave no answer that could be read: how it ended."),
});

export const examRecordSchema = examSchema.extend({
  tests: z
    .array(
      testSchema.extend({
        status: z.enum(["passed", "failed", "dropped"]),
        why: z.enum(["not-quoted", "passes-on-base", "cannot-load", "file-refused", "not-run"]).optional(),
        error: z.string().optional().describe("Why its file does not load."),
        criteria: z.array(z.string()).describe("The ids of the criteria that the quote is from."),
        file: z.string().optional(),
      }),
    )
    .max(MOST_EXAM_TESTS),
});

export type Exam = z.infer<typeof examSchema>;
/** An exam, and what came of each test on one commit. */
export type ExamRecord = z.infer<typeof examRecordSchema>;
export type ExamTest = ExamRecord["tests"][number];

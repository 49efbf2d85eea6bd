import type { Messages } from "../../../core/locale.ts";
import { LARGEST_EXAM_BYTES, MOST_EXAM_FILES } from "../../../proof/exam/exam.ts";

const en = {
  title: "Exam",
  about: "A model wrote these tests from the request, without seeing the work.",
  isEmpty: "The exam has no test.",
  statuses: { passed: "passed", failed: "failed", dropped: "dropped" },
  why: {
    "not-quoted": "the request has no such sentence",
    "passes-on-base": "it passes without the work too",
    "cannot-load": "a file of the exam does not load",
    "file-refused": "a file of the exam was refused",
    "not-run": "the runner ran no test of this name",
  },
  refused: {
    outside: "refused: no plain path inside the repository",
    "not-a-test": "refused: not a test file",
    "not-new": "refused: the path is taken",
    "too-large": `refused: past the limit of ${MOST_EXAM_FILES} files and ${LARGEST_EXAM_BYTES / 1000} kB`,
  },
  files: "The exam's files",
};

const ja: typeof en = {
  title: "試験",
  about: "モデルが作業を見ずに、依頼文から書いたテストです。",
  isEmpty: "試験にテストはありません。",
  statuses: { passed: "成功", failed: "失敗", dropped: "不採用" },
  why: {
    "not-quoted": "依頼文にこの文がありません",
    "passes-on-base": "この作業がなくても通ります",
    "cannot-load": "試験のファイルを読み込めません",
    "file-refused": "試験のファイルを受け付けませんでした",
    "not-run": "この名前のテストは実行されませんでした",
  },
  refused: {
    outside: "不受理: リポジトリ内の通常のパスではありません",
    "not-a-test": "不受理: テストファイルではありません",
    "not-new": "不受理: すでに使われているパスです",
    "too-large": `不受理: 上限（${MOST_EXAM_FILES} ファイル、${LARGEST_EXAM_BYTES / 1000} kB）を超えています`,
  },
  files: "試験のファイル",
};

export const examMessages: Messages<typeof en> = { en, ja };

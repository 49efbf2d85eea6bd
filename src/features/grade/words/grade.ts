import { type Messages, plural } from "../../../core/locale.ts";

interface Opinion {
  by: string;
  verdict: string | null;
  score: number | null;
  findings: number | null;
}

const REGRADE = "donewhen grade run --changed-only";

const en = {
  contradiction: (flag: string) => ({
    message: `--ungraded and ${flag} cannot go together: ${flag} looks at a grade, and an ungraded document has none.`,
    fix: "Run the command once with each.",
  }),
  badScore: (score: number) => ({
    message: `--min-score is ${score}, but a score is a whole number from 0 to 100.`,
    fix: "Write it like this: --min-score 70",
  }),
  unknownTarget: (name: string, known: string) => ({
    message: `--target "${name}" is not a set that grade.targets names in donewhen.yaml.`,
    fix: known
      ? `Choose one of ${known}.`
      : 'Add it there, as in "grade.targets: { guides: [docs/guides] }", or use --path.',
  }),
  unknownJudge: (name: string, known: string, commandFlag: string) => ({
    message: `"${name}" is not a judge that donewhen knows.`,
    fix: `Choose one of ${known}, or give any command with ${commandFlag}.`,
  }),
  noMatch: {
    message: "No Markdown file matches this --path.",
    fix: "Check the spelling. A folder or a glob leaves out what git ignores.",
  },
  notMarkdown: { message: "This is not a Markdown file.", fix: "Name a .md file, a folder or a glob." },
  pathOutside: { message: "This is outside the repository.", fix: "Run the command in the repository that holds it." },
  notKeys: 'Expected "key: value", with a space after the colon',
  tooManyAliases: "its aliases stand for too much text",
  damagedGrade: (key: string) => ({
    message: `"${key}" of specdojo.grade in the front matter is missing or has the wrong form.`,
    fix: "Mend it, or delete the grade mapping and grade the document again.",
  }),
  damagedFile: (key: string | undefined) => ({
    message: `The grade file is damaged: ${key ? `"${key}" is missing or has the wrong form` : "it is not a JSON object"}.`,
    fix: "Restore it from git, or delete it and grade the document again.",
  }),
  unusableName: {
    message: "No grade file can be made under this name.",
    fix: "Give the document a shorter or another name.",
  },
  newerFile: (version: number) => ({
    message: `The grade file has format ${version}, for a newer donewhen.`,
    fix: "Upgrade donewhen.",
  }),
  cannotAnnotate: {
    message:
      "The grade went to .donewhen/grades only: it cannot be put in this front matter without changing the rest.",
    fix: "Write the front matter as valid YAML, one key a line.",
  },
  readOnly: {
    message: "The grade went to .donewhen/grades only: this document, or its folder, is read-only.",
    fix: "To have the grade in the document too, make it writable and grade it again.",
  },
  changedMeanwhile: {
    message: "The document changed while it was being judged, so it was left as it is.",
    fix: `Run: ${REGRADE}`,
  },
  applyNeeds: {
    message: "grade apply needs --from and --by.",
    fix: "For example: donewhen grade apply --from findings.json --by reviewer",
  },
  badSubmission: (reason: string) => ({
    message: `Nothing was stored: ${reason}`,
    fix: 'The form is {"documents": [{"path": "docs/a.md", "findings": [{"severity": "minor", "line": 3, "message": "…"}]}]}',
  }),
  answer: {
    none: 'the answer holds no whole JSON object with "findings" or "documents"',
    missing: (place: string) => `${place} is missing`,
    wrong: (place: string, value: string, known?: string) =>
      `${place} cannot be ${value}${known ? `; it is one of ${known}` : ""}`,
    tooMany: (place: string, most: number) => `${place} has over ${most} entries`,
    twice: (name: string) => `${name} is given twice`,
    unexplained: (id: string) => `${id} has a level under 4, but no finding`,
    noSuchLine: (line: number, lines: number) =>
      `a finding points at line ${line}, but the document has ${plural(lines, "line")}`,
    otherDocument: (path: string) => `the answer is about another document, ${path}`,
    notSelected: (path: string) => `${path} is not one of the selected documents`,
    whichDocument: "the answer names no document; select one with --path",
  },
  ungraded: (reason: string | undefined) => ({
    message: reason ? `It has no grade. The last attempt failed: ${reason}` : "It has no grade.",
    fix: `Run: ${REGRADE}`,
  }),
  stale: { message: "It has changed since it was graded.", fix: `Run: ${REGRADE}` },
  countsDiffer: (said: string, found: string) => ({
    message: `The grade's counts (${said}) are not those of its stored findings (${found}).`,
    fix: "Grade it again with donewhen grade run --path.",
  }),
  commandFromSettings: (command: string) => `donewhen.yaml names this command as the judge: ${command}`,
  interrupted: {
    message: "The run was interrupted. What it has graded is stored.",
    fix: "To go on, add --changed-only.",
  },
  overBudget: (spent: string) => ({
    message: `The budget would not cover another document; ${spent} is spent.`,
    fix: "To go on, add --changed-only, and perhaps raise --max-budget.",
  }),
  noCost: {
    message: "The judge reported no cost, so --max-budget cannot be kept.",
    fix: 'Have it end with a line such as {"cost_usd": 0.02}, or leave --max-budget out. Go on with --changed-only.',
  },
  tryLater: "Try again later with --changed-only.",
  failed: "the attempt failed",
  attemptFailed: (by: string, reason: string) => ({
    message: `${by} gave no grade: ${reason}`,
    fix: "Earlier grades stand. To try these again, add --failed.",
  }),
  left: (why: string, count: number, paths: string) => `${why}\n  Not judged (${count}): ${paths}`,
  header: "verdict     score  findings  document",
  /** As wide as the longest verdict. */
  ungradedCell: "ungraded  ",
  staleMark: " (stale)",
  staleWord: "stale",
  nothingSelected: "No document is selected.",
  tally: (total: number, parts: [string, number][]) =>
    `${plural(total, "document")}: ${parts.map(([name, count]) => `${count} ${name}`).join(", ")}`,
  failures: (count: number) => `${plural(count, "attempt")} failed`,
  stored: (count: number) => `Stored ${plural(count, "grade")}.`,
  wouldStore: (count: number) => `Would store ${plural(count, "grade")}; nothing was written.`,
  allCurrent: (count: number) => `Every grade is up to date (${plural(count, "document")}).`,
  notCurrent: (count: number) => `${plural(count, "file needs", "files need")} attention.`,
  rechecked: (count: number, differing: number) =>
    `The second judge was asked about ${plural(count, "document")}, and disagreed on ${differing}.`,
  opinion: ({ by, verdict, score, findings }: Opinion) =>
    `${verdict} ${score} (${by}, ${plural(findings ?? 0, "finding")})`,
};

const ja: typeof en = {
  contradiction: (flag) => ({
    message: `--ungraded と ${flag} は同時に指定できません。${flag} は評価を見ますが、未評価の文書には評価がありません。`,
    fix: "それぞれ別に実行してください。",
  }),
  badScore: (score) => ({
    message: `--min-score の値 ${score} は 0 から 100 の整数ではありません。`,
    fix: "次のように指定してください: --min-score 70",
  }),
  unknownTarget: (name, known) => ({
    message: `--target の「${name}」は donewhen.yaml の grade.targets にありません。`,
    fix: known
      ? `${known} から選んでください。`
      : "「grade.targets: { guides: [docs/guides] }」のように定義するか、--path を使ってください。",
  }),
  unknownJudge: (name, known, commandFlag) => ({
    message: `「${name}」は donewhen が対応している審査役ではありません。`,
    fix: `${known} から選ぶか、${commandFlag} で任意のコマンドを指定してください。`,
  }),
  noMatch: {
    message: "この --path に一致する Markdown ファイルがありません。",
    fix: "つづりを確認してください。フォルダーや glob には、git が無視するファイルは含まれません。",
  },
  notMarkdown: {
    message: "Markdown ファイルではありません。",
    fix: ".md ファイル、フォルダー、glob のいずれかを指定してください。",
  },
  pathOutside: { message: "リポジトリの外にあります。", fix: "このファイルがあるリポジトリで実行してください。" },
  notKeys: "「キー: 値」の形で、コロンの後に空白が必要です",
  tooManyAliases: "エイリアスを展開すると大きくなりすぎます",
  damagedGrade: (key) => ({
    message: `フロントマターの specdojo.grade で、「${key}」がないか、形式が正しくありません。`,
    fix: "値を直すか、grade を削除して評価し直してください。",
  }),
  damagedFile: (key) => ({
    message: `評価ファイルが壊れています: ${key ? `「${key}」がないか、形式が正しくありません` : "JSON のオブジェクトではありません"}。`,
    fix: "git から復元するか、削除して評価し直してください。",
  }),
  unusableName: {
    message: "この名前では評価ファイルを作れません。",
    fix: "文書を短い名前か別の名前に変えてください。",
  },
  newerFile: (version) => ({
    message: `この評価ファイルは形式 ${version} で、より新しい donewhen 向けです。`,
    fix: "donewhen を更新してください。",
  }),
  cannotAnnotate: {
    message: "ほかの内容を変えずにフロントマターへ書き込めないため、評価は .donewhen/grades にだけ保存しました。",
    fix: "フロントマターを、1 行に 1 キーの正しい YAML にしてください。",
  },
  readOnly: {
    message: "この文書、またはそのフォルダーが読み取り専用のため、評価は .donewhen/grades にだけ保存しました。",
    fix: "文書にも書き込むには、書き込めるようにしてから評価し直してください。",
  },
  changedMeanwhile: {
    message: "評価中に文書が変更されたため、文書には書き込んでいません。",
    fix: `次を実行してください: ${REGRADE}`,
  },
  applyNeeds: {
    message: "grade apply には --from と --by が必要です。",
    fix: "例: donewhen grade apply --from findings.json --by reviewer",
  },
  badSubmission: (reason) => ({
    message: `何も保存していません: ${reason}`,
    fix: '形式: {"documents": [{"path": "docs/a.md", "findings": [{"severity": "minor", "line": 3, "message": "…"}]}]}',
  }),
  answer: {
    none: '回答に、"findings" か "documents" を持つ完全な JSON オブジェクトがありません',
    missing: (place) => `${place} がありません`,
    wrong: (place, value, known) => `${place} に ${value} は使えません${known ? `（使える値: ${known}）` : ""}`,
    tooMany: (place, most) => `${place} が ${most} 件を超えています`,
    twice: (name) => `${name} が 2 回あります`,
    unexplained: (id) => `${id} は level が 4 未満なのに、指摘がありません`,
    noSuchLine: (line, lines) => `指摘が ${line} 行目を指していますが、文書は ${lines} 行しかありません`,
    otherDocument: (path) => `別の文書 ${path} についての回答です`,
    notSelected: (path) => `${path} は選択された文書に含まれていません`,
    whichDocument: "回答に文書のパスがありません。--path で 1 件だけ選んでください",
  },
  ungraded: (reason) => ({
    message: reason ? `未評価です。直近の評価は失敗しました: ${reason}` : "未評価です。",
    fix: `次を実行してください: ${REGRADE}`,
  }),
  stale: { message: "評価の後に変更されています。", fix: `次を実行してください: ${REGRADE}` },
  countsDiffer: (said, found) => ({
    message: `評価に記録された件数（${said}）が、保存されている指摘（${found}）と一致しません。`,
    fix: "donewhen grade run --path で評価し直してください。",
  }),
  commandFromSettings: (command) => `donewhen.yaml が次のコマンドを審査役に指定しています: ${command}`,
  interrupted: {
    message: "中断しました。評価が済んだ分は保存してあります。",
    fix: "続きは --changed-only を付けて実行してください。",
  },
  overBudget: (spent) => ({
    message: `予算の残りでは次の文書を評価できません（使用額 ${spent}）。`,
    fix: "続きは --changed-only を付け、必要なら --max-budget を増やして実行してください。",
  }),
  noCost: {
    message: "審査役が費用を報告しなかったため、--max-budget を守れません。",
    fix: '最後の行に {"cost_usd": 0.02} のように出力させるか、--max-budget を外してください。続きは --changed-only を付けて実行できます。',
  },
  tryLater: "しばらくしてから、--changed-only を付けて実行してください。",
  failed: "評価に失敗",
  attemptFailed: (by, reason) => ({
    message: `${by} による評価に失敗しました: ${reason}`,
    fix: "以前の評価はそのまま残っています。やり直すには --failed を付けてください。",
  }),
  left: (why, count, paths) => `${why}\n  未実施（${count} 件）: ${paths}`,
  header: "判定         点数      指摘  文書",
  ungradedCell: "未評価    ",
  staleMark: "（評価後に変更）",
  staleWord: "評価後に変更",
  nothingSelected: "該当する文書はありません。",
  tally: (total, parts) => `文書 ${total} 件: ${parts.map(([name, count]) => `${name} ${count} 件`).join("、")}`,
  failures: (count) => `審査の失敗 ${count} 件`,
  stored: (count) => `${count} 件の評価を保存しました。`,
  wouldStore: (count) => `${count} 件の評価を保存できます。まだ何も書き込んでいません。`,
  allCurrent: (count) => `評価はすべて最新です（${count} 件）。`,
  notCurrent: (count) => `${count} 件のファイルに対応が必要です。`,
  rechecked: (count, differing) => `${count} 件を再確認し、${differing} 件で結果が食い違いました。`,
  opinion: ({ by, verdict, score, findings }) => `${verdict} ${score}（${by}、指摘 ${findings} 件）`,
};

export const gradeMessages: Messages<typeof en> = { en, ja };

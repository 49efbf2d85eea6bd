import { shellWord } from "../../../core/findings/text.ts";
import { type Messages, plural } from "../../../core/locale.ts";

export type IssueVerdict = "needs-plan" | "needs-fix" | "needs-split" | "build-ready";
export type NextStep =
  "rewrite-criteria" | "find-cause" | "write-plan" | "fix-blockers" | "split" | "name-gate" | "build" | "build-queue";

const en = {
  verdicts: {
    "needs-plan": "the issue has no ## Plan",
    "needs-fix": "a run would not start",
    "needs-split": "too large for one issue",
    "build-ready": "nothing in the issue stops a run",
  } satisfies Record<IssueVerdict, string> as Record<IssueVerdict, string>,
  size: (files: number, features: number) => `${plural(files, "file")}, ${plural(features, "feature")}`,
  steps: (issue: string): Record<NextStep, string> => ({
    "rewrite-criteria": "Write criteria that someone else can observe.",
    "find-cause": "Find the cause of the bug, and state it in the issue.",
    "write-plan": `Write a Plan, or have an agent draft one: donewhen plan ${issue}\nTo draft and build in one go: donewhen run ${issue} --plan`,
    "fix-blockers": `Mend the blockers, then: donewhen qualify ${issue}`,
    split: `Split it into issues of at most 4 files and 2 features. For a proposal: donewhen plan ${issue}`,
    "name-gate": 'Name the command that checks the work, with donewhen init or with --gate "npm test". Then:',
    build: `donewhen run ${issue}`,
    "build-queue": `donewhen backlog run ${issue}`,
  }),
  runsAllTheSame: "a run would start, but could not prove all of it",
  orAsItIs: (issue: string) => `Or run it as it is: donewhen run ${issue}`,
  allDone: {
    message: "It is marked as done, so there is nothing to run.",
    fix: "To have it built again, open it again.",
  },
  isAPlan: (example: string) => ({
    message: "This is a plan of several tasks, and this command takes one issue.",
    fix: `Name one of its tasks, such as: ${shellWord(example)}`,
  }),
  noSuchTask: (id: string, ids: string) => ({
    message: `No task "${id}" in this file can be built by itself.`,
    fix: ids ? `Those that can: ${ids}` : "Leave out the # and what follows it.",
  }),
  blockers: "Blockers",
  advice: "Advice",
  questions: "Questions",
  next: "Next",
  none: "none",
  howToAnswer: "Answer with --answer ID=NUMBER, or --answer 'ID=your own words'.",
  editAt: (line: number) => `Proposed edit at line ${line}; the issue is not changed:`,
  noSuchQuestion: (id: string) => `No question has the id "${id}", so that answer was not used.`,
  whichIssue: "Which issue? (a file, a number or a URL)",
  noIssue: (command: string) => ({
    message: "No issue was given.",
    fix: `Give a file, a number or a URL: donewhen ${command} issue.md`,
  }),
  badFormat: (value: string) => ({ message: `--format is "${value}".`, fix: "Choose text, json, sarif or github." }),
  judgeUnreadable: (detail: string) => ({
    message: `The judge gave no answer that could be read${detail ? ` (${detail})` : ""}, so the verdict is that of the rules alone.`,
  }),
  typeCriteria: "Type one criterion a line, then Ctrl-D.",
  verifiable: "Nothing in it is too vague to check.",
  decidedBy: (who: string) => `Left to a person: ${who}`,
  tally: (failed: number, total: number) =>
    `${failed} of ${plural(total, "criterion", "criteria")} cannot be verified.`,
  noGithubRemote: (number: number) => ({
    message: `There is no file "${number}", and no GitHub remote to find issue ${number} in.`,
    fix: "Give the path of an issue file, or add the remote.",
  }),
  otherRepository: (name: string) => ({
    message: `The issue belongs to ${name}, which is not a remote of this repository.`,
    fix: "Run it in a clone of that repository.",
  }),
  needsSplit: (files: number, features: number) => ({
    message: `The Plan is large for one run (files: ${files}, features: ${features}): needs-split.`,
    fix: "donewhen plan proposes slices.",
  }),
  noPlan: {
    message: "The issue has no ## Plan, so nothing says how the work is checked.",
    fix: 'Add --plan to have an agent draft one, or --gate with the command that checks it, such as --gate "npm test".',
  },
  planUnused: {
    message: "The Plan has blockers, so its files and tests are not enforced.",
    fix: "Run without --gate to see them.",
  },
};

const ja: typeof en = {
  verdicts: {
    "needs-plan": "issue に ## Plan がありません",
    "needs-fix": "このままでは実行を開始できません",
    "needs-split": "1 つの issue には大きすぎます",
    "build-ready": "実行を妨げるものは issue にありません",
  },
  size: (files, features) => `ファイル ${files}、機能 ${features}`,
  steps: (issue) => ({
    "rewrite-criteria": "第三者が確認できる受け入れ条件を書く。",
    "find-cause": "バグの原因を特定し、issue に書く。",
    "write-plan": `Plan を書く。エージェントに下書きさせるには: donewhen plan ${issue}\n下書きから実装まで続けるには: donewhen run ${issue} --plan`,
    "fix-blockers": `ブロッカーを解消してから: donewhen qualify ${issue}`,
    split: `ファイル 4、機能 2 までの issue に分割する。分割案を見るには: donewhen plan ${issue}`,
    "name-gate": '作業を確かめるコマンドを、donewhen init か --gate "npm test" で指定する。そのあと:',
    build: `donewhen run ${issue}`,
    "build-queue": `donewhen backlog run ${issue}`,
  }),
  runsAllTheSame: "実行は開始できますが、すべては証明できません",
  orAsItIs: (issue) => `このまま実行するには: donewhen run ${issue}`,
  allDone: {
    message: "完了済みになっているため、実行するものがありません。",
    fix: "やり直すには、未完了に戻してください。",
  },
  isAPlan: (example) => ({
    message: "これは複数のタスクからなる計画です。このコマンドに渡せるのは 1 件の issue です。",
    fix: `タスクを 1 つ指定してください。例: ${shellWord(example)}`,
  }),
  noSuchTask: (id, ids) => ({
    message: `このファイルには、単独で実装できるタスク「${id}」がありません。`,
    fix: ids ? `指定できるもの: ${ids}` : "# とそれ以降を外してください。",
  }),
  blockers: "ブロッカー",
  advice: "助言",
  questions: "質問",
  next: "次の手",
  none: "なし",
  howToAnswer: "--answer ID=番号、または --answer 'ID=自由記述' で回答できます。",
  editAt: (line) => `${line} 行目の修正案（issue は変更していません）:`,
  noSuchQuestion: (id) => `ID が「${id}」の質問はないため、その回答は使われませんでした。`,
  whichIssue: "どの issue ですか？（ファイル、番号、URL）",
  noIssue: (command) => ({
    message: "issue が指定されていません。",
    fix: `ファイル、番号、URL のいずれかを指定してください: donewhen ${command} issue.md`,
  }),
  badFormat: (value) => ({
    message: `--format の値が「${value}」です。`,
    fix: "text、json、sarif、github のいずれかを指定してください。",
  }),
  judgeUnreadable: (detail) => ({
    message: `審査役から読み取れる回答がなかったため${detail ? `（${detail}）` : ""}、判定はルールだけによるものです。`,
  }),
  typeCriteria: "受け入れ条件を 1 行に 1 つ入力し、Ctrl-D で終えてください。",
  verifiable: "判定できないほどあいまいな表現はありません。",
  decidedBy: (who) => `人が判定します: ${who}`,
  tally: (failed, total) => `受け入れ条件 ${total} 件のうち、${failed} 件が検証できません。`,
  noGithubRemote: (number) => ({
    message: `「${number}」というファイルはなく、issue ${number} を探す GitHub のリモートもありません。`,
    fix: "issue ファイルのパスを指定するか、リモートを追加してください。",
  }),
  otherRepository: (name) => ({
    message: `この issue は ${name} のもので、このリポジトリのリモートではありません。`,
    fix: "そのリポジトリのクローンで実行してください。",
  }),
  needsSplit: (files, features) => ({
    message: `Plan が 1 回の実行には大きすぎます（ファイル ${files}、機能 ${features}）: needs-split`,
    fix: "donewhen plan で分割案を確認できます。",
  }),
  noPlan: {
    message: "issue に ## Plan がないため、作業の確かめ方が分かりません。",
    fix: '--plan を付けてエージェントに下書きさせるか、--gate "npm test" のように確かめるコマンドを指定してください。',
  },
  planUnused: {
    message: "Plan にブロッカーがあるため、そのファイルとテストは強制されません。",
    fix: "--gate なしで実行すると一覧を確認できます。",
  },
};

export const qualifyMessages: Messages<typeof en> = { en, ja };

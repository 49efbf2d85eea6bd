import { commandLineOnly, file, list, notForModels, text, toggle, type ValuesOf } from "../../commands/option.ts";
import {
  agentOptions,
  consent,
  gate,
  limitOptions,
  metric,
  runName,
  sandboxOptions,
  trustDigest,
  verbose,
  yes,
} from "../../commands/options.ts";

export const contractOptions = {
  gate,
  metric,
  hiddenGate: list(
    "--hidden-gate <cmd>",
    "a gate that the agent never sees (repeatable)",
    "エージェントに見せないゲート（複数可）",
  ),
  newTests: toggle(
    "--new-tests",
    "done needs a test that fails on the old code",
    "旧コードで失敗するテストを完了条件にする",
  ),
  refactor: toggle("--refactor", "stay green; ends needs-review", "通ったままを保つ。結果は needs-review になる"),
  scope: list("--scope <glob>", "the paths that may change (repeatable)", "変更してよいパス（複数可）"),
  setup: list(
    "--setup <cmd>",
    "installs dependencies (default: from the lockfile), or none",
    "依存関係をインストールするコマンド（既定: ロックファイルから判断）、または none",
  ),
  knownFailure: list(
    "--known-failure <test>",
    "a test that may go on failing (repeatable)",
    "失敗したままでよいテスト（複数可）",
  ),
  carry: list(
    "--carry <path>",
    "an ignored file to copy into our checkouts (repeatable)",
    "チェックアウトに持ち込む、git が無視するファイル（複数可）",
  ),
};
export type ContractOptions = ValuesOf<typeof contractOptions>;

const notify = commandLineOnly(
  text(
    "--notify <cmd>",
    "gets the result on standard input when the run ends or starts to wait",
    "終了時と待機開始時に、結果を標準入力で受け取るコマンド",
  ),
);
export const pr = commandLineOnly(
  toggle(
    "--pr",
    "push a proven branch with its proof, and open a draft pull request",
    "証明済みのブランチを証明とともに push し、ドラフトのプルリクエストを作る",
  ),
);
const goal = text("--goal <text>", "what to do, in place of an issue", "issue の代わりに、やることを指定する");
const input = file(
  "[issue]",
  "an issue, a loop spec or a plan, as a file or a spec's folder, or a GitHub issue's number or URL",
);
const examinerOptions = {
  examiner: text(
    "--examiner <name>",
    "a read-only agent that writes tests from the issue, without seeing the work, or none",
    "作業を見ずに issue からテストを書く読み取り専用の試験官、または none",
  ),
  examinerCmd: text("--examiner-cmd <cmd>", "any shell command as the examiner", "任意のシェルコマンドを試験官にする"),
  examinerAcp: text(
    "--examiner-acp <cmd>",
    "an Agent Client Protocol command as the examiner",
    "Agent Client Protocol に対応したコマンドを試験官にする",
  ),
};
export type ExaminerOptions = ValuesOf<typeof examinerOptions>;
/** What shapes a run, however it is started. */
export const runOptions = {
  plan: notForModels(
    toggle(
      "--plan",
      "draft the missing Plan first, and show it at the yes",
      "足りない Plan を先に下書きし、承認のときに表示する",
    ),
  ),
  ...contractOptions,
  ...agentOptions,
  verifier: text(
    "--verifier <name>",
    "a read-only judge that can veto a green commit, or none",
    "通ったコミットを拒否できる読み取り専用の審査役、または none",
  ),
  verifierCmd: text("--verifier-cmd <cmd>", "any shell command as the judge", "任意のシェルコマンドを審査役にする"),
  verifierAcp: text(
    "--verifier-acp <cmd>",
    "an Agent Client Protocol command as the judge",
    "Agent Client Protocol に対応したコマンドを審査役にする",
  ),
  ...examinerOptions,
  ...limitOptions,
  ...sandboxOptions,
  notify,
  trustDigest,
  ...consent,
};

export const runOperands = { issue: input };
export const armOptions = { goal, ...runOptions };
export const startOptions = { ...armOptions, verbose, pr };
export type RunOptions = ValuesOf<typeof runOperands & typeof startOptions>;
export type CrewOptions = Pick<RunOptions, `${"agent" | "verifier"}${"" | "Cmd" | "Acp"}`>;
export const runNameOperands = { run: runName };
export const resumeOptions = {
  hint: text("--hint <text>", "advice for the agent's next turn", "次のターンでエージェントに渡す助言"),
  rebase: toggle(
    "--rebase",
    "move the run to today's HEAD first, with its work so far",
    "これまでの作業ごと、実行を現在の HEAD に移してから再開する",
  ),
  addExam: toggle(
    "--add-exam",
    "add the exam's passing files to the run's branch, and prove it again",
    "試験のうち通ったファイルを実行のブランチに加え、証明し直す",
  ),
  // A model must not raise a limit that had the user's yes.
  maxTurns: notForModels(limitOptions.maxTurns),
  maxBudget: notForModels(limitOptions.maxBudget),
  turnTimeout: notForModels(limitOptions.turnTimeout),
  gateTimeout: notForModels(limitOptions.gateTimeout),
  ...sandboxOptions,
  verbose,
  notify,
  pr,
  yes: commandLineOnly(yes),
};
export type ResumeOptions = ValuesOf<typeof runNameOperands & typeof resumeOptions>;

export const checkOperands = { issue: file("[issue]", "an issue in a file, or a GitHub issue's number or URL") };
export const checkOptions = {
  base: text(
    "--base <ref>",
    "judge the commits since this branch or commit (default: the checkout, against the default branch)",
    "このブランチまたはコミット以降のコミットを判定する（既定: チェックアウトを既定のブランチと比べる）",
  ),
  uncommitted: toggle(
    "--uncommitted",
    "with --base, judge edits and untracked files too",
    "--base を指定したときも、編集と未追跡のファイルを含めて判定する",
  ),
  evidence: file(
    "--evidence <file>",
    'the tests that show each criterion, as JSON: {"AC-1": {"tests": ["name"]}}',
    '各受け入れ条件を示すテストを書いた JSON: {"AC-1": {"tests": ["name"]}}',
  ),
  ...contractOptions,
  ...examinerOptions,
  maxBudget: limitOptions.maxBudget,
  gateTimeout: limitOptions.gateTimeout,
  ...sandboxOptions,
  trustDigest,
  ...consent,
};
export type CheckOptions = ValuesOf<typeof checkOperands & typeof checkOptions>;

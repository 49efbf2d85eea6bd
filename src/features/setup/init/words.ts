import type { Messages } from "../../../core/locale.ts";

const en = {
  template: `---
name: Work to build
about: An issue that donewhen can check and build
title: "[Feature] "
labels: ["priority:medium"]
---

<!-- Replace everything in angle brackets. The title starts with [Feature], [Bug], [Docs] or [Chore].
     "donewhen qualify" checks the result. Delete the Plan to have "donewhen plan" draft it. -->

## What & Why

<who has what problem, and the evidence>

## Acceptance Criteria

<!-- One result each, which someone else can observe. If only a person can decide, end it with (manual: who). -->

- [ ] <input or action, and its result>

## Plan

<!-- Only a bug needs root_cause. To follow existing code, write
     reference_module: {kind: module, path: src/orders/, reason: exports the same way} -->

Outcome: <what is true once this is done>
root_cause: <what in the code produces the fault>
test_command: <the command that runs the tests>
reference_module: {kind: no-module, reason: <why no existing module is followed>}

### U-001 <name of the step>

<one sentence on what this step achieves>

- files: \`<path>\`, \`<path of its test>\`
- contract: <what to create or change>

Acceptance tests.

- T-001 <what a test shows>

<!-- A unit has at most 3 files and 4 tests; go on with U-002. Once two units have tests,
     the one that tests them together gets "- seam: true". -->
`,
  settingsHeader: "# The settings of donewhen. Each is optional, and a flag wins over it.",
  whichAgent: "Which coding agent do you work with here?",
  installed: "installed",
  noAgent: "none: set up no agent",
  unknownAgent: (name: string, known: string) => ({
    message: `"${name}" is not an agent that can be set up.`,
    fix: `Choose one of: ${known}`,
  }),
  willWrite: (path: string) => `${path} is to hold:`,
  willAdd: (path: string) => `${path} keeps all that it has, and gains:`,
  gateFrom: (source: string) => `The gates were found in ${source}.`,
  willTry: "After a yes, the set-up and every gate but the tests run once on HEAD, and those that fail are left out.",
  confirm: "Write this?",
  declined: { message: "Nothing was written." },
  status: {
    written: "written",
    planned: "would be written",
    unchanged: "already there",
    kept: "kept: it exists, with other content",
    manual: "left alone",
  },
  causes: {
    invalid: "It is not valid UTF-8 settings for this agent. Mend its syntax or encoding, then add this:",
    layout: "An empty key, or the way in which it is written, leaves no safe place for more. Add this yourself:",
    "read-only": "It is read-only. Add this yourself:",
  },
  outside: { message: "A link leads this path out of the repository.", fix: "Replace the link with a folder." },
  editedMeanwhile: { message: "It has just been edited, so nothing was written.", fix: "Run donewhen init again." },
  next: {
    noGate: (path: string) =>
      `No test command was found at the repository's root. Add yours to ${path}: gate: <command>`,
    notTried: (path: string) =>
      `The gates in ${path} were not tried. Run each once, and delete any that fails already.`,
    chooseAgent:
      "To set up an agent too: donewhen init --agent claude (or codex, gemini, copilot, opencode, qwen, cursor)",
    examiner: (agent: string) =>
      `To have a second model test each result against its issue, for the price of one call: donewhen init --examiner ${agent}`,
    otherExaminer: (path: string) => `${path} already names another examiner, which stays. Edit it to change that.`,
    otherAgent: (path: string, agent: string) =>
      `${path} already names another agent, which stays. To run with this one, edit it or pass --agent ${agent}`,
    notOnPath: "The agent starts `donewhen` by its name, so install it where PATH finds it.",
    claude: (marketplace: string) =>
      `Claude Code asks once whether to use this project's MCP server. For the skills and the Stop hook, install the plugin:\n  claude plugin marketplace add ${marketplace}\n  claude plugin install donewhen@donewhen`,
    aClone: "<a clone of donewhen>",
    trust: (agent: string) =>
      `${agent} may ask whether you trust this folder. Say yes, or it leaves the project's settings unread.`,
    trustHooks:
      "Codex skips a hook, with no word of it, until you have trusted it. Type /hooks in Codex, and trust donewhen's.",
    arm: (agent: string, mostBlocks: number | undefined) =>
      `To hold a conversation in ${agent} until its work is proven: donewhen arm <issue>${mostBlocks ? `\nIt ends a turn by itself after ${mostBlocks} blocks in a row, so ask donewhen status what was proven.` : ""}`,
    commit:
      "Commit these files. Fill in a copy of the template, or a new issue on GitHub, then check that with: donewhen qualify <file or number>",
  },
};

const ja: typeof en = {
  template: `---
name: 実装する作業
about: donewhen で検分し、実装できる issue
title: "[Feature] "
labels: ["priority:medium"]
---

<!-- 山かっこの部分をすべて書き換えてください。タイトルは [Feature]、[Bug]、[Docs]、[Chore] のいずれかで始めます。
     書いたら「donewhen qualify」で検分できます。Plan を消すと「donewhen plan」が下書きします。 -->

## What & Why

<誰が何に困っているかと、その根拠>

## 受け入れ条件

<!-- 第三者が確認できる結果を 1 つずつ書きます。人にしか判定できないものは、末尾に (手動: 判定する人) を付けます。 -->

- [ ] <入力や操作と、その結果>

## Plan

<!-- root_cause はバグの場合だけ必要です。既存のコードに倣う場合は次のように書きます。
     reference_module: {kind: module, path: src/orders/, reason: 出力の方法が同じ} -->

Outcome: <完了すると成り立つこと>
root_cause: <不具合を起こしているコード上の原因>
test_command: <テストを実行するコマンド>
reference_module: {kind: no-module, reason: <既存のモジュールに倣わない理由>}

### U-001 <ユニットの名前>

<このユニットで実現することを 1 文で>

- files: \`<パス>\`, \`<テストのパス>\`
- contract: <何を作成・変更するか>

受け入れテスト。

- T-001 <テストで確かめること>

<!-- 1 ユニットはファイル 3 個、テスト 4 個までです。続きは U-002 に書きます。テストを持つユニットが 2 つ以上あるときは、
     それらをつないで確かめるユニットに「- seam: true」を付けます。 -->
`,
  settingsHeader: "# donewhen の設定です。どの項目も省略でき、フラグのほうが優先されます。",
  whichAgent: "このリポジトリで使うコーディングエージェントはどれですか？",
  installed: "インストール済み",
  noAgent: "none: エージェントは設定しない",
  unknownAgent: (name, known) => ({
    message: `「${name}」は設定できるエージェントではありません。`,
    fix: `次から選んでください: ${known}`,
  }),
  willWrite: (path) => `${path} に書き込む内容:`,
  willAdd: (path) => `${path} に追加する内容（今ある内容は変えません）:`,
  gateFrom: (source) => `ゲートは ${source} から見つけました。`,
  willTry: "承認すると、セットアップと、テスト以外のゲートを HEAD で 1 回実行し、失敗したものは書き込みません。",
  confirm: "書き込みますか？",
  declined: { message: "何も書き込んでいません。" },
  status: {
    written: "書き込みました",
    planned: "書き込む予定です",
    unchanged: "すでにあります",
    kept: "内容の異なるファイルがあるため、そのままにしました",
    manual: "変更していません",
  },
  causes: {
    invalid:
      "このエージェントの設定（UTF-8）として正しくありません。構文か文字コードを直してから、次の内容を追加してください:",
    layout: "値のないキーや書き方の都合で、安全に追記できません。次の内容を手で追加してください:",
    "read-only": "読み取り専用です。次の内容を手で追加してください:",
  },
  outside: {
    message: "このパスはリンクをたどるとリポジトリの外に出ます。",
    fix: "リンクをフォルダーに置き換えてください。",
  },
  editedMeanwhile: {
    message: "確認中にこのファイルが編集されたため、何も書き込んでいません。",
    fix: "donewhen init をもう一度実行してください。",
  },
  next: {
    noGate: (path) =>
      `リポジトリのルートにテストのコマンドが見つかりませんでした。${path} に書き足してください: gate: <コマンド>`,
    notTried: (path) => `${path} のゲートは試していません。それぞれ一度実行し、すでに失敗するものは削除してください。`,
    chooseAgent:
      "エージェントも設定するには: donewhen init --agent claude（または codex、gemini、copilot、opencode、qwen、cursor）",
    examiner: (agent) =>
      `別のモデルが issue からテストを書いて結果を試すようにするには（呼び出し 1 回分の費用がかかります）: donewhen init --examiner ${agent}`,
    otherExaminer: (path) =>
      `${path} には別の試験官が設定されており、そのままにしました。変えるにはファイルを編集してください。`,
    otherAgent: (path, agent) =>
      `${path} には別のエージェントが設定済みのため、そのままにしました。切り替えるには、書き換えるか --agent ${agent} を付けて実行してください。`,
    notOnPath:
      "エージェントは `donewhen` をコマンド名で起動します。PATH の通った場所に donewhen をインストールしてください。",
    claude: (marketplace) =>
      `Claude Code は、このプロジェクトの MCP サーバーを使うかを最初に確認します。スキルと Stop フックを使うには、プラグインをインストールしてください:\n  claude plugin marketplace add ${marketplace}\n  claude plugin install donewhen@donewhen`,
    aClone: "<donewhen のクローン>",
    trust: (agent) =>
      `${agent} にこのフォルダーを信頼するか確認されたら、信頼してください。信頼するまで、プロジェクトの設定は読み込まれません。`,
    trustHooks:
      "Codex は、信頼されていないフックを何も表示せずに無視します。Codex で /hooks と入力し、donewhen のフックを信頼してください。",
    arm: (agent, mostBlocks) =>
      `作業が証明されるまで ${agent} の会話を続けさせるには: donewhen arm <issue>${mostBlocks ? `\n差し戻しが ${mostBlocks} 回続くとエージェントがターンを打ち切るため、証明されたかどうかは donewhen status で確認してください。` : ""}`,
    commit:
      "これらのファイルをコミットしてください。テンプレートのコピーか GitHub の新しい issue に記入したら、次で検分できます: donewhen qualify <ファイルか番号>",
  },
};

export const initMessages: Messages<typeof en> = { en, ja };

import type { Messages } from "./language.ts";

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
  willWrite: (path: string) => `${path} is to hold:`,
  confirm: "Write it?",
  declined: { message: "Nothing was written." },
  status: {
    written: "written",
    planned: "would be written",
    unchanged: "already there",
    kept: "kept: it exists, with other content",
  },
  outside: { message: "A link leads this path out of the repository.", fix: "Replace the link with a folder." },
  next: "Commit it. Fill in a copy, or a new issue on GitHub, then check that with: donewhen qualify <file or number>",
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
  willWrite: (path) => `${path} に書き込む内容:`,
  confirm: "書き込みますか？",
  declined: { message: "何も書き込んでいません。" },
  status: {
    written: "書き込みました",
    planned: "書き込む予定です",
    unchanged: "すでにあります",
    kept: "内容の異なるファイルがあるため、そのままにしました",
  },
  outside: {
    message: "このパスはリンクをたどるとリポジトリの外に出ます。",
    fix: "リンクをフォルダーに置き換えてください。",
  },
  next: "コミットしてください。コピーか GitHub の新しい issue に記入したら、次で検分できます: donewhen qualify <ファイルか番号>",
};

export const initMessages: Messages<typeof en> = { en, ja };

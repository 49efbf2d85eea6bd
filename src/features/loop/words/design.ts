import { type Messages, plural } from "../../../core/locale.ts";

interface Limits {
  sameError: number;
  feedbackLines: number;
  maxBudgetUsd: number;
  maxTurns: number;
}

const en = {
  noGoal: {
    message: "The goal is empty.",
    fix: 'Say it in a line: donewhen loop design "Fix src/ until the tests pass"',
  },
  goalTooLong: (most: number) => ({
    message: `The goal is longer than ${most} characters.`,
    fix: "Say it in a few lines. Longer work belongs in an issue: donewhen run issue.md",
  }),
  secret: {
    message: "The goal, a flag or an answer holds a secret. Nothing was saved.",
    fix: 'Take it out. A gate gets a secret through a line in the spec: "- Env: NAME=op://vault/item/field".',
  },
  notACommand: (text: string) => ({
    message: `"${text}" is not a command.`,
    fix: 'Give one that exits 0 when the work is done, such as "npm test".',
  }),
  notAMetric: (text: string) => ({
    message: `"${text}" is not a metric.`,
    fix: 'Give a command that prints one number, a comparison and a target, on one line: "node bench.js <= base / 2".',
  }),
  historyOutside: { message: "This folder leads out of the repository.", fix: "Remove the link, and run it again." },
  historyBlocked: {
    message: "The spec cannot be saved: a file stands where its folder belongs.",
    fix: "Move the file away, and run it again.",
  },
  questions: {
    firstGoal: "What do you want done?",
    adjust: "Is there anything to adjust?",
    adjustable: {
      ok: "ok: save it as it is",
      goal: "goal: its wording",
      termination: "termination: when to give up",
      gate: "gate: the command, metric or mode",
      cost: "cost: budget and turns",
      other: "other: anything else for the agent",
    },
    goal: (_: Limits) => "The goal, in new words? (Enter keeps it)",
    gate: (now: string) =>
      `Which command exits 0 when it is done? ${now ? `Enter keeps: ${now}` : "None was found here; Enter goes on without one."}\nOr give a metric (CMD <= base / 2), a mode (fix, new-tests, refactor), or "human" if no command can tell.`,
    context: (_: Limits) => "Context: what must the agent keep in mind in every turn? (Enter: nothing more)",
    feedback: ({ feedbackLines }: Limits) =>
      `Feedback: how many lines of a failure go into the next turn? (Enter: ${feedbackLines})`,
    termination: ({ sameError, maxTurns }: Limits) =>
      `Termination: when should it give up? (Enter: ${sameError} same errors, ${maxTurns} turns)`,
    errors: (_: Limits) => "Errors: what should the agent do when a tool fails? (Enter: undo it and try another way)",
    state: (_: Limits) => "State: what should be kept between turns? (Enter: progress and attempts, in .agent/)",
    cost: ({ maxBudgetUsd, maxTurns }: Limits) =>
      `Cost: how much may it spend? (Enter: $${maxBudgetUsd}, ${maxTurns} turns)`,
    other: (_: Limits) => "What else should the agent know?",
  },
  warnings: {
    gateOpen: {
      message: 'No gate was found in this project, so the spec has "- Gate: [?]" and cannot run yet.',
      fix: "Put a command in its place, or design it again with --gate CMD.",
    },
    undecidable: (hasGate: boolean, hasJudge: boolean) => ({
      message: `No command can decide this goal${hasGate ? ": the gate only shows that nothing broke" : ""}. ${hasJudge ? "A judge reads the result, and then a person" : "A person reads the result"}, so the run ends needs-review.`,
    }),
    scriptHides: (file: string, script: string) => ({
      message: `The script in ${file} hides its exit code, so the gate would pass after a failure: ${script}`,
      fix: "Mend the script, or name another command with --gate.",
    }),
    atRoot: (folder: string) => ({
      message: "A spec's commands start at the repository's root, not in this folder.",
      fix: `If yours belongs here, put "cd ${folder} && " before it.`,
    }),
    folderMissing: (folder: string) => ({
      message: `There is no folder ${folder} to count in.`,
      fix: "Correct the Metric lines, or design it again in the project that has it.",
    }),
    noteOnly: {
      message:
        "Your words on when to stop were kept as a note for the agent. Only the numbers on the value lines are enforced.",
    },
  },
  names: {
    goal: "goal",
    type: "type",
    risk: "risk",
    size: "size",
    verifier: "verifier",
    humanGate: "human gate",
    gate: "gate",
    mode: "mode",
    scope: "scope",
    limits: "limits",
  },
  required: (isRequired: boolean): string => (isRequired ? "required" : "no"),
  none: "none",
  reasons: {
    words: (words: string[]) => `from ${words.map((word) => `"${word}"`).join(", ")}`,
    flag: (words: string[]) => `from ${words.join(", ")}`,
    default: (_: string[]) => "the default: no keyword",
    "no-command": (_: string[]) => "no command can decide it",
    answer: (_: string[]) => "from your answer",
  },
  gateGiven: "as given",
  gateNotFound: "none found",
  limits: ({ maxBudgetUsd, maxTurns, sameError }: Limits) =>
    `$${maxBudgetUsd}, ${maxTurns} turns, ${sameError} same errors`,
  saved: (path: string) => `Saved ${path}`,
  next: (command: string) => `Read it, edit what you like, then: ${command}`,
  valid: (command: string | false) => `The spec is valid.${command ? ` Run it with: ${command}` : ""}`,
  invalid: (count: number) => `The spec cannot run: ${plural(count, "fault")} to mend.`,
};

const ja: typeof en = {
  noGoal: { message: "ゴールが空です。", fix: '1 行で書いてください: donewhen loop design "src/ のテストを通す"' },
  goalTooLong: (most) => ({
    message: `ゴールが ${most} 文字を超えています。`,
    fix: "数行にまとめてください。長い依頼は issue にします: donewhen run issue.md",
  }),
  secret: {
    message: "ゴール、フラグ、回答のいずれかにシークレットが含まれています。何も保存していません。",
    fix: "取り除いてください。ゲートに渡すには、spec に「- Env: NAME=op://vault/item/field」と書きます。",
  },
  notACommand: (text) => ({
    message: `「${text}」はコマンドではありません。`,
    fix: "完了時に終了コード 0 を返すコマンドを指定してください。例: npm test",
  }),
  notAMetric: (text) => ({
    message: `「${text}」はメトリクスとして読み取れません。`,
    fix: "数値を 1 つ出力するコマンド、比較記号、目標値を 1 行で指定してください。例: node bench.js <= base / 2",
  }),
  historyOutside: {
    message: "このフォルダーはリポジトリの外を指しています。",
    fix: "リンクを削除して、もう一度実行してください。",
  },
  historyBlocked: {
    message: "保存先のフォルダーと同じ名前のファイルがあるため、spec を保存できません。",
    fix: "そのファイルを移動して、もう一度実行してください。",
  },
  questions: {
    firstGoal: "やりたいことは何ですか？",
    adjust: "調整したいところはありますか？",
    adjustable: {
      ok: "ok: このまま保存する",
      goal: "goal: ゴールの表現",
      termination: "termination: 打ち切る条件",
      gate: "gate: コマンド、メトリクス、モード",
      cost: "cost: 予算とターン数",
      other: "other: その他、エージェントに伝えること",
    },
    goal: () => "新しいゴールを入力してください (Enter でそのまま)",
    gate: (now) =>
      `完了したときに終了コード 0 を返すコマンドは何ですか？ ${now ? `Enter でそのまま: ${now}` : "ここでは見つかりませんでした。Enter で指定せずに進みます。"}\nメトリクス (CMD <= base / 2) やモード (fix、new-tests、refactor) も指定できます。コマンドで判定できなければ human と入力します。`,
    context: () => "コンテキスト: エージェントが毎ターン意識すべきことはありますか？ (Enter: 追加なし)",
    feedback: ({ feedbackLines }) =>
      `フィードバック: 失敗時の出力を何行、次のターンに渡しますか？ (Enter: ${feedbackLines})`,
    termination: ({ sameError, maxTurns }) =>
      `終了条件: どこで打ち切りますか？ (Enter: 同じエラー ${sameError} 回、${maxTurns} ターン)`,
    errors: () => "エラー処理: ツールが失敗したらどうしますか？ (Enter: 元に戻して別の方法を試す)",
    state: () => "状態: ターンをまたいで何を残しますか？ (Enter: 進捗と試行を .agent/ に)",
    cost: ({ maxBudgetUsd, maxTurns }) => `コスト: 上限はいくらですか？ (Enter: $${maxBudgetUsd}、${maxTurns} ターン)`,
    other: () => "ほかにエージェントに伝えることは何ですか？",
  },
  warnings: {
    gateOpen: {
      message: "このプロジェクトにはゲートが見つかりませんでした。spec は「- Gate: [?]」のままで、まだ実行できません。",
      fix: "コマンドに置き換えるか、--gate CMD を付けて作り直してください。",
    },
    undecidable: (hasGate, hasJudge) => ({
      message: `このゴールはコマンドでは判定できません。${hasGate ? "ゲートは何も壊れていないことを示すだけです。" : ""}結果は${hasJudge ? "審査役と人" : "人"}が確認するので、実行は needs-review で終わります。`,
    }),
    scriptHides: (file, script) => ({
      message: `${file} のスクリプトが終了コードを隠すため、失敗してもゲートが通ります: ${script}`,
      fix: "スクリプトを直すか、--gate で別のコマンドを指定してください。",
    }),
    atRoot: (folder) => ({
      message: "spec のコマンドは、このフォルダーではなくリポジトリのルートで実行されます。",
      fix: `ここで実行したい場合は、先頭に「cd ${folder} && 」を付けてください。`,
    }),
    folderMissing: (folder) => ({
      message: `数える対象のフォルダー ${folder} がありません。`,
      fix: "Metric の行を直すか、そのフォルダーがあるプロジェクトで作り直してください。",
    }),
    noteOnly: {
      message: "打ち切りについての回答は、エージェントへの補足として残しました。強制されるのは値の行の数値だけです。",
    },
  },
  names: {
    goal: "ゴール",
    type: "種別",
    risk: "リスク",
    size: "規模",
    verifier: "審査役",
    humanGate: "人の確認",
    gate: "ゲート",
    mode: "モード",
    scope: "スコープ",
    limits: "上限",
  },
  required: (isRequired) => (isRequired ? "必須" : "不要"),
  none: "なし",
  reasons: {
    words: (words) => `${words.map((word) => `「${word}」`).join("")}から`,
    flag: (words) => `${words.join("、")} から`,
    default: () => "既定 (キーワードなし)",
    "no-command": () => "コマンドで判定できないため",
    answer: () => "回答から",
  },
  gateGiven: "指定どおり",
  gateNotFound: "見つかりません",
  limits: ({ maxBudgetUsd, maxTurns, sameError }) => `$${maxBudgetUsd}、${maxTurns} ターン、同じエラー ${sameError} 回`,
  saved: (path) => `${path} に保存しました。`,
  next: (command) => `内容を確認し、必要なら編集してから実行してください: ${command}`,
  valid: (command) => `この spec は有効です。${command ? `実行するには: ${command}` : ""}`,
  invalid: (count) => `この spec は実行できません。要修正 ${count} 件。`,
};

export const loopDesignMessages: Messages<typeof en> = { en, ja };

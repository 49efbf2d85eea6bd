// The prose of a designed spec. No line may start with one of its labels, or it would be read as a value.
import type { Messages } from "../../../core/locale.ts";

const en = {
  note: "Note",
  rubrics: {
    ui: [
      "legibility: text, contrast and hierarchy can be taken in at a glance",
      "accessibility: it can be used with a keyboard and a screen reader",
      "brand fit: colour, type and tone match the rest of the product",
    ],
    docs: ["the change meets the goal", "every statement agrees with the code", "a newcomer can follow it"],
    review: ["the change meets the goal", "each point names its place, and is borne out by the code"],
    conformance: [
      "the change meets the goal",
      "each requirement of the specification is met, and nothing contradicts one",
    ],
    other: ["the change meets the goal"],
  },
  end: {
    lead: "Done when ",
    all: (parts: string[]) => `${parts.join(", and ")}.`,
    anyGate: "each Gate of the spec",
    anyMetric: "each Metric of the spec reaches its target",
    gate: {
      fix: (gate: string) => `${gate} exits 0`,
      "new-tests": (gate: string) => `${gate} exits 0 with a new test that fails before the work`,
      refactor: (gate: string) => `${gate} still exits 0`,
    },
    metric: (command: string, target: string) => `${command} prints a number ${target}`,
    judge: "the verifier refuses 0 points of the rubric",
    person: "a person approves the result",
    proposal: "Proposed target, which only a Metric line enforces: ",
  },
  termination: [
    "Done when every gate passes on one and the same commit.",
    "Stop and report at the limit of same errors, of turns or of cost.",
  ],
  judge:
    "A second model reads the change against the rubric. It can refuse a change, but cannot make a failed gate pass.",
  lastWord: "This stage has the last word. Never weaken a gate or a test to make it pass.",
  base: "`base` is the number that the command prints before any work.",
  onlyGuards:
    "No command can decide this goal. The gate only shows that nothing broke, so a person reviews the result.",
  noCommand: "No command can decide this goal, so there is none here. The rubric and a person decide.",
  feedback: [
    "Run every gate again after each change.",
    "After a failure, start the next turn from the first lines of its output.",
  ],
  state: [
    "Append what was done, and what is left, to `.agent/progress.md`. Never rewrite it.",
    "Record each attempted fix in `.agent/attempts.jsonl`, and do not try the same one twice.",
  ],
  countedState: "The counted files are edited in place, so `git diff` shows the progress. Do not delete or move them.",
  context: ["Let the conversation be compacted. Whatever must outlive that goes in the progress file."],
  errors: [
    "When a tool fails, do not call it again with the same arguments. Note another route in the progress file.",
    "Leave nothing half-changed: undo an attempt that breaks the tree before the next one.",
  ],
  tiers: "Model tiers: Haiku for heartbeats, Opus for the work, and the verifier of Stage 1 for judging.",
  adversary: [
    "The maker is the agent that does the work. The verifier of Stage 1 sees only the result, and looks for reasons to refuse it.",
    "A model favours its own output, so take the verifier from another provider.",
  ],
  noAdversary: ["No verifier is named, so a person applies the rubric."],
  human: "A person must look at the result before it is merged or released. A green run ends `needs-review`.",
  hooks: {
    F1: "After compaction, read CLAUDE.md and this spec again (a SessionStart hook with the matcher `compact` can do it).",
    F2: "Send long output to a file and keep the exit code: `CMD > test.log 2>&1; echo $?`.",
    F3: "Keep tokens where they outlive a restart, and check in each turn that the tools still answer.",
    F4: "Drive the model through its official SDK or CLI, with thin layers on top.",
    F5: "Leave no placeholder: no TODO, empty body or fixed return value in place of the work.",
    F6: "Watch the cost in every turn, and stop at the budget.",
    F7: "When the same error keeps coming back, stop and hand it to a person.",
    F8: "Stay within the scope, and change one file or function at a time.",
    F9: "Prove that it is done with output (the gate's result, `git diff`), never with a claim.",
    F10: "Keep timestamps out of the prompt and the tools in one order, so that the cache holds.",
  },
  howToRun: {
    forPerson: "This section is for the person who starts the loop. An agent that reads it runs none of it.",
    review: "Review this spec before you run it. Do not publish it: it shows your project's paths and plans.",
    edit: "Edit any value above, and End Goal where it repeats one. Commands and paths start at the repository's root. In mode `fix` a gate must be red before the work; for a new feature, use `new-tests`.",
    autonomy: (level: number, risk: string) =>
      `Autonomy: ${level} of 1, for ${risk} risk. The lower it is, the closer you should watch.`,
    donewhen: (command: string) =>
      `Recommended: ${command}. It runs the gates itself, enforces the limits and leaves a proof.`,
    primitive: (name: string, why: string, command: string) =>
      `With Claude Code alone: ${name}, since ${why}: ${command}`,
    targets: {
      workflow: "the Workflow tool",
      loop: "`/loop` in the main conversation",
      "ralph-loop": "the ralph-loop plugin",
      "claude-p": "`claude -p`",
    },
    why: {
      oneShot: "it is a single turn",
      periodic: "the work comes round again",
      many: "there is more than one conversation can hold",
      adversarial: "a separate agent has to check the work",
      rigid: "one fixed prompt repeats until a command passes",
      shared: "each try builds on the context of the last",
    },
    phaseColumns: ["Phase", "Runs in", "Why"],
    places: {
      subagent: ["a subagent", "it stands alone and returns a summary"],
      conversation: ["the main conversation", "it shares context with the other phases"],
      workflow: ["a Workflow", "the script holds the loop and its state"],
      skill: ["a skill with `disable-model-invocation: true`", "it has side effects, so a person starts it"],
    },
  },
};

export type LoopSpecWords = typeof en;

const ja: LoopSpecWords = {
  note: "補足",
  rubrics: {
    ui: [
      "視認性: 文字、コントラスト、情報の階層がひと目で分かる",
      "アクセシビリティ: キーボードとスクリーンリーダーで操作できる",
      "ブランド整合: 色、書体、トーンが製品の他の部分と揃っている",
    ],
    docs: ["変更がゴールを満たしている", "記述がすべてコードと一致している", "初めて読む人が手順を追える"],
    review: ["変更がゴールを満たしている", "指摘ごとに場所が示され、コードで裏付けられている"],
    conformance: ["変更がゴールを満たしている", "仕様の要求をすべて満たし、仕様に反する箇所がない"],
    other: ["変更がゴールを満たしている"],
  },
  end: {
    lead: "完了の判定: ",
    all: (parts) => `${parts.join("。かつ、")}。`,
    anyGate: "spec のすべての Gate",
    anyMetric: "spec のすべての Metric が目標値に達する",
    gate: {
      fix: (gate) => `${gate} が終了コード 0 で終わる`,
      "new-tests": (gate) => `作業前には落ちる新しいテストを含めて、${gate} が終了コード 0 で終わる`,
      refactor: (gate) => `変更後も ${gate} が終了コード 0 で終わる`,
    },
    metric: (command, target) => `${command} の出力が ${target} になる`,
    judge: "審査役が却下する観点が 0 件である",
    person: "人が結果を承認する",
    proposal: "目標値の案 (Metric の行を足すまでは判定されない): ",
  },
  termination: [
    "同じコミットですべてのゲートが通れば完了。",
    "同じエラーの回数、ターン数、費用のどれかが上限に達したら、止めて報告する。",
  ],
  judge: "別のモデルが変更を観点に照らして審査する。却下はできるが、落ちたゲートを合格にはできない。",
  lastWord: "最終的な判定はこの段階が行う。通すためにゲートやテストを弱めてはならない。",
  base: "`base` は、作業前にそのコマンドが出力する数値。",
  onlyGuards:
    "このゴールはコマンドでは判定できない。ゲートは何も壊れていないことを示すだけなので、結果は人が確認する。",
  noCommand: "このゴールはコマンドでは判定できないため、コマンドは置かない。審査の観点と人が判定する。",
  feedback: ["変更のたびに、すべてのゲートを実行し直す。", "失敗したら、出力の先頭部分を次のターンの出発点にする。"],
  state: [
    "済んだことと残りの作業を `.agent/progress.md` に追記する。書き換えはしない。",
    "試した修正は `.agent/attempts.jsonl` に記録し、同じ修正を繰り返さない。",
  ],
  countedState: "数える対象のファイルはその場で編集するので、進み具合は `git diff` で分かる。削除や移動はしない。",
  context: ["会話の圧縮は自動に任せる。圧縮後も必要なことは進捗ファイルに書く。"],
  errors: [
    "ツールが失敗したら、同じ引数では呼び直さない。別の方法を進捗ファイルに書く。",
    "中途半端な状態を残さない。作業ツリーを壊した試みは、次に進む前に元に戻す。",
  ],
  tiers: "モデルの使い分け: 死活確認は Haiku、作業は Opus、審査は Stage 1 の審査役。",
  adversary: [
    "作るのは作業するエージェント。Stage 1 の審査役は結果だけを見て、却下する理由を探す。",
    "モデルは自分の出力に甘いので、審査役は別のプロバイダーから選ぶ。",
  ],
  noAdversary: ["審査役を指定していないので、観点に沿った確認は人が行う。"],
  human: "マージやリリースの前に、必ず人が結果を確認する。ゲートが通っても実行は `needs-review` で終わる。",
  hooks: {
    F1: "圧縮のあとは CLAUDE.md とこの spec を読み直す (matcher が `compact` の SessionStart フックで自動化できる)。",
    F2: "長い出力はファイルに書き、終了コードは残す: `CMD > test.log 2>&1; echo $?`",
    F3: "トークンは再起動しても残る場所に保存し、ツールが応答することを毎ターン確かめる。",
    F4: "モデルは公式の SDK か CLI から使い、その上に重ねる層は薄くする。",
    F5: "仮実装を残さない。`TODO`、空の本体、固定の戻り値で済ませない。",
    F6: "毎ターン費用を確認し、予算に達したら止める。",
    F7: "同じエラーが繰り返されるときは、止めて人に引き継ぐ。",
    F8: "範囲の外は変更しない。一度に変えるのは 1 ファイルか 1 関数まで。",
    F9: "完了は言葉ではなく出力 (ゲートの結果、`git diff`) で示す。",
    F10: "キャッシュが効くよう、プロンプトに時刻を入れず、ツールの順序も変えない。",
  },
  howToRun: {
    forPerson: "この節はループを始める人向けです。エージェントはここにあるコマンドを実行しないでください。",
    review: "実行する前に、この spec に目を通してください。パスや作業内容が分かるので、公開はしないでください。",
    edit: "上の値は自由に編集できます。End Goal に同じ値があれば合わせて直してください。コマンドとパスの起点はリポジトリのルートです。`fix` モードでは作業前にゲートが落ちている必要があります。新機能なら `new-tests` にします。",
    autonomy: (level, risk) => `自律度: ${level} (最大 1、リスク ${risk})。低いほど、こまめに様子を見てください。`,
    donewhen: (command) => `推奨: ${command}。ゲートを自ら実行し、上限を守らせ、証明を残します。`,
    primitive: (name, why, command) => `Claude Code だけで動かすなら ${name} (${why}ため): ${command}`,
    targets: {
      workflow: "Workflow ツール",
      loop: "`/loop` をメインの会話で",
      "ralph-loop": "ralph-loop プラグイン",
      "claude-p": "`claude -p`",
    },
    why: {
      oneShot: "1 ターンで終わる",
      periodic: "定期的に繰り返す",
      many: "1 つの会話には収まらない量の",
      adversarial: "別のエージェントによる確認が必要な",
      rigid: "コマンドが通るまで同じ指示を繰り返す",
      shared: "前の試行の文脈を引き継ぐ",
    },
    phaseColumns: ["フェーズ", "実行する場所", "理由"],
    places: {
      subagent: ["サブエージェント", "単独で完結し、要約を返す"],
      conversation: ["メインの会話", "前後のフェーズと文脈を共有する"],
      workflow: ["Workflow", "ループと状態をスクリプトが持つ"],
      skill: ["`disable-model-invocation: true` の skill", "副作用があるので人が起動する"],
    },
  },
};

export const loopSpecMessages: Messages<LoopSpecWords> = { en, ja };

import type { Messages } from "../../../core/locale.ts";

const en = {
  noTarget: (known: string, given: string | undefined) => ({
    message: given ? `"${given}" is not something that a spec can be exported to.` : "--to is missing.",
    fix: `Give --to one of: ${known}`,
  }),
  invalid: (faults: string, command: string) => ({
    message: `Only a valid spec is exported, and this one is not:\n${faults}`,
    fix: `See how to mend it: ${command}`,
  }),
  notUtf8: {
    message: "Claude Code reads this file itself, and reads only UTF-8.",
    fix: "Save it as UTF-8, and export it again.",
  },
  unsafePath: (target: string) => ({
    message: `The path holds shell or control characters, which cannot be passed to ${target} safely.`,
    fix: "Rename the file with letters, digits, dots and dashes, and export it again.",
  }),
  notProven: {
    message: "There a model reports whether the gates passed, so nothing is proven.",
    fix: "For a proof, use donewhen run, or judge the result afterwards with donewhen check.",
  },
  notEnforced: (labels: string[]) => `It cannot enforce: ${labels.join(", ")}.`,
  targets: {
    workflow: {
      use: (name: string) => `Save it as .claude/workflows/${name}.js, and ask Claude Code to run that workflow.`,
      caveat:
        "A workflow's budget counts tokens, not dollars. Its judge is another Claude agent, whichever verifier the spec names.",
    },
    loop: {
      use: (_: string) => "Paste it into Claude Code, started at the repository's root.",
      caveat: "With no interval the loop paces itself, and the model decides when it is over.",
    },
    "ralph-loop": {
      use: (_: string) => "Paste it into Claude Code with the ralph-loop plugin, started at the repository's root.",
      caveat: "The loop ends when the model writes <promise>GATES PASS</promise>, true or not.",
    },
    "claude-p": {
      use: (_: string) => "Run it in a POSIX shell at the repository's root. It edits your checkout.",
      caveat: "Its turns are single model requests, far shorter than donewhen's, so --max-turns may need to be higher.",
    },
  },
};

const ja: typeof en = {
  noTarget: (known, given) => ({
    message: given ? `「${given}」には書き出せません。` : "--to が指定されていません。",
    fix: `--to に次のいずれかを指定してください: ${known}`,
  }),
  invalid: (faults, command) => ({
    message: `この spec には問題があるため、書き出せません:\n${faults}`,
    fix: `直し方は次のコマンドで確認できます: ${command}`,
  }),
  notUtf8: {
    message: "このファイルは Claude Code が直接読みますが、読めるのは UTF-8 だけです。",
    fix: "UTF-8 で保存し直してから書き出してください。",
  },
  unsafePath: (target) => ({
    message: `パスにシェルの特殊文字か制御文字があり、${target} に安全に渡せません。`,
    fix: "ファイル名を文字、数字、ピリオド、ハイフンだけにしてから書き出してください。",
  }),
  notProven: {
    message: "書き出し先ではゲートの合否をモデルが報告するため、何も証明されません。",
    fix: "証明が必要なら donewhen run を使うか、あとで donewhen check で結果を判定してください。",
  },
  notEnforced: (labels) => `次の項目は強制できません: ${labels.join("、")}`,
  targets: {
    workflow: {
      use: (name) =>
        `.claude/workflows/${name}.js として保存し、Claude Code にそのワークフローの実行を頼んでください。`,
      caveat:
        "ワークフローの budget はドルではなくトークン数です。審査役は spec の指定にかかわらず、別の Claude エージェントになります。",
    },
    loop: {
      use: () => "リポジトリのルートで起動した Claude Code に貼り付けてください。",
      caveat: "間隔を指定していないので、繰り返すペースも終わる時点もモデルが決めます。",
    },
    "ralph-loop": {
      use: () => "ralph-loop プラグインを入れた Claude Code をリポジトリのルートで起動し、貼り付けてください。",
      caveat: "モデルが <promise>GATES PASS</promise> と書けば、事実かどうかにかかわらずループは終わります。",
    },
    "claude-p": {
      use: () => "リポジトリのルートで POSIX シェルから実行してください。手元の作業ツリーを直接編集します。",
      caveat:
        "ここでの 1 ターンはモデルへのリクエスト 1 回で、donewhen のターンよりずっと短いため、--max-turns を増やす必要があるかもしれません。",
    },
  },
};

export const loopExportMessages: Messages<typeof en> = { en, ja };

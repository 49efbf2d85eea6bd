import { codeSpan, shellWord } from "../../core/findings/text.ts";
import type { Messages } from "../../core/locale.ts";

const en = {
  prose: (gate: string) => ({
    message: `The gate ${codeSpan(gate)} is a sentence, not a command.`,
    fix: 'Give a command that exits 0 when the work is done, such as --gate "npm test".',
  }),
  cannotRun: (gate: string) => ({
    message: `The gate ${codeSpan(gate)} cannot run on a clean checkout of the base.`,
    fix: 'Check the command, commit the files that it needs, or install what it lacks with --setup "…".',
  }),
  dependencyMissing: (name: string, manifest: string, install: string) => ({
    message: `${manifest} declares ${codeSpan(name)}, which is not installed.`,
    fix: `Install it, or let each clean checkout do so: --setup ${shellWord(install)}`,
  }),
  programMissing: (gate: string, program: string) => ({
    message: `The gate ${codeSpan(gate)} needs the program ${codeSpan(program)}, and cannot find it.`,
    fix: 'Install it, or install it in each clean checkout with --setup "…".',
  }),
  noTestRan: (gate: string) => ({
    message: `The gate ${codeSpan(gate)} ought to be green on the base, but fails there before any test runs.`,
    fix: 'Make it pass in a fresh clone, with --setup "…" or --carry if need be. If this failure is the work, run it as a fix: with no --new-tests, --refactor or planned tests.',
  }),
  strayImports: (gate: string, files: string) => ({
    message: `The gate ${codeSpan(gate)} imported ${files} from your checkout, and not from the commit that it is to judge.`,
    fix: "Call interpreters and their tools by name, and take the full path of your checkout out of the gate and the code.",
  }),
  entersUserCheckout: (gate: string) => ({
    message: `The gate ${codeSpan(gate)} goes into your checkout, so it would not judge the commit.`,
    fix: "Give cd a relative path. Gates start in the same folder of a clean checkout as you are in now.",
  }),
  metricCrashed: (command: string, program: string) => ({
    message: `In the metric ${codeSpan(command)}, ${codeSpan(program)} crashed, so its number means nothing.`,
    fix: "Make the command run to its end on a clean checkout.",
  }),
  hiddenBroken: (number: number) => ({
    message: `Hidden gate ${number} cannot run on a clean checkout of the base.`,
    fix: "Try it by hand in a fresh clone. A script outside the repository needs its full path.",
  }),
  setupFailed: (command: string) => ({
    message: `The set-up ${codeSpan(command)} failed on a clean checkout of the base.`,
    fix: 'Commit an up-to-date lockfile, or name another command with --setup "…" (--setup none runs nothing).',
  }),
  noNumber: (command: string) => ({
    message: `The metric ${codeSpan(command)} did not print one number.`,
    fix: "Make it print the number and nothing else, for example by ending it with | wc -l.",
  }),
  targetBelowZero: (metric: string, value: number) => ({
    message: `The metric ${codeSpan(metric)} is ${value} on the base, so its target is below 0.`,
    fix: "Choose a target that can be reached.",
  }),
  submoduleMissing: (path: string) => ({
    message: `The submodule ${path} cannot be filled: its commit is neither here nor at its remote.`,
    fix: "Run: git submodule update --init --recursive",
  }),
  vacuous: {
    message: "The gate is green before any work, so passing it would prove nothing.",
    fix: "Add --new-tests (done needs a test that fails on the old code), or --refactor (stay green; a person reviews it).",
  },
  noSuchTest: (name: string) => ({
    message: `The known failure "${name}" matches no test on the base.`,
    fix: "Give the test's name, or its id (file > name), as its runner reports it.",
  }),
};

const ja: typeof en = {
  prose: (gate) => ({
    message: `ゲート ${codeSpan(gate)} は文章であり、コマンドではありません。`,
    fix: '完了時に終了コード 0 を返すコマンドを指定してください。例: --gate "npm test"',
  }),
  cannotRun: (gate) => ({
    message: `ゲート ${codeSpan(gate)} は、ベースのクリーンなチェックアウトで実行できません。`,
    fix: 'コマンドを確認し、必要なファイルをコミットするか、足りないものを --setup "…" でインストールしてください。',
  }),
  dependencyMissing: (name, manifest, install) => ({
    message: `${manifest} で宣言されている ${codeSpan(name)} がインストールされていません。`,
    fix: `インストールするか、クリーンなチェックアウトごとにインストールさせてください: --setup ${shellWord(install)}`,
  }),
  programMissing: (gate, program) => ({
    message: `ゲート ${codeSpan(gate)} に必要なプログラム ${codeSpan(program)} が見つかりません。`,
    fix: 'インストールするか、--setup "…" でクリーンなチェックアウトごとにインストールしてください。',
  }),
  noTestRan: (gate) => ({
    message: `ゲート ${codeSpan(gate)} はベースで通るはずですが、テストを 1 件も実行しないうちに失敗します。`,
    fix: '新しいクローンで通るようにしてください（必要なら --setup "…" や --carry を使います）。この失敗を直すこと自体が作業なら、--new-tests、--refactor、計画上のテストを外して実行してください。',
  }),
  strayImports: (gate, files) => ({
    message: `ゲート ${codeSpan(gate)} が ${files} を、判定対象のコミットではなく手元のチェックアウトからインポートしました。`,
    fix: "インタープリターやそのツールは名前だけで呼び出し、ゲートとコードから手元のチェックアウトの絶対パスを取り除いてください。",
  }),
  entersUserCheckout: (gate) => ({
    message: `ゲート ${codeSpan(gate)} は手元のチェックアウトに移動するため、コミットを判定できません。`,
    fix: "cd には相対パスを指定してください。ゲートは、クリーンなチェックアウト内の、現在と同じフォルダーで始まります。",
  }),
  metricCrashed: (command, program) => ({
    message: `メトリクス ${codeSpan(command)} の中で ${codeSpan(program)} が異常終了したため、この数値は使えません。`,
    fix: "クリーンなチェックアウトでコマンドが最後まで動くようにしてください。",
  }),
  hiddenBroken: (number) => ({
    message: `${number} 番目の隠しゲートは、ベースのクリーンなチェックアウトで実行できません。`,
    fix: "新しいクローンで手動で試してください。リポジトリ外のスクリプトは絶対パスで指定します。",
  }),
  setupFailed: (command) => ({
    message: `セットアップ ${codeSpan(command)} が、ベースのクリーンなチェックアウトで失敗しました。`,
    fix: '最新のロックファイルをコミットするか、--setup "…" で別のコマンドを指定してください（--setup none なら何も実行しません）。',
  }),
  noNumber: (command) => ({
    message: `メトリクス ${codeSpan(command)} の出力が数値 1 つではありません。`,
    fix: "末尾に | wc -l を付けるなどして、数値だけを出力させてください。",
  }),
  targetBelowZero: (metric, value) => ({
    message: `メトリクス ${codeSpan(metric)} はベースで ${value} なので、目標が 0 を下回ります。`,
    fix: "到達できる目標にしてください。",
  }),
  submoduleMissing: (path) => ({
    message: `サブモジュール ${path} を展開できません。そのコミットが手元にもリモートにもありません。`,
    fix: "次を実行してください: git submodule update --init --recursive",
  }),
  vacuous: {
    message: "作業前からゲートが通っているため、通っても何の証明にもなりません。",
    fix: "--new-tests（旧コードで失敗するテストを完了条件にする）か、--refactor（通ったままを保ち、人がレビューする）を付けてください。",
  },
  noSuchTest: (name) => ({
    message: `既知の失敗「${name}」に一致するテストがベースにありません。`,
    fix: "テストランナーが報告するとおりのテスト名か id（ファイル > 名前）を指定してください。",
  }),
};

export const baselineMessages: Messages<typeof en> = { en, ja };

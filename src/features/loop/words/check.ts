import type { Messages } from "../../../core/locale.ts";

/** A line that would be read, for each label. */
const EXAMPLES = {
  format: "- Format: 1",
  sameError: "- Same error: 5",
  verifier: "- Verifier: haiku",
  rubric: "- Rubric: …",
  mode: "- Mode: fix",
  gates: "- Gate: `npm test`",
  metrics: "- Metric: `grep -r TODO src | wc -l` <= base - 5",
  scope: "- Scope: `src/**`",
  env: "- Env: NAME=op://vault/item/field",
  feedbackLines: "- Feedback lines: 50",
  maxBudgetUsd: "- Max budget: $5",
  maxTurns: "- Max turns: 30",
  humanGate: "- Human gate: required",
};
type Label = keyof typeof EXAMPLES;

const EXPECTED_EN: Record<Label, string> = {
  format: "a positive whole number",
  sameError: "a positive whole number",
  verifier: "claude, codex, gemini, opencode, copilot, qwen, haiku, NAME:MODEL or none",
  rubric: "something to judge by",
  mode: "fix, new-tests or refactor",
  gates: "one command to run",
  metrics: "a command, a comparison and a target",
  scope: "a list of paths inside the repository",
  env: "a reference to a secret",
  feedbackLines: "a positive whole number",
  maxBudgetUsd: "a positive amount of US dollars",
  maxTurns: "a positive whole number",
  humanGate: '"required" or "none"',
};

const EXPECTED_JA: Record<Label, string> = {
  format: "正の整数",
  sameError: "正の整数",
  verifier: "claude、codex、gemini、opencode、copilot、qwen、haiku、NAME:MODEL、none のいずれか",
  rubric: "判定の観点",
  mode: "fix、new-tests、refactor のいずれか",
  gates: "実行できるコマンド 1 つ",
  metrics: "コマンド、比較記号、目標値の組",
  scope: "リポジトリ内のパス",
  env: "シークレットへの参照",
  feedbackLines: "正の整数",
  maxBudgetUsd: "正の金額 (米ドル)",
  maxTurns: "正の整数",
  humanGate: "required か none",
};

const metric = (does: string, rule: string): string => `- Metric: \`<a command that ${does}>\` ${rule}`;
const metricJa = (what: string, rule: string): string => `- Metric: \`<${what}を出力するコマンド>\` ${rule}`;

const en = {
  sectionMissing: (heading: string) => ({
    message: `The spec has no "${heading}" section.`,
    fix: `Add the heading "## ${heading}".`,
  }),
  goalMissing: { message: "End Goal holds no goal.", fix: "Write what is true when the work is done." },
  gateMissing: {
    message: "Nothing decides when the loop is done: the spec has no Gate, Metric or Human gate.",
    fix: `Add a line such as "${EXAMPLES.gates}". If no command can decide, add "${EXAMPLES.humanGate}".`,
  },
  open: (label: Label, name: string) => ({
    message: `"${name}" is still open: [?].`,
    fix: `Put ${EXPECTED_EN[label]} in its place, as in "${EXAMPLES[label]}".`,
  }),
  badValue: (label: Label, name: string, value: string) => ({
    message: value ? `"${name}" is "${value}", which is not ${EXPECTED_EN[label]}.` : `"${name}" has no value.`,
    fix: `Write it as in "${EXAMPLES[label]}".`,
  }),
  badEnv: {
    message: '"Env" takes only a 1Password reference.',
    fix: `Write it as "${EXAMPLES.env}". A plain variable goes in the gate's command.`,
  },
  tooLong: (name: string, most: number) => ({
    message: `"${name}" is longer than ${most} characters.`,
    fix: "Shorten it. A long command belongs in a script.",
  }),
  tooManyLines: (most: number) => ({
    message: `The spec has more than ${most} lines.`,
    fix: "Move the detail to a file in the repository, and name that file in the spec.",
  }),
  duplicate: (name: string, first: number) => ({
    message: `"${name}" is given again; it is already on line ${first}.`,
    fix: "Keep one of them.",
  }),
  newerFormat: (found: number, known: number) => ({
    message: `The spec has format ${found}, and this donewhen reads format ${known}.`,
    fix: "Update donewhen.",
  }),
  literalSecret: {
    message: "This line holds a secret.",
    fix: `Take it out, and name it as "${EXAMPLES.env}". If the spec was shared, replace the secret.`,
  },
  notALabel: (flag: string) => ({
    message: "A spec has no such label, so this line would not be enforced, and the agent would read it as prose.",
    fix: `Take it out, and give ${flag} to donewhen run.`,
  }),
  openProse: { message: "This is still open: [?].", fix: "Write what is meant in its place, or remove the line." },
  rewording: {
    offer: (goal: string, line: string) =>
      `A measurable rewording: "${goal}"\nThe line that holds the run to it: ${line}`,
    until: (goal: string, target: string) => `${goal}, until ${target}`,
    time: { target: "it takes at most half of today's time", line: metric("prints the milliseconds", "<= base / 2") },
    size: { target: "it takes at least 20% fewer bytes than today", line: metric("prints the bytes", "<= base * 0.8") },
    coverage: { target: "the tests cover at least 80% of the lines", line: metric("prints the percentage", ">= 80") },
    warnings: { target: "the linter reports 0 warnings", line: metric("counts the warnings", "<= 0") },
    audit: { target: "an accessibility audit reports 0 violations", line: metric("counts the violations", "<= 0") },
    test: (goal: string, gate: string | undefined) => ({
      rewording: `${goal}, until a new test that fails today passes${gate ? ` in \`${gate}\`` : ""}`,
      line: "- Mode: new-tests",
    }),
  },
  limitDefault: (label: Label, name: string, value: number) => ({
    message: `There is no "${name}" line, so the default holds (${value}, unless a flag or setting says otherwise). A limit in prose is not enforced.`,
    fix: `Add a line such as "${EXAMPLES[label]}".`,
  }),
};

export type LoopCheckWords = typeof en;

const ja: LoopCheckWords = {
  sectionMissing: (heading) => ({
    message: `spec に「${heading}」セクションがありません。`,
    fix: `見出し「## ${heading}」を追加してください。`,
  }),
  goalMissing: {
    message: "End Goal にゴールが書かれていません。",
    fix: "作業が終わったときに成り立つことを書いてください。",
  },
  gateMissing: {
    message: "完了を判定するものがありません。Gate、Metric、Human gate のどれも書かれていません。",
    fix: `「${EXAMPLES.gates}」のような行を追加してください。コマンドで判定できない場合は「${EXAMPLES.humanGate}」を追加します。`,
  },
  open: (label, name) => ({
    message: `「${name}」が未定 ([?]) のままです。`,
    fix: `${EXPECTED_JA[label]}に置き換えてください。例: ${EXAMPLES[label]}`,
  }),
  badValue: (label, name, value) => ({
    message: value ? `「${name}」の値「${value}」を読み取れません。` : `「${name}」に値がありません。`,
    fix: `${EXPECTED_JA[label]}を書いてください。例: ${EXAMPLES[label]}`,
  }),
  badEnv: {
    message: "「Env」に書けるのは 1Password の参照だけです。",
    fix: `「${EXAMPLES.env}」の形で書いてください。通常の変数はゲートのコマンドに書きます。`,
  },
  tooLong: (name, most) => ({
    message: `「${name}」が ${most} 文字を超えています。`,
    fix: "短くしてください。長いコマンドはスクリプトに移します。",
  }),
  tooManyLines: (most) => ({
    message: `spec が ${most} 行を超えています。`,
    fix: "詳細はリポジトリ内の別のファイルに移し、spec にはそのファイル名を書いてください。",
  }),
  duplicate: (name, first) => ({
    message: `「${name}」が重複しています。${first} 行目にもあります。`,
    fix: "どちらか一方だけを残してください。",
  }),
  newerFormat: (found, known) => ({
    message: `この spec の形式は ${found} ですが、この donewhen が読めるのは形式 ${known} です。`,
    fix: "donewhen を更新してください。",
  }),
  literalSecret: {
    message: "この行にシークレットが直接書かれています。",
    fix: `削除して「${EXAMPLES.env}」の形で参照してください。spec を共有済みなら、シークレットを再発行してください。`,
  },
  notALabel: (flag) => ({
    message: "spec にこのラベルはないため、この行は適用されず、文章としてエージェントに渡ってしまいます。",
    fix: `この行を消し、donewhen run に ${flag} を指定してください。`,
  }),
  openProse: { message: "未定 ([?]) のままです。", fix: "内容を書くか、この行を削除してください。" },
  rewording: {
    offer: (goal, line) => `測定できる言い換えの例:「${goal}」\nこれを判定する行: ${line}`,
    until: (goal, target) => `${target}まで、${goal}`,
    time: { target: "所要時間が現在の半分以下になる", line: metricJa("ミリ秒", "<= base / 2") },
    size: { target: "バイト数が現在より 20% 以上減る", line: metricJa("バイト数", "<= base * 0.8") },
    coverage: { target: "行カバレッジが 80% 以上になる", line: metricJa("カバレッジ", ">= 80") },
    warnings: { target: "リンターの警告が 0 件になる", line: metricJa("警告の件数", "<= 0") },
    audit: { target: "アクセシビリティ検査の違反が 0 件になる", line: metricJa("違反の件数", "<= 0") },
    test: (goal, gate) => ({
      rewording: `現状では落ちる新しいテストが${gate ? ` \`${gate}\` で` : ""}通るまで、${goal}`,
      line: "- Mode: new-tests",
    }),
  },
  limitDefault: (label, name, value) => ({
    message: `「${name}」の行がないため、既定値 (フラグや設定がなければ ${value}) が使われます。文章で書いた上限は適用されません。`,
    fix: `「${EXAMPLES[label]}」のような行を追加してください。`,
  }),
};

export const loopCheckMessages: Messages<LoopCheckWords> = { en, ja };

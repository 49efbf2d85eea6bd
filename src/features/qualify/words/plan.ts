import { type Advice, type Messages, plural } from "../../../core/locale.ts";

type Part = "goal" | "files" | "contract";

const EN_PARTS: Record<Part, string> = {
  goal: "<one sentence on what this unit achieves>",
  files: "- files: `<path>`, `<test path>`",
  contract: "- contract: <what to create or change, and what it follows>",
};
const EN_REFERENCES = [
  "reference_module: {kind: module, path: <folder>, reason: <what it has in common>}",
  "reference_module: {kind: no-module, reason: <why none is needed>}",
  "reference_module: {kind: new-shape, reason: <why nothing here is like it>}",
];

const en = {
  acMissing: (): Advice => ({
    message: "The issue has no acceptance criteria.",
    fix: "Add this, outside the Plan:\n## Acceptance Criteria\n- [ ] <a result that someone else can observe>",
  }),
  rootCauseMissing: (): Advice => ({
    message: "This bug states no cause.",
    fix: 'Find the cause, then add under "## Plan":\nroot_cause: <what in the code produces the fault>',
  }),
  rootCauseUncertain: (): Advice => ({
    message: "root_cause is a guess, or says that the cause is unknown.",
    fix: "Confirm the cause, then state it as a fact:\nroot_cause: <what in the code produces the fault>",
  }),
  noUnits: (endLine: number): Advice => ({
    message: `The Plan, which ends at line ${endLine}, has no unit.`,
    fix: `Add one to it:\n### U-001 <title>\n${Object.values(EN_PARTS).join("\n")}\n- T-001 <what a test shows>`,
  }),
  testCommandMissing: (): Advice => ({
    message: "The Plan's test_command is absent or empty.",
    fix: 'Add this on one line under "## Plan", before the first unit:\ntest_command: <the command that runs the tests>',
  }),
  referenceMissing: (): Advice => ({
    message: "The Plan's reference_module is absent or empty.",
    fix: `Add one of these under "## Plan", before the first unit:\n${EN_REFERENCES.join("\n")}`,
  }),
  referenceKind: (): Advice => ({
    message: "reference_module needs a kind: module, no-module or new-shape.",
    fix: `Replace the line with one of these:\n${EN_REFERENCES.join("\n")}`,
  }),
  referenceWithoutPath: (): Advice => ({
    message: "reference_module is of kind module, but names no path.",
    fix: `Replace the line with:\n${EN_REFERENCES[0]}`,
  }),
  referenceWithoutReason: (kind: string): Advice => ({
    message: `reference_module is of kind ${kind}, but gives no reason.`,
    fix: `Replace the line with:\nreference_module: {kind: ${kind}, reason: <why no module is followed>}`,
  }),
  unitIncomplete: (id: string, parts: readonly Part[]): Advice => ({
    message: `${id} has no ${parts.join(" and no ")}.`,
    fix: `Add under its heading:\n${parts.map((part) => EN_PARTS[part]).join("\n")}`,
  }),
  testWithoutStatement: (id: string): Advice => ({
    message: `${id} has no statement.`,
    fix: `Replace the line with:\n- ${id} <what the test shows>`,
  }),
  duplicateId: (id: string, firstLine: number, free: string): Advice => ({
    message: `${id} is already defined at line ${firstLine}.`,
    fix: `Change this one to ${free}.`,
  }),
  malformedUnit: (written: string, id: string): Advice => ({
    message: `"${written}" is not the form of a unit's heading: ###, then U- and three digits.`,
    fix: `Start the line with:\n### ${id}`,
  }),
  malformedTest: (written: string, id: string): Advice => ({
    message: `"${written}" is not the form of a test id: T-, optional capitals, then three digits.`,
    fix: `Start the item with:\n- ${id}`,
  }),
  strayTest: (id: string): Advice => ({
    message: `${id} stands outside any unit.`,
    fix: 'Move the line under the "### U-" heading of the unit that it tests.',
  }),
  seamMissing: (tested: number): Advice => ({
    message: `${tested} units have tests, but none of them is a seam that tests them together.`,
    fix: "Add this to the unit whose tests run through the others:\n- seam: true",
  }),
  unitOversized: (id: string, paths: number, tests: number, mostPaths: number, mostTests: number): Advice => ({
    message: `${id} lists ${plural(paths, "path")} and ${plural(tests, "test")}; a unit may have ${mostPaths} paths and ${mostTests} tests.`,
    fix: "Split it into smaller units. If it only joins other units together, add:\n- seam: true",
  }),
};

const JA_PART_NAMES: Record<Part, string> = { goal: "目的の文", files: "files", contract: "contract" };
const JA_PARTS: Record<Part, string> = {
  goal: "<このユニットで実現することを 1 文で>",
  files: "- files: `<パス>`, `<テストのパス>`",
  contract: "- contract: <何を作成・変更し、何に倣うか>",
};
const JA_REFERENCES = [
  "reference_module: {kind: module, path: <フォルダー>, reason: <共通する点>}",
  "reference_module: {kind: no-module, reason: <参照が不要な理由>}",
  "reference_module: {kind: new-shape, reason: <似た実装がない理由>}",
];

const ja: typeof en = {
  acMissing: () => ({
    message: "受け入れ条件がありません。",
    fix: "Plan の外に次を追加してください:\n## 受け入れ条件\n- [ ] <第三者が確認できる結果>",
  }),
  rootCauseMissing: () => ({
    message: "バグの原因が書かれていません。",
    fix: "原因を特定し、「## Plan」の下に追加してください:\nroot_cause: <不具合を起こしているコード上の原因>",
  }),
  rootCauseUncertain: () => ({
    message: "root_cause が推測か、原因不明のままです。",
    fix: "原因を確かめ、事実として書いてください:\nroot_cause: <不具合を起こしているコード上の原因>",
  }),
  noUnits: (endLine) => ({
    message: `Plan (${endLine} 行目まで) にユニットがありません。`,
    fix: `Plan に追加してください:\n### U-001 <名前>\n${Object.values(JA_PARTS).join("\n")}\n- T-001 <テストで確かめること>`,
  }),
  testCommandMissing: () => ({
    message: "Plan の test_command がないか、空です。",
    fix: "「## Plan」の下、最初のユニットより前に 1 行で追加してください:\ntest_command: <テストを実行するコマンド>",
  }),
  referenceMissing: () => ({
    message: "Plan の reference_module がないか、空です。",
    fix: `「## Plan」の下、最初のユニットより前に次のいずれかを追加してください:\n${JA_REFERENCES.join("\n")}`,
  }),
  referenceKind: () => ({
    message: "reference_module の kind には module、no-module、new-shape のいずれかが必要です。",
    fix: `この行を次のいずれかに置き換えてください:\n${JA_REFERENCES.join("\n")}`,
  }),
  referenceWithoutPath: () => ({
    message: "reference_module の kind が module ですが、path がありません。",
    fix: `この行を次のように書き換えてください:\n${JA_REFERENCES[0]}`,
  }),
  referenceWithoutReason: (kind) => ({
    message: `reference_module の kind が ${kind} ですが、reason がありません。`,
    fix: `この行を次のように書き換えてください:\nreference_module: {kind: ${kind}, reason: <既存のモジュールに倣わない理由>}`,
  }),
  unitIncomplete: (id, parts) => ({
    message: `${id} に次の項目がありません: ${parts.map((part) => JA_PART_NAMES[part]).join("、")}`,
    fix: `見出しの下に追加してください:\n${parts.map((part) => JA_PARTS[part]).join("\n")}`,
  }),
  testWithoutStatement: (id) => ({
    message: `${id} にテストの内容がありません。`,
    fix: `この行を次のように書き換えてください:\n- ${id} <テストで確かめること>`,
  }),
  duplicateId: (id, firstLine, free) => ({
    message: `${id} は ${firstLine} 行目ですでに定義されています。`,
    fix: `こちらを ${free} に変更してください。`,
  }),
  malformedUnit: (written, id) => ({
    message: `「${written}」はユニットの見出しの形式 (### に続けて U- と 3 桁の数字) ではありません。`,
    fix: `行の先頭を次のようにしてください:\n### ${id}`,
  }),
  malformedTest: (written, id) => ({
    message: `「${written}」はテスト ID の形式 (T-、省略可能な英大文字、3 桁の数字) ではありません。`,
    fix: `項目の先頭を次のようにしてください:\n- ${id}`,
  }),
  strayTest: (id) => ({
    message: `${id} がどのユニットにも属していません。`,
    fix: "この行を、テスト対象のユニットの「### U-」見出しの下に移してください。",
  }),
  seamMissing: (tested) => ({
    message: `テストを持つユニットが ${tested} 個ありますが、それらをつないで確かめる seam のユニットがありません。`,
    fix: "他のユニットを通してテストするユニットに追加してください:\n- seam: true",
  }),
  unitOversized: (id, paths, tests, mostPaths, mostTests) => ({
    message: `${id} にはパスが ${paths} 個、テストが ${tests} 個あります。上限はパス ${mostPaths} 個、テスト ${mostTests} 個です。`,
    fix: "小さなユニットに分割してください。他のユニットをつなぐだけのユニットなら、次を追加してください:\n- seam: true",
  }),
};

export const planMessages: Messages<typeof en> = { en, ja };

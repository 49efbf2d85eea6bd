import type { Advice, Messages } from "../../../core/locale.ts";

const KNOWN = "Spec Kit, OpenSpec, Kiro, BMAD, Task Master, ralph, Beads, Backlog.md, superpowers";

const en = {
  unknownData: {
    message: "This is data in a format that donewhen does not read, so it is not run as an issue.",
    fix: `It reads Markdown issues, and the plans of ${KNOWN} and Claude's plan mode.`,
  },
  unknownList: (ids: string): Advice => ({
    message: `This is a list of tasks (${ids}) in a format that donewhen does not read. As one issue, it could be proven with most of them undone.`,
    fix: 'Head each task "## Task 1: title", or add a section "## Acceptance Criteria" that says when all of it is done.',
  }),
  noPlanInFolder: {
    message: "This is a folder, and it holds no plan.",
    fix: "Name a file, or a spec's folder. For a folder of issues, use donewhen backlog.",
  },
  severalPlans: (count: number, names: string): Advice => ({
    message: `This folder holds ${count} plans: ${names}`,
    fix: "Name one of them, or give the folder to donewhen backlog run.",
  }),
  onlyOwnPlans: (format: string): Advice => ({
    message: `This is a plan of ${format}, which has no user gates to specify or run.`,
    fix: "See its tasks with donewhen gate list, and build them with donewhen run.",
  }),
};

const ja: typeof en = {
  unknownData: {
    message: "donewhen が読めない形式のデータなので、issue としては実行しません。",
    fix: `読めるのは Markdown の issue と、${KNOWN.replaceAll(", ", "、")}、Claude のプランモードの計画です。`,
  },
  unknownList: (ids) => ({
    message: `donewhen が読めない形式のタスク一覧（${ids}）です。1 件の issue として扱うと、大半が未完了のまま証明されるおそれがあります。`,
    fix: "各タスクに「## Task 1: 題名」の見出しを付けるか、全体の完了条件を「## 受け入れ条件」の節に書いてください。",
  }),
  noPlanInFolder: {
    message: "これはフォルダーで、計画は入っていません。",
    fix: "ファイルか、仕様のフォルダーを指定してください。issue のフォルダーには donewhen backlog を使います。",
  },
  severalPlans: (count, names) => ({
    message: `このフォルダーには計画が ${count} 件あります: ${names}`,
    fix: "どれか 1 つを指定するか、フォルダーを donewhen backlog run に渡してください。",
  }),
  onlyOwnPlans: (format) => ({
    message: `これは ${format} の計画で、確定や実行の対象になるユーザーゲートがありません。`,
    fix: "タスクは donewhen gate list で確認でき、donewhen run で実装できます。",
  }),
};

export const formatMessages: Messages<typeof en> = { en, ja };

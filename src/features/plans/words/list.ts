import { type Messages, plural } from "../../../core/locale.ts";

const en = {
  heads: ["ID", "STATUS", "GATE", "SUBJECT"],
  gate: "gate",
  unspecified: "gate, needs specifying",
  tally: (tasks: number, gates: number, open: number) =>
    `${plural(tasks, "task")}, ${plural(gates, "user gate")}, ${open} of them open.`,
  known: "the how is known",
  unknown: "the how is not known",
  noOpenGate: "The plan has no open gate.",
};

const ja: typeof en = {
  heads: ["ID", "状態", "ゲート", "題名"],
  gate: "ゲート",
  unspecified: "ゲート（検証方法が未確定）",
  tally: (tasks, gates, open) => `タスク ${tasks} 件、ユーザーゲート ${gates} 件（うち未完了 ${open} 件）。`,
  known: "検証方法は確定しています",
  unknown: "検証方法が決まっていません",
  noOpenGate: "未完了のゲートはありません。",
};

export const gateListMessages: Messages<typeof en> = { en, ja };

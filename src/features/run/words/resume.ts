import type { Advice, Messages } from "../../../core/locale.ts";

const en = {
  baseMoved: (runId: string, base: string): Advice => ({
    message: `HEAD has moved since this run began. It goes on from ${base}, without what you have committed since.`,
    fix: `To move it to HEAD: donewhen resume ${runId} --rebase`,
  }),
  cannotMove: {
    message: "This run's work is in your own checkout, so it has no base of its own to move.",
    fix: "Start it again where you stand, with donewhen check or donewhen arm.",
  },
  isMerged: (runId: string): Advice => ({
    message: `HEAD already has the work of run ${runId}, so there is nothing to move.`,
    fix: "Start a new run for what is left.",
  }),
  buildsOn: (runIds: string): Advice => ({
    message: `This run builds on work that HEAD lacks: ${runIds}.`,
    fix: `Land that first: donewhen land ${runIds}`,
  }),
  hintUnused: {
    "built-on": (runId: string): Advice => ({
      message: "The hint was not used: later tasks are built on the held one, so it cannot be worked on again.",
      fix: `Sign it off with donewhen accept ${runId}, or make what it lacks a new task.`,
    }),
    over: (runId: string): Advice => ({
      message: "The hint was not used: the run needs no further turn.",
      fix: `Start a new run for more work. To steer work that would not land: donewhen resume ${runId} --rebase --hint …`,
    }),
    "no-agent": (): Advice => ({ message: "The hint was not used: no agent works on this." }),
    "no-turn": (): Advice => ({
      message: "The hint has not been used, since the agent took no turn. It is kept for the next one.",
    }),
  },
};

const ja: typeof en = {
  baseMoved: (runId, base) => ({
    message: `この実行の開始後に HEAD が進んでいます。その後のコミットを含まない ${base} のまま再開します。`,
    fix: `HEAD に移すには: donewhen resume ${runId} --rebase`,
  }),
  cannotMove: {
    message: "この実行の作業はあなたのチェックアウトにあるため、移せるベースがありません。",
    fix: "donewhen check か donewhen arm で、今の場所からやり直してください。",
  },
  isMerged: (runId) => ({
    message: `実行 ${runId} の作業はすでに HEAD にあるため、移すものがありません。`,
    fix: "残りの作業は、新しい実行で進めてください。",
  }),
  buildsOn: (runIds) => ({
    message: `この実行は、HEAD にまだない作業を前提にしています: ${runIds}`,
    fix: `先に取り込んでください: donewhen land ${runIds}`,
  }),
  hintUnused: {
    "built-on": (runId) => ({
      message: "ヒントは使われていません。保留中のタスクの上に後続のタスクが積まれているため、やり直せません。",
      fix: `donewhen accept ${runId} で承認するか、足りない部分を新しいタスクにしてください。`,
    }),
    over: (runId) => ({
      message: "ヒントは使われていません。この実行に、これ以上のターンは必要ありません。",
      fix: `追加の作業は新しい実行で進めてください。取り込めなかった作業に助言するには: donewhen resume ${runId} --rebase --hint …`,
    }),
    "no-agent": () => ({ message: "ヒントは使われていません。この実行ではエージェントが動きません。" }),
    "no-turn": () => ({
      message: "エージェントのターンがなかったため、ヒントはまだ使われていません。次のターンで渡します。",
    }),
  },
};

export const resumeMessages: Messages<typeof en> = { en, ja };

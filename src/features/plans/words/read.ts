import type { Messages } from "../../../core/locale.ts";

const en = {
  about: (id: string, message: string) => `Task ${id}: ${message}`,
  notJson: (reason: string) => ({
    message: `The task list is not valid JSON: ${reason}.`,
    fix: "Mend it at that line. Comments and trailing commas are not allowed.",
  }),
  noTaskList: {
    message: 'There is no "tasks" list in it.',
    fix: 'A task list reads: {"tasks": [{"id": 1, "subject": "…", "status": "pending"}]}',
  },
  badEntry: { message: "This task is not a JSON object.", fix: 'Write it as: {"id": 1, "subject": "…"}' },
  badDescription: { message: 'This "description" is not a string.', fix: "Write it as one JSON string." },
  noTasks: {
    message: "This is not a task plan: it has no task heading, and no .tasks.json lies beside it.",
    fix: 'Head each task "## Task 1: title".',
  },
  tooManyTasks: (most: number) => ({ message: `The plan has more than ${most} tasks.`, fix: "Split it." }),
  tooManyParts: (most: number) => ({
    message: `This task has more than ${most} criteria, targets, evidence words, metadata fences or Specification sections.`,
    fix: "Split it.",
  }),
  duplicateId: (id: string, earlier: string) => ({
    message: `The id "${id}" is a duplicate: the task at ${earlier} has it too.`,
    fix: "Give each task an id of its own.",
  }),
  cycle: (ids: string) => ({
    message: `These tasks wait for one another in a cycle: ${ids}.`,
    fix: "Take one of them out of the other's blockedBy.",
  }),
  taskGone: (id: string) => ({
    message: `Task ${id} was changed or removed in the meantime, so nothing was written for it.`,
    fix: "Run the command again.",
  }),
  unknownTask: (id: string, ids: string) => ({
    message: `No task has the id "${id}".`,
    fix: `The ids are: ${ids}. An id need not be the number in a task's title.`,
  }),
  readOnly: {
    message: "This file, or its folder, cannot be written.",
    fix: "Make it writable, and run the command again.",
  },
  wouldOutgrow: {
    message: "The file would become too large to read, so nothing was written.",
    fix: "Split the plan, or keep a long brief in a file.",
  },
  notEncodable: (encoding: string) => ({
    message: `The change cannot be written in this file's encoding, ${encoding}, so nothing was written.`,
    fix: "Save the file as UTF-8, and run the command again.",
  }),

  unknownStatus: (status: string) => ({
    message: `the status "${status}" counts as open.`,
    fix: "Only completed, cancelled and deleted close a task.",
  }),
  unknownPolicy: (policy: string) => ({
    message: `the failure policy "${policy}" is not on the list, and counts as stop-plan.`,
    fix: "The policies are stop-plan, reopen-continue and log-continue.",
  }),
  customScope: (scope: string) => ({
    message: `the scope "${scope}" is not on the list, so it runs once and a person confirms it.`,
    fix: "The scopes that need nobody are once, per-target and one-then-all.",
  }),
  unusedTargets: {
    message: "gateTargets is not used with this scope.",
    fix: "Set gateScope to per-target or one-then-all.",
  },
  unmarkedGate: {
    message: "its subject calls it a gate, but nothing marks it as one.",
    fix: 'Add "userGate": true to its metadata.',
  },
  unknownBlocker: (name: string) => ({
    message: `it is blocked by "${name}", which is no task of this plan, so nothing waits for that.`,
    fix: "blockedBy lists ids.",
  }),
  unlistedSection: (heading: string) => ({
    message: `"${heading}" has no entry in the task list, so it would not be run.`,
    fix: 'Add an entry with that subject to the .tasks.json (with "status": "cancelled" to leave it out), or remove the section.',
  }),
  outsideTasks: (text: string) => ({
    message: `"${text}" reads as a task or a check, but belongs to no task, so it would not be run.`,
    fix: 'Head it "Task N: title", with an entry in the .tasks.json if there is one. If it is only a note, reword it or quote it with ">".',
  }),
  insideTask: (text: string, task: string) => ({
    message: `"${text}" reads as a task or a check of its own, but lies inside "${task}", so it would not be run.`,
    fix: 'Head it "Task N: title", or merge it into the one Verify line, list of criteria and fence of that task.',
  }),
  disagrees: (key: string, here: string, there: string, place: string, id: string) => ({
    message: `The plan disagrees with itself on ${key}: here it is "${here}", and at ${place} it is "${there}".`,
    fix: `Make the two the same, or settle it with: donewhen gate specify PLAN ${id}`,
  }),

  brokenFence: (reason: string) => ({
    message: `The json:metadata fence is not valid JSON: ${reason}.`,
    fix: "Mend it by hand. Until then it is not rewritten, since its other keys would be lost.",
  }),
  required: { message: "The plan leaves the how to you (requiresUserSpecification)." },
  noCriteria: {
    message: "There is no acceptance criterion.",
    fix: "Name what can be seen: an exit code, an HTTP status, a log line, a file.",
  },
  vagueCriterion: (criterion: string, why: string) => `Criterion "${criterion}": ${why}`,
  unusable: {
    missing: (_: string) => ({
      message: "Nothing says how to capture the evidence: the command is missing.",
      fix: "Give a command, a request, something to inspect, or a subagent.",
    }),
    prose: (text: string) => ({
      message: `"${text}" is prose, not a command.`,
      fix: 'Give a command that can run as written. What a person looks at is "inspect: …".',
    }),
    placeholder: (text: string) => ({
      message: `The command still holds the placeholder ${text}.`,
      fix: "Put the real value there, or $TARGET with a list of targets.",
    }),
    "too-long": (most: string) => ({
      message: `The command is longer than ${most} characters.`,
      fix: "Move it into a script.",
    }),
    "bad-request": (text: string) => ({
      message: `"${text}" is not a request that can be sent.`,
      fix: "Write a method and a full address alone: GET http://localhost:3000/health. For headers or a body, use curl.",
    }),
  },
  noBrief: { message: "The subagent has no brief.", fix: "Give its text, or the path of a file that holds it." },
  briefOutside: (path: string) => ({
    message: `The brief ${path} is outside the repository.`,
    fix: "Give a path from the repository's root.",
  }),
  noTargets: (scope: string) => ({
    message: `The scope is ${scope}, but there are no targets.`,
    fix: `List them: "${scope}: staging, production".`,
  }),
  badTarget: (target: string) => ({ message: `${target} is not a target's name.`, fix: "List the real targets." }),
  nothingFills: (slot: string) => ({
    message: `${slot} stands for a target, but the scope has no targets.`,
    fix: 'List them: "per-target: staging, production".',
  }),
};

const ja: typeof en = {
  about: (id, message) => `タスク ${id}: ${message}`,
  notJson: (reason) => ({
    message: `タスク一覧が正しい JSON ではありません（${reason}）。`,
    fix: "その行を直してください。コメントや末尾のカンマは使えません。",
  }),
  noTaskList: {
    message: '"tasks" の配列がありません。',
    fix: 'タスク一覧の形式: {"tasks": [{"id": 1, "subject": "…", "status": "pending"}]}',
  },
  badEntry: {
    message: "このタスクは JSON オブジェクトではありません。",
    fix: '次の形で書いてください: {"id": 1, "subject": "…"}',
  },
  badDescription: { message: '"description" が文字列ではありません。', fix: "1 つの JSON 文字列で書いてください。" },
  noTasks: {
    message: "タスク計画ではありません。タスクの見出しがなく、隣に .tasks.json もありません。",
    fix: "各タスクに「## Task 1: 題名」の見出しを付けてください。",
  },
  tooManyTasks: (most) => ({ message: `タスクが ${most} 件を超えています。`, fix: "計画を分割してください。" }),
  tooManyParts: (most) => ({
    message: `このタスクの基準、対象、証拠の語、メタデータ、Specification 節のいずれかが ${most} 件を超えています。`,
    fix: "タスクを分割してください。",
  }),
  duplicateId: (id, earlier) => ({
    message: `ID「${id}」が重複しています。${earlier} のタスクも同じ ID です。`,
    fix: "タスクごとに別の ID を付けてください。",
  }),
  cycle: (ids) => ({
    message: `タスクの依存が循環しています: ${ids}`,
    fix: "いずれかの blockedBy から依存を外してください。",
  }),
  taskGone: (id) => ({
    message: `タスク ${id} が途中で変更または削除されたため、書き込みませんでした。`,
    fix: "もう一度実行してください。",
  }),
  unknownTask: (id, ids) => ({
    message: `ID が「${id}」のタスクはありません。`,
    fix: `ID の一覧: ${ids}。ID は題名の番号と同じとは限りません。`,
  }),
  readOnly: {
    message: "このファイル、またはそのフォルダーに書き込めません。",
    fix: "書き込めるようにしてから、もう一度実行してください。",
  },
  wouldOutgrow: {
    message: "ファイルが読み込める大きさを超えるため、何も書き込みませんでした。",
    fix: "計画を分割するか、長い指示文をファイルに分けてください。",
  },
  notEncodable: (encoding) => ({
    message: `このファイルの文字コード（${encoding}）では変更を保存できないため、何も書き込みませんでした。`,
    fix: "UTF-8 で保存し直してから、もう一度実行してください。",
  }),

  unknownStatus: (status) => ({
    message: `状態「${status}」は未完了として扱います。`,
    fix: "終了とみなすのは completed、cancelled、deleted だけです。",
  }),
  unknownPolicy: (policy) => ({
    message: `失敗時の方針「${policy}」は選択肢にないため、stop-plan として扱います。`,
    fix: "方針は stop-plan、reopen-continue、log-continue のいずれかです。",
  }),
  customScope: (scope) => ({
    message: `範囲「${scope}」は選択肢にないため、1 回実行して人が確認します。`,
    fix: "人の確認が要らない範囲は once、per-target、one-then-all です。",
  }),
  unusedTargets: {
    message: "この範囲では gateTargets は使われません。",
    fix: "gateScope を per-target か one-then-all にしてください。",
  },
  unmarkedGate: {
    message: "題名にはゲートとありますが、ゲートの印がありません。",
    fix: 'メタデータに "userGate": true を加えてください。',
  },
  unknownBlocker: (name) => ({
    message: `依存先「${name}」はこの計画にないため、待ちません。`,
    fix: "blockedBy には ID を書きます。",
  }),
  unlistedSection: (heading) => ({
    message: `「${heading}」はタスク一覧に項目がないため、実行されません。`,
    fix: '同じ題名の項目を .tasks.json に加える（実行しないなら "status": "cancelled"）か、この節を削除してください。',
  }),
  outsideTasks: (text) => ({
    message: `「${text}」はタスクや検証に見えますが、どのタスクにも属さないため、実行されません。`,
    fix: "見出しを「タスク N: 題名」にし、.tasks.json があれば項目も加えてください。単なるメモなら、書き方を変えるか「>」で引用にします。",
  }),
  insideTask: (text, task) => ({
    message: `「${text}」は独立したタスクや検証に見えますが、「${task}」の中にあるため、実行されません。`,
    fix: "見出しを「タスク N: 題名」にするか、そのタスクの検証行、受け入れ条件、フェンスに 1 つずつまとめてください。",
  }),
  disagrees: (key, here, there, place, id) => ({
    message: `計画の中で ${key} が食い違っています。ここでは「${here}」、${place} では「${there}」です。`,
    fix: `両方を同じにするか、次のコマンドで決め直してください: donewhen gate specify PLAN ${id}`,
  }),

  brokenFence: (reason) => ({
    message: `json:metadata フェンスが正しい JSON ではありません（${reason}）。`,
    fix: "手で直してください。ほかのキーが失われるため、直るまでは書き換えません。",
  }),
  required: { message: "検証方法は利用者が決めることになっています（requiresUserSpecification）。" },
  noCriteria: {
    message: "受け入れ条件がありません。",
    fix: "終了コード、HTTP ステータス、ログの行、ファイルなど、見て確かめられるものを挙げてください。",
  },
  vagueCriterion: (criterion, why) => `基準「${criterion}」: ${why}`,
  unusable: {
    missing: () => ({
      message: "証拠を得るためのコマンドがありません。",
      fix: "コマンド、リクエスト、目視する対象、サブエージェントのいずれかを指定してください。",
    }),
    prose: (text) => ({
      message: `「${text}」は文章で、コマンドではありません。`,
      fix: "そのまま実行できるコマンドを書いてください。人が見て確かめるなら「inspect: …」です。",
    }),
    placeholder: (text) => ({
      message: `コマンドにプレースホルダー ${text} が残っています。`,
      fix: "実際の値を入れるか、$TARGET にして対象を列挙してください。",
    }),
    "too-long": (most) => ({ message: `コマンドが ${most} 文字を超えています。`, fix: "スクリプトに分けてください。" }),
    "bad-request": (text) => ({
      message: `「${text}」はリクエストとして送れません。`,
      fix: "メソッドと完全な URL だけを書いてください（例: GET http://localhost:3000/health）。ヘッダーや本文が要るなら curl を使います。",
    }),
  },
  noBrief: {
    message: "サブエージェントへの指示文がありません。",
    fix: "指示文か、それを書いたファイルのパスを指定してください。",
  },
  briefOutside: (path) => ({
    message: `指示文 ${path} はリポジトリの外にあります。`,
    fix: "リポジトリのルートからのパスで指定してください。",
  }),
  noTargets: (scope) => ({
    message: `範囲が ${scope} ですが、対象がありません。`,
    fix: `「${scope}: staging, production」のように列挙してください。`,
  }),
  badTarget: (target) => ({
    message: `${target} は対象の名前として使えません。`,
    fix: "実際の対象を列挙してください。",
  }),
  nothingFills: (slot) => ({
    message: `${slot} には対象が入りますが、範囲に対象がありません。`,
    fix: "「per-target: staging, production」のように列挙してください。",
  }),
};

export const taskPlanMessages: Messages<typeof en> = { en, ja };

import type { Messages } from "../../../core/locale.ts";

const en = {
  // The reasons and this question are stored, so they hold none of the words that other tools take for a name (see questions.ts).
  reasons: {
    filler: (word: string) => `"${word}" names nothing that can be checked`,
    verb: (word: string) => `"${word}" does not say what is to change`,
  },
  writtenByHand: (axis: string) => `${axis} (filled in by hand in sheet.md)`,

  welcome: (folder: string) =>
    `Each answer is saved in ${folder} as you give it. You can stop at any time, and go on later.`,
  masked: (variables: string) => `Names and contacts are not stored. They were saved as: ${variables}`,
  maskedInSheet: (variables: string) => `Names and contacts in sheet.md were replaced by: ${variables}`,
  wishLeftOut: (wish: string) =>
    `That was a wish or a general remark, so it was left out: "${wish}" Only today's facts are recorded.`,
  wishGoesTo: (command: string) => `To say what should be, run this after the interview: ${command}`,
  slotStaysOpen: (answer: string) =>
    `"${answer}" is too abstract to build from, so the question stays open. Name the thing without that word, or pick the nearest choice.`,
  blank: "This one needs an answer. A best guess will do.",
  noChoice: (options: string) => `That is none of the choices. Give a choice's number, or one of: ${options}`,
  keptVague: (reason: string) => `The answer is still abstract (${reason}). It was kept, and flagged.`,
  toOverview: "Telling it step by step is hard here, so three questions for an overview will do.",
  mostSteps: (most: number) => `A procedure has at most ${most} steps, so it ends here.`,
  nothingFlagged: "No answer was flagged, so there is nothing to ask again.",
  tookBack: (text?: string) => (text === undefined ? "The last answer was taken back." : `Taken back: "${text}"`),
  nothingToTakeBack: "There is no answer to take back.",
  notEncodable: (encoding: string) =>
    `sheet.md is in ${encoding}, so some characters were written as references, such as &#8212;.`,
  notAsked: (id: string) => `--answer ${id} was not used, since that question did not come up.`,

  written: "Written, with their SHA-256 digests:",
  finished: (folder: string, review: string) => `The interview in ${folder} is complete (review: ${review}).`,
  nextSteps: (sheet: string, issue: string, review: string) => [
    ["Read or edit it", sheet],
    ["Make it an issue", issue],
    ["Go over it again", review],
  ],
  unanswered: (command: string, id: string) => `Run it in a terminal, or answer with: ${command} --answer '${id}=…'`,
  brokenOff: (command: string) => ({
    message: "Stopped. Your answers so far are saved.",
    fix: `Go on with: ${command}`,
  }),

  badName: (name: string) => ({
    message: `"${name}" cannot name an interview, since it becomes one folder under output/.`,
    fix: 'Use up to 60 characters, with no dot at the start and none of / \\ : * ? " < > |, such as: weekly-report',
  }),
  badMask: (most: number) => ({ message: `--mask takes names of 1 to ${most} characters.` }),
  otherTier: (kept: string, given: string) => ({
    message: `This interview's vocabulary tier is ${kept}, and cannot change to ${given}.`,
    fix: "Leave out --tier, or start an interview under another name.",
  }),
  badProfile: (tiers: string) => ({ message: "It has no known vocabulary_tier.", fix: `Set it to one of: ${tiers}` }),
  badState: (key: string) => ({
    message: `This is not the state of an interview${key && `: "${key}" is missing or has the wrong form`}.`,
    fix: "Restore it, or move it away. What sheet.md holds is then kept, and the rest is asked again.",
  }),
  newerState: (version: number) => ({
    message: `It has format ${version}, from a newer donewhen.`,
    fix: "Update donewhen to go on with this interview.",
  }),
  outside: {
    message: "A link leads from here out of the current folder.",
    fix: "Remove the link, or use another name.",
  },
  notAFolder: {
    message: "This is a file, where the interview needs a folder.",
    fix: "Move it away, or use another name.",
  },
  noInterview: { message: "There is no interview here.", fix: "Start one with: donewhen intake NAME" },
  busy: (pid: number) => ({
    message: `Process ${pid} is holding this interview.`,
    fix: "Answer there, or stop it and try again.",
  }),
  answerTooLong: (most: number) => ({
    message: `An answer can have at most ${most} characters.`,
    fix: "Give the facts in a few sentences, and name the document that has the rest.",
  }),
  sheetTooLong: (most: number) => ({
    message: `The sheet has more than ${most} characters of text.`,
    fix: "Move long notes to another file.",
  }),
  sheetUnclosed: {
    message: "A code block or a comment is never closed, which hides the rest of the sheet.",
    fix: "Close it with ``` or -->, then try again.",
  },
  badProcedure: (most: number) => ({
    message: "This block is not a whole procedure.",
    fix: `Write {"mode": "detailed", "steps": […]} with up to ${most} steps, each with action, input, output, tool and frequency. Or put [?] in place of the block, to be asked.`,
  }),
  notJson: { message: "This is not valid JSON.", fix: "Mend it at this line, or restore the file." },
  tooManyValues: (most: number) => ({
    message: `The JSON has more than ${most} values, far more than an interview has.`,
    fix: "Check that this is the right file.",
  }),
  tooDeep: (most: number) => ({ message: `The JSON is nested more than ${most} levels deep.` }),
};

const ja: typeof en = {
  reasons: {
    filler: (word) => `「${word}」では確かめられる内容が分かりません`,
    verb: (word) => `「${word}」の対象が分かりません`,
  },
  writtenByHand: (axis) => `${axis}（sheet.md に直接記入）`,

  welcome: (folder) => `回答は1問ごとに ${folder} へ保存されます。いつでも中断して、あとで再開できます。`,
  masked: (variables) => `名前や連絡先は保存しません。次の変数に置き換えました: ${variables}`,
  maskedInSheet: (variables) => `sheet.md の名前や連絡先を次の変数に置き換えました: ${variables}`,
  wishLeftOut: (wish) => `「${wish}」は要望や一般論なので、記録から除きました。記録するのは今の事実だけです。`,
  wishGoesTo: (command) => `どうなってほしいかは、ヒアリングのあとに次のコマンドで伝えられます: ${command}`,
  slotStaysOpen: (answer) =>
    `「${answer}」では抽象的で実装できないため、この質問は未回答のままです。その言葉を使わずに具体的に答えるか、近い選択肢を選んでください。`,
  blank: "この質問には回答が必要です。おおよその答えで構いません。",
  noChoice: (options) => `選択肢にない回答です。番号か、次のいずれかで答えてください: ${options}`,
  keptVague: (reason) => `まだ抽象的ですが（${reason}）、印を付けてそのまま記録しました。`,
  toOverview: "手順を1つずつ挙げるのは難しいようなので、概略だけを3問うかがいます。",
  mostSteps: (most) => `手順は ${most} 件までなので、ここで終わりにします。`,
  nothingFlagged: "抽象的な回答はなかったため、聞き直す質問はありません。",
  tookBack: (text) => (text === undefined ? "直前の回答を取り消しました。" : `「${text}」を取り消しました。`),
  nothingToTakeBack: "取り消せる回答がありません。",
  notEncodable: (encoding) => `sheet.md は ${encoding} のため、表せない文字を &#8212; のような文字参照で書きました。`,
  notAsked: (id) => `--answer ${id} は、その質問が出なかったため使われていません。`,

  written: "書き出したファイルと SHA-256 ダイジェスト:",
  finished: (folder, review) => `${folder} のヒアリングが完了しました（見直し: ${review}）。`,
  nextSteps: (sheet, issue, review) => [
    ["読む・編集する", sheet],
    ["issue にする", issue],
    ["もう一度見直す", review],
  ],
  unanswered: (command, id) => `端末で実行するか、次のように答えてください: ${command} --answer '${id}=…'`,
  brokenOff: (command) => ({
    message: "中断しました。ここまでの回答は保存されています。",
    fix: `続きから再開できます: ${command}`,
  }),

  badName: (name) => ({
    message: `「${name}」は output/ の下のフォルダー名にできないため、ヒアリングの名前に使えません。`,
    fix: '60文字以内で、先頭のドットと / \\ : * ? " < > | を避けてください。例: weekly-report',
  }),
  badMask: (most) => ({ message: `--mask には 1〜${most} 文字の名前を指定してください。` }),
  otherTier: (kept, given) => ({
    message: `このヒアリングの語彙レベルは ${kept} で、${given} には変更できません。`,
    fix: "--tier を外すか、別の名前でヒアリングを始めてください。",
  }),
  badProfile: (tiers) => ({
    message: "vocabulary_tier がないか、不明な値です。",
    fix: `次のいずれかにしてください: ${tiers}`,
  }),
  badState: (key) => ({
    message: `ヒアリングの状態として読めません。${key && `「${key}」がないか、形式が違います。`}`,
    fix: "元に戻すか、別の場所へ移してください。移した場合は sheet.md の内容を残し、足りない分を聞き直します。",
  }),
  newerState: (version) => ({
    message: `新しい donewhen の形式 ${version} で保存されています。`,
    fix: "このヒアリングを続けるには donewhen を更新してください。",
  }),
  outside: {
    message: "リンクが現在のフォルダーの外を指しています。",
    fix: "リンクを削除するか、別の名前を使ってください。",
  },
  notAFolder: {
    message: "フォルダーが必要な場所にファイルがあります。",
    fix: "別の場所へ移すか、別の名前を使ってください。",
  },
  noInterview: { message: "ここにヒアリングはありません。", fix: "始めるには: donewhen intake 名前" },
  busy: (pid) => ({
    message: `このヒアリングはプロセス ${pid} が使用中です。`,
    fix: "そちらで回答するか、止めてからもう一度実行してください。",
  }),
  answerTooLong: (most) => ({
    message: `回答は ${most} 文字までです。`,
    fix: "要点を数文にまとめ、残りは資料の名前を挙げてください。",
  }),
  sheetTooLong: (most) => ({
    message: `シートの文章が ${most} 文字を超えています。`,
    fix: "長いメモは別のファイルに移してください。",
  }),
  sheetUnclosed: {
    message: "閉じられていないコードブロックかコメントがあり、シートの残りを読めません。",
    fix: "``` または --> で閉じてから、もう一度実行してください。",
  },
  badProcedure: (most) => ({
    message: "このブロックは手順として不完全です。",
    fix: `{"mode": "detailed", "steps": […]} の形で、各手順（${most} 件まで）に action、input、output、tool、frequency を書いてください。ブロックを [?] に置き換えると、質問で聞き取ります。`,
  }),
  notJson: { message: "JSON として正しくありません。", fix: "この行を直すか、ファイルを元に戻してください。" },
  tooManyValues: (most) => ({
    message: `JSON の値が ${most} 個を超えています。ヒアリングの記録としては多すぎます。`,
    fix: "ファイルが正しいか確認してください。",
  }),
  tooDeep: (most) => ({ message: `JSON の入れ子が ${most} 段を超えています。` }),
};

export const intakeMessages: Messages<typeof en> = { en, ja };

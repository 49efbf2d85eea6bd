import type { Messages } from "../../core/locale.ts";

const en = {
  instructions:
    "donewhen settles what done means, and checks it. Its verdicts are computed by code: quote them, and never overrule one. " +
    "Work is done only when the outcome is `proven`. Approving commands and accepting a review are for the user alone.",
  personOnly: (command: string) =>
    `Only the user can answer this, and this client has brought no answer from them. They can run ${command}, with the same inputs, in a terminal of their own.`,
  askTheUser: (id: string) =>
    `Put the question to the user, and call again with their answer under "${id}" in answers.`,
  poll: "It is still under way. Call status with this job until it has a result.",
  pollForQuestions: "There are more questions for the user. Call status with this job now, and they will be shown.",
  noSuchForm: "This server is not waiting for that form. Call the tool again from the start.",
  noSuchJob: "This server has no such job. If the server was restarted, call status with no job, and then resume.",
};

const ja: typeof en = {
  instructions: en.instructions,
  personOnly: (command) =>
    `これに答えられるのは利用者だけですが、このクライアントからは回答を得られませんでした。利用者自身の端末で、同じ入力で ${command} を実行してください。`,
  askTheUser: (id) => `質問を利用者に示し、その回答を answers の "${id}" に入れてもう一度呼び出してください。`,
  poll: "まだ実行中です。result が返るまで、この job で status を呼び出してください。",
  pollForQuestions: "利用者への質問がまだあります。すぐにこの job で status を呼び出すと、続きが表示されます。",
  noSuchForm: "このサーバーはそのフォームの回答を待っていません。ツールを最初から呼び出し直してください。",
  noSuchJob:
    "このサーバーにその job はありません。サーバーを再起動した場合は、job なしで status を呼び、resume してください。",
};

export const mcpMessages: Messages<typeof en> = { en, ja };

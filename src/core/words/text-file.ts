import type { Advice, Messages } from "../locale.ts";

const en = {
  missing: (): Advice => ({
    message: "There is no such file.",
    fix: "Check the spelling. A relative path starts from the current folder.",
  }),
  folder: (): Advice => ({ message: "This is a folder, not a file.", fix: "Name a file inside it." }),
  special: (): Advice => ({
    message: "This is a pipe, socket or device, not a regular file.",
    fix: "Save the text to a file, and name that file.",
  }),
  denied: (): Advice => ({
    message: "You have no permission to read this file.",
    fix: "Check the permissions of the file and of the folders above it.",
  }),
  unreadable: (code: string): Advice => ({
    message: `The file cannot be read (${code}).`,
    fix: "Check the path and any links in it, or copy the file elsewhere and name the copy.",
  }),
  tooLarge: (mebibytes: number): Advice => ({
    message: `The text is over the limit of ${mebibytes} MiB.`,
    fix: "Move logs and data to files of their own, and link to them.",
  }),
  binary: (): Advice => ({
    message: "This is binary data, not text: it holds NUL or other control bytes.",
    fix: "Save a Word or PDF document as plain text in UTF-8. From a text file, delete those bytes.",
  }),
  garbled: (): Advice => ({
    message: "The text is damaged, or is in an encoding that cannot be read, such as Windows-1252 or ISO-2022-JP.",
    fix: "Open it in your editor, check that it reads correctly, and save it as UTF-8.",
  }),
  notRewritable: (): Advice => ({
    message: "Saving this file in its own encoding would change bytes outside the edit, so it was left as it is.",
    fix: "Save it as UTF-8 in your editor, and run the command again.",
  }),
  tooManyLines: (most: number) => ({
    message: `This has more than ${most.toLocaleString("en")} lines.`,
    fix: "Leave logs and data out of it, or split it.",
  }),
  tooDeep: (levels: number): Advice => ({
    message: `Lists and quotes are nested over the limit of ${levels} levels.`,
    fix: "Flatten them, or put pasted output in a code fence.",
  }),
  frontMatterBroken: (reason: string): Advice => ({
    message: `The front matter is not valid YAML: ${reason}`,
    fix: 'Mend this line. A value that starts with [ or holds a colon needs quotes: title: "[Bug] Login: no reply"',
  }),
  frontMatterTwice: (key: string): Advice => ({
    message: `"${key}" stands twice in the front matter.`,
    fix: "Keep one of them.",
  }),
  frontMatterOpen: (): Advice => ({
    message: "The front matter that starts here is never closed.",
    fix: "Add a line of --- after its last key.",
  }),
  frontMatterTooLarge: (characters: number): Advice => ({
    message: `The front matter is over the limit of ${characters} characters.`,
    fix: "Move long text below the closing ---.",
  }),
  frontMatterValue: (key: string, example: string): Advice => ({
    message: `"${key}" in the front matter has the wrong form.`,
    fix: `Write it like this: ${key}: ${example}`,
  }),
};

const ja: typeof en = {
  missing: () => ({
    message: "ファイルが見つかりません。",
    fix: "パスの綴りを確認してください。相対パスは現在のフォルダーが起点です。",
  }),
  folder: () => ({ message: "ファイルではなくフォルダーです。", fix: "フォルダー内のファイルを指定してください。" }),
  special: () => ({
    message: "通常のファイルではなく、パイプ、ソケット、またはデバイスです。",
    fix: "内容をファイルに保存し、そのファイルを指定してください。",
  }),
  denied: () => ({
    message: "このファイルを読む権限がありません。",
    fix: "ファイルと上位フォルダーのアクセス権を確認してください。",
  }),
  unreadable: (code) => ({
    message: `ファイルを読み込めません (${code})。`,
    fix: "パスと途中のリンクを確認するか、別の場所にコピーしてから指定してください。",
  }),
  tooLarge: (mebibytes) => ({
    message: `テキストが上限の ${mebibytes} MiB を超えています。`,
    fix: "ログやデータは別のファイルに移し、リンクで参照してください。",
  }),
  binary: () => ({
    message: "NUL などの制御文字を含むため、テキストではなくバイナリデータと判断しました。",
    fix: "Word や PDF の文書は、UTF-8 のテキストとして保存してください。テキストファイルなら、制御文字を削除してください。",
  }),
  garbled: () => ({
    message: "ファイルが壊れているか、読み込めない文字コード (Windows-1252、ISO-2022-JP など) で保存されています。",
    fix: "エディタで開いて文字化けがないことを確かめ、UTF-8 で保存し直してください。",
  }),
  notRewritable: () => ({
    message: "今の文字コードのまま保存すると編集箇所以外のバイトも変わるため、このファイルは変更しませんでした。",
    fix: "エディタで UTF-8 として保存し直してから、もう一度実行してください。",
  }),
  tooManyLines: (most) => ({
    message: `${most.toLocaleString("ja")} 行を超えています。`,
    fix: "ログやデータを除くか、ファイルを分けてください。",
  }),
  tooDeep: (levels) => ({
    message: `リストや引用の入れ子が上限の ${levels} 段を超えています。`,
    fix: "入れ子を浅くするか、貼り付けた出力をコードブロックに入れてください。",
  }),
  frontMatterBroken: (reason) => ({
    message: `フロントマターを YAML として読み込めません: ${reason}`,
    fix: 'この行を修正してください。[ で始まる値やコロンを含む値は引用符で囲みます: title: "[Bug] ログイン: 応答なし"',
  }),
  frontMatterTwice: (key) => ({
    message: `フロントマターに「${key}」が 2 回あります。`,
    fix: "どちらか一方だけを残してください。",
  }),
  frontMatterOpen: () => ({
    message: "ここから始まるフロントマターが閉じられていません。",
    fix: "最後のキーの次に --- の行を追加してください。",
  }),
  frontMatterTooLarge: (characters) => ({
    message: `フロントマターが上限の ${characters} 文字を超えています。`,
    fix: "長い文章は、閉じる --- より下に移してください。",
  }),
  frontMatterValue: (key, example) => ({
    message: `フロントマターの「${key}」の形式が正しくありません。`,
    fix: `次のように書いてください: ${key}: ${example}`,
  }),
};

export const textFileMessages: Messages<typeof en> = { en, ja };

import type { Messages } from "../../../core/locale.ts";

const en = {
  noBody: { message: "The document has no text.", fix: "Write it, or delete the file." },
  noTitle: {
    message: "The document has no title.",
    fix: "Start it with a # heading, or give its front matter a title.",
  },
  placeholder: (marker: string) => ({
    message: `"${marker}" stands where something is still to be written.`,
    fix: "Write it, or move the reminder to an issue.",
  }),
  unclosedFence: (marks: string, isNested: boolean) => ({
    message: "This code fence is never closed.",
    fix: isNested
      ? `Indent the code and its closing ${marks} as far as the opening one.`
      : `Add a line of ${marks} after the code. If this line is meant to close a fence, look for the fault above it.`,
  }),
  noAltText: (target: string) => ({
    message: `The image ${target} has no alt text.`,
    fix: 'Say what it shows, as in ![The login form](…). Give a decoration <img alt="">.',
  }),
  deadLink: (file: string) => ({
    message: `The link to ${file} leads to no file.`,
    fix: "Correct the path, which starts from this document's folder, or remove the link.",
  }),
  deadAnchor: (anchor: string, file: string, near: string | undefined) => ({
    message: `${file || "This document"} has no heading or anchor #${anchor}.`,
    fix: near ? `Link to #${near}.` : "Link to a heading that is there, or remove the link.",
  }),
  duplicateHeading: (name: string) => ({
    message: `Another section beside this one is called "${name}" too.`,
    fix: "Merge the two, or name what sets them apart.",
  }),
  skippedLevel: (name: string, above: number, level: number) => ({
    message: `The heading "${name}" jumps from level ${above} to level ${level}.`,
    fix: `Write it with ${"#".repeat(above + 1)}.`,
  }),
  emptySection: (name: string) => ({
    message: `The section "${name}" is empty.`,
    fix: "Write it, or remove the heading. If the next heading belongs under it, make that one deeper.",
  }),
};

const ja: typeof en = {
  noBody: { message: "本文がありません。", fix: "本文を書くか、ファイルを削除してください。" },
  noTitle: {
    message: "タイトルがありません。",
    fix: "先頭に # の見出しを置くか、フロントマターに title を書いてください。",
  },
  placeholder: (marker) => ({
    message: `書きかけの印「${marker}」が残っています。`,
    fix: "内容を書くか、issue に移してください。",
  }),
  unclosedFence: (marks, isNested) => ({
    message: "このコードフェンスは閉じられていません。",
    fix: isNested
      ? `コードと閉じる ${marks} を、開始行と同じ深さまで字下げしてください。`
      : `コードの後に ${marks} の行を加えてください。この行が閉じる側なら、これより上に原因があります。`,
  }),
  noAltText: (target) => ({
    message: `画像 ${target} に代替テキストがありません。`,
    fix: '![ログイン画面](…) のように内容を書いてください。飾りの画像は <img alt=""> にします。',
  }),
  deadLink: (file) => ({
    message: `リンク先 ${file} がありません。`,
    fix: "この文書のフォルダーからのパスに直すか、リンクを削除してください。",
  }),
  deadAnchor: (anchor, file, near) => ({
    message: `${file ? `${file} ` : "この文書"}には #${anchor} に当たる見出しやアンカーがありません。`,
    fix: near ? `リンク先を #${near} にしてください。` : "存在する見出しにリンクするか、リンクを削除してください。",
  }),
  duplicateHeading: (name) => ({
    message: `同じ階層に「${name}」という節がもう 1 つあります。`,
    fix: "1 つにまとめるか、違いがわかる名前にしてください。",
  }),
  skippedLevel: (name, above, level) => ({
    message: `見出し「${name}」でレベルが ${above} から ${level} に飛んでいます。`,
    fix: `${"#".repeat(above + 1)} の見出しにしてください。`,
  }),
  emptySection: (name) => ({
    message: `節「${name}」に内容がありません。`,
    fix: "内容を書くか、見出しを削除してください。次の見出しがこの節に属するなら、そちらを 1 段深くします。",
  }),
};

export const gradeRuleMessages: Messages<typeof en> = { en, ja };

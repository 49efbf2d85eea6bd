import type { CommandGroup } from "../command-spec.ts";

export const group: CommandGroup<never, "html"> = {
  bare: {
    operands: "[run]",
    options: ["html"],
    example: "report --html report.html",
    load: () => import("../commands/report.ts"),
  },
  commands: {},
  flags: { html: ["--html <file>", "text"] },
  words: {
    en: {
      summary: "Show a run (default: the newest) or a proof as Markdown, or as a page",
      commands: {},
      options: { html: "write one self-contained page, with the timeline and the diff" },
    },
    ja: {
      summary: "実行結果（既定: 最新の実行）や証明を Markdown か HTML で出力する",
      commands: {},
      options: { html: "経過と差分を含む、1 ファイルで完結したページを書き出す" },
    },
  },
};

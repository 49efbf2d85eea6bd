import * as z from "zod";
import { defineCommand } from "../../commands/define-command.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import { commandLineOnly, text } from "../../commands/option.ts";
import { runName } from "../../commands/options.ts";
import { plainText } from "../../core/findings/text.ts";
import { report } from "./report.ts";
import { pageMessages } from "./words/page.ts";

export const reportCommand = defineCommand({
  name: "report",
  words: {
    en: "Show a run (default: the newest) or a proof as Markdown, or as a page",
    ja: "実行結果（既定: 最新の実行）や証明を Markdown か HTML で出力する",
  },
  example: "--html report.html",
  operands: { run: runName },
  options: {
    html: commandLineOnly(
      text(
        "--html <file>",
        "write one self-contained page, with the timeline and the diff",
        "経過と差分を含む、1 ファイルで完結したページを書き出す",
      ),
    ),
  },
  offer: {
    description: "Gives a run (default: the newest) as Markdown for a pull request.",
    // A plain object drops the other fields. The whole proof would fill a model's context.
    output: z.object({ markdown: z.string() }),
    effect: "reads",
    isRemote: true,
  },
  run: report,
  show: ({ html, markdown }, { lang }) => ({
    text: html === undefined ? markdown : pageMessages[lang].wrote(plainText(html)),
    exitCode: EXIT.yes,
  }),
});

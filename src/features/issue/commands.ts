import { fstatSync, realpathSync } from "node:fs";
import { relative } from "node:path";
import * as z from "zod";
import { defineCommand } from "../../commands/define-command.ts";
import { costText, renderFinding } from "../../commands/display/lines.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import { costUsd, fields, findings } from "../../commands/outputs.ts";
import type { Terminal } from "../../commands/terminal.ts";
import { plainText } from "../../core/findings/text.ts";
import { issueOptions, requestOperand } from "./options.ts";
import { issueMessages } from "./words.ts";

/** The file after `>`, where the system tells it. Linux does. */
function redirectedTo({ wantsJson, context }: Terminal): string | undefined {
  try {
    const path = !wantsJson && fstatSync(1).isFile() ? realpathSync("/proc/self/fd/1") : undefined;
    return path && relative(realpathSync(context.cwd), path);
  } catch {
    return undefined;
  }
}

export const issueCommand = defineCommand({
  name: "issue",
  words: {
    en: "Turn one line into an issue that run starts, in about five questions",
    ja: "1 行の依頼から、5 問ほどの質問で run に渡せる issue を作る",
  },
  example: '"Reject an empty order" --out issue.md',
  operands: requestOperand,
  options: issueOptions,
  offer: {
    description:
      "Turns a one-line request for a change to software into an issue whose criteria have examples. Asks kind, today, wanted, wanted.more, keep and why. Nothing is saved, so each call brings all `answers` so far, in the user's own words. With `agent`, a read-only agent proposes them, which costs money on each call.",
    output: fields({
      issue: z.string().describe("The Markdown. It is not saved."),
      findings: findings.describe("The answers that stayed vague."),
      nextCommand: z.string().describe("What starts the issue, once it is saved as issue.md."),
      lacksGate: z.boolean().describe("No gate is set or found, so `nextCommand` has a blank for one."),
      costUsd,
    }),
    effect: "runs",
    takesAnswers: true,
  },
  run: async (values, context, terminal) =>
    (await import("./issue.ts")).writeIssue(values, context, terminal && redirectedTo(terminal)),
  show(result, terminal, { out: asked = "-", agent, agentCmd, agentAcp }) {
    const { lang, say, isSeen, wantsJson } = terminal;
    const { issue, out } = result;
    const words = issueMessages[lang];
    const isUnwritten = asked !== "-" && out === null;
    const exitCode = isUnwritten ? EXIT.no : EXIT.yes;
    if (wantsJson) return { text: "", exitCode };
    const isAside = out === null && !isSeen;
    const paint = isAside ? terminal.paintAside : terminal.paint;
    const isSaved = out !== null || redirectedTo(terminal) !== undefined;
    const next = [isSaved ? words.next : words.saveFirst, result.lacksGate && words.fillInGate];
    const closing = [
      ...result.findings.map((finding) => renderFinding(finding, paint, { withFix: true })),
      (agent ?? agentCmd ?? agentAcp) && words.spent(costText(result, lang)),
      out && `${paint("good", "✓")} ${words.wrote(plainText(out))}`,
      // The file that --out names holds something else, which must not be run in its place.
      ...(isUnwritten ? [] : [...next, plainText(result.nextCommand)]),
    ]
      .filter(Boolean)
      .join("\n");
    if (!isAside) return { text: out === null ? `${issue}\n${closing}` : closing, exitCode };
    if (closing) say(closing);
    return { text: issue, isVerbatim: true, exitCode };
  },
});

import { posix } from "node:path";
import * as z from "zod";
import { type CommandGroup, defineCommand } from "../../commands/define-command.ts";
import { columns } from "../../commands/display/columns.ts";
import { indent, renderFinding } from "../../commands/display/lines.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import { file, required } from "../../commands/option.ts";
import { fields, validation } from "../../commands/outputs.ts";
import type { Terminal } from "../../commands/terminal.ts";
import { oneLine, shellWord } from "../../core/findings/text.ts";
import { idsNotAmong } from "../../core/questions/ahead.ts";
import { type Asker, UnansweredError } from "../../core/questions/question.ts";
import type { Context } from "../../engine/context.ts";
import { type IntakeResult, intake } from "./intake.ts";
import { type IntakeOptions, intakeOptions, nameOperand } from "./options.ts";
import { digestLines } from "./save.ts";
import { intakeValidate, isBlocker } from "./validate/validate.ts";
import { intakeFindings } from "./words/findings.ts";
import { intakeMessages } from "./words/notices.ts";
import { intakeIssue } from "./write-issue.ts";

/** An answer that is given out of turn is not kept for a later call, and must not seem to be. */
async function namingUnusedAnswers(
  values: IntakeOptions,
  context: Context,
  terminal?: Terminal,
): Promise<IntakeResult> {
  const asked: string[] = [];
  const noting: Asker = async (question, how) => {
    asked.push(question.id);
    return context.ask?.(question, how);
  };
  const tellUnused = (): void => {
    for (const id of idsNotAmong(values, asked)) terminal?.say(intakeMessages[context.lang].notAsked(id));
  };
  const ask = Object.assign(noting, { hasPerson: context.ask?.hasPerson });
  const result = await intake(values, { ...context, ask }).catch((error: unknown) => {
    if (error instanceof UnansweredError) tellUnused();
    throw error;
  });
  tellUnused();
  return result;
}

const interview = defineCommand({
  name: "intake",
  words: {
    en: "Turn a vague request into one that can be built, one question at a time",
    ja: "1問ずつのヒアリングで、あいまいな依頼を実装できる形にする",
  },
  example: "weekly-report --tier novice",
  operands: nameOperand,
  options: intakeOptions,
  offer: {
    description:
      "Interviews the user about a vague request: input, output, audience, the true pain, today's procedure. Each answer is saved, so a call goes on from the first open question. Only the user's own words belong in `answers`.",
    output: fields({
      folder: z.string(),
      files: z.array(fields({ path: z.string(), sha256: z.string() })),
      review: z.string(),
    }),
    effect: "writes",
    takesAnswers: true,
  },
  run: namingUnusedAnswers,
  show({ folder, files, review }, { lang, paint }) {
    const words = intakeMessages[lang];
    const name = shellWord(posix.basename(folder));
    const steps = words.nextSteps(
      `${folder}/sheet.md`,
      `donewhen intake issue ${name} > issue.md`,
      `donewhen intake ${name} --answer review=detailed`,
    );
    const lines = [
      `${paint("good", "✓")} ${words.finished(folder, review)}`,
      indent(digestLines(files).join("\n")),
      "",
      indent(columns(steps)),
    ];
    return { text: lines.join("\n"), exitCode: EXIT.yes };
  },
});

const validate = defineCommand({
  name: "intake validate",
  words: {
    en: "List what an interview's folder or interview.json lacks",
    ja: "ヒアリングのフォルダーや interview.json の不足を一覧する",
  },
  example: "output/weekly-report",
  operands: { path: required(file("<path>", "an interview's folder, or its interview.json")) },
  offer: {
    description: "Lists what an interview still lacks. It fills nothing in.",
    output: validation,
    effect: "reads",
  },
  isInstant: true,
  run: intakeValidate,
  show({ valid, findings }, { lang, paint }, values) {
    const words = intakeFindings[lang];
    const path = oneLine(values.path);
    const verdict = valid
      ? `${paint("good", "✓")} ${words.valid(path)}`
      : words.invalid(path, findings.filter(isBlocker).length);
    const lines = findings.map((finding) => renderFinding(finding, paint, { withFix: true }));
    return { text: [...lines, verdict].join("\n"), exitCode: valid ? EXIT.yes : EXIT.no };
  },
});

const issue = defineCommand({
  name: "intake issue",
  words: {
    en: "Print a finished interview as an issue that qualify reads",
    ja: "完了したヒアリングを、qualify で読める issue として出力する",
  },
  example: "weekly-report > issue.md",
  operands: nameOperand,
  offer: {
    description: "Gives a finished interview as an issue in Markdown, which `qualify` reads. It is not saved.",
    output: fields({ issue: z.string() }),
    effect: "reads",
  },
  isInstant: true,
  run: intakeIssue,
  show: (result) => ({ text: result.issue, isVerbatim: true, exitCode: EXIT.yes }),
});

export const intakeCommands: CommandGroup = {
  name: "intake",
  words: interview.words,
  commands: [interview, validate, issue],
};

import { posix } from "node:path";
import { type IntakeOptions, intake } from "../../api/intake/intake.ts";
import { digestLines } from "../../api/intake/save.ts";
import { shellWord } from "../../findings/text.ts";
import { intakeMessages } from "../../messages/intake/notices.ts";
import { type Asker, UnansweredError } from "../../questions/question.ts";
import { columns, indent } from "../../render/lines.ts";
import { type AnswerOptions, idsNotAmong } from "../answers.ts";
import { EXIT, type Front, type Shown } from "../front.ts";

export async function show(
  options: IntakeOptions & AnswerOptions,
  { context, lang, paint, say }: Front,
): Promise<Shown> {
  const words = intakeMessages[lang];
  const asked: string[] = [];
  const noting: Asker = async (question, how) => {
    asked.push(question.id);
    return context.ask?.(question, how);
  };
  // An answer that is given out of turn is not kept for a later call, and must not seem to be.
  const tellUnused = (): void => {
    for (const id of idsNotAmong(options, asked)) say(words.notAsked(id));
  };
  const ask = Object.assign(noting, { hasPerson: context.ask?.hasPerson });
  const json = await intake(options, { ...context, ask }).catch((error: unknown) => {
    if (error instanceof UnansweredError) tellUnused();
    throw error;
  });
  tellUnused();

  const { folder, files, review } = json;
  const name = shellWord(posix.basename(folder));
  const steps = words.nextSteps(
    `${folder}/sheet.md`,
    `donewhen intake issue ${name} > issue.md`,
    `donewhen intake ${name} --answer review=detailed`,
  );
  const text = [
    `${paint("good", "✓")} ${words.finished(folder, review)}`,
    indent(digestLines(files).join("\n")),
    "",
    indent(columns(steps)),
  ].join("\n");
  return { json, text, exitCode: EXIT.yes };
}

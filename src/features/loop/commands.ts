import { realpathSync } from "node:fs";
import { relative } from "node:path";
import * as z from "zod";
import { type CommandGroup, defineCommand } from "../../commands/define-command.ts";
import { renderFinding } from "../../commands/display/lines.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import { file, keyword, required, requiredOfPrograms } from "../../commands/option.ts";
import { fields, findings, validation } from "../../commands/outputs.ts";
import { fenced, plainText, shellWord } from "../../core/findings/text.ts";
import { loopCheck } from "./check.ts";
import { loopDesign } from "./design/design.ts";
import { loopExport } from "./export/export.ts";
import { designOptions, goalOperand } from "./options.ts";
import { loopDesignMessages } from "./words/design.ts";

const spec = required(file("<spec>", "a loop spec's file"));
const text = z.string();

const design = defineCommand({
  name: "loop design",
  words: { en: "Write a loop spec from a goal, and save it", ja: "ゴールから loop spec を作って保存する" },
  example: '"Fix src/ until the tests pass" --max-budget 2',
  operands: goalOperand,
  options: designOptions,
  offer: {
    description: "Turns a one-line goal into a loop spec with a gate and limits, and saves it under a new name.",
    output: fields({
      type: text,
      risk: text,
      size: text,
      verifier: text,
      humanGate: z.boolean(),
      maxBudgetUsd: z.number(),
      maxTurns: z.int(),
      findings,
      spec: text.describe("The Markdown."),
      path: text.describe("Where it was saved."),
    }),
    effect: "adds",
    takesAnswers: true,
  },
  run: loopDesign,
  json: ({ summary: _, ...rest }) => rest,
  show(designed, { context, lang, paint, paintAside, say, isSeen, wantsJson }) {
    const words = loopDesignMessages[lang];
    // On a terminal, warnings above the spec would scroll away.
    const areBelow = isSeen && !wantsJson;
    const warnings = designed.findings.map((one) =>
      renderFinding(one, areBelow ? paint : paintAside, { withFix: true }),
    );
    if (!areBelow) for (const warning of warnings) say(warning);
    const path = relative(realpathSync(context.cwd), designed.path);
    const closing = plainText(`${words.saved(path)}\n${words.next(`donewhen run ${shellWord(path)}`)}`);
    const parts = [
      fenced(designed.spec.trimEnd(), "markdown"),
      designed.summary,
      ...(areBelow ? warnings : []),
      closing,
    ];
    return { text: parts.join("\n\n"), exitCode: EXIT.yes };
  },
});

const check = defineCommand({
  name: "loop check",
  words: { en: "Lint a loop spec; nothing is run", ja: "loop spec を検査する（何も実行しない）" },
  example: "spec.md",
  operands: { spec },
  offer: { description: "Lints a loop spec. It runs nothing.", output: validation, effect: "reads" },
  isInstant: true,
  run: loopCheck,
  show({ valid, findings }, { lang, paint }, values) {
    const words = loopDesignMessages[lang];
    const verdict = valid
      ? words.valid(values.spec !== "-" && `donewhen run ${shellWord(values.spec)}`)
      : words.invalid(findings.filter(({ severity }) => severity === "blocker").length);
    const lines = findings.map((finding) => renderFinding(finding, paint, { withFix: true }));
    return {
      text: [...lines, paint(valid ? "good" : "bad", plainText(verdict))].join("\n"),
      exitCode: valid ? EXIT.yes : EXIT.no,
    };
  },
});

const targets = z.enum(["workflow", "loop", "ralph-loop", "claude-p"]);

const exportTo = defineCommand({
  name: "loop export",
  words: { en: "Print a spec as something that Claude Code runs", ja: "spec を Claude Code で実行できる形で出力する" },
  example: "spec.md --to claude-p",
  operands: { spec },
  options: {
    to: requiredOfPrograms(
      keyword(
        targets,
        "--to <target>",
        "workflow, loop, ralph-loop or claude-p",
        "workflow、loop、ralph-loop、claude-p のいずれか",
      ),
    ),
  },
  offer: {
    description: "Gives a loop spec as text for another runner, and says what that one cannot enforce.",
    output: fields({ to: text, text, findings }),
    effect: "reads",
  },
  isInstant: true,
  run: loopExport,
  show(exported, { say, paintAside }) {
    // Standard output holds only what is to be pasted.
    for (const finding of exported.findings) say(renderFinding(finding, paintAside, { withFix: true }));
    return { text: exported.text, exitCode: EXIT.yes };
  },
});

export const loopCommands: CommandGroup = {
  name: "loop",
  words: {
    en: "Turn one line into a loop spec that run obeys",
    ja: "1 行のゴールから、run で実行できる loop spec を作る",
  },
  commands: [design, check, exportTo],
};

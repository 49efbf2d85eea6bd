import { defineCommand } from "../../commands/define-command.ts";
import { columns } from "../../commands/display/columns.ts";
import { indent } from "../../commands/display/lines.ts";
import { renderSummary } from "../../commands/display/summary.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import { displayMessages } from "../../commands/words/display.ts";
import { plainText, shellWord } from "../../core/findings/text.ts";
import { showResult } from "../run/index.ts";
import { demo } from "./demo/demo.ts";
import { demoMessages } from "./demo/words.ts";
import { doctor } from "./doctor/doctor.ts";
import { doctorMessages } from "./doctor/words.ts";
import { init } from "./init/init.ts";
import { initMessages } from "./init/words.ts";
import { initOptions } from "./options.ts";

export const demoCommand = defineCommand({
  name: "demo",
  words: {
    en: "Watch a scripted agent get sent back until it is done, in a temporary repository",
    ja: "台本のエージェントが差し戻されて仕上げる様子を一時リポジトリで見る",
  },
  example: "",
  run(_, context, terminal) {
    terminal?.say(`${demoMessages[context.lang].intro}\n`);
    return demo(context);
  },
  show(result, terminal) {
    if (result.outcome !== "proven") return showResult(result, terminal);
    const words = demoMessages[terminal.lang];
    const { branch, repository } = result;
    const part = (title: string, ...lines: string[]): string =>
      `${terminal.paint("bold", title)}\n${indent(lines.join("\n"))}`;
    const parts = [
      // The run is on record only in the demo's own folder, so no command that names it is offered.
      renderSummary({ ...result, runId: null }, terminal.lang, terminal.paint),
      part(words.tryIt, `cd ${shellWord(repository)}`, `donewhen verify ${branch} --expect issue.md --gate "npm test"`),
      part(words.yourTurn, "donewhen check"),
    ];
    return { text: parts.join("\n\n"), exitCode: EXIT.yes };
  },
});

export const initCommand = defineCommand({
  name: "init",
  words: {
    en: "Set up donewhen.yaml, an issue template and your agent",
    ja: "donewhen.yaml、issue のテンプレート、エージェントを設定する",
  },
  example: "--agent claude",
  options: initOptions,
  run: init,
  show({ files, nextSteps }, { lang, paint }) {
    const words = initMessages[lang];
    const lines = files.flatMap(({ path, status, cause, text }) => [
      `${path}: ${words.status[status]}`,
      ...(cause ? [indent(words.causes[cause]), indent(text.trimEnd(), 4)] : []),
    ]);
    const steps = nextSteps.map((step) => `  - ${indent(plainText(step), 4).trimStart()}`);
    const next = steps.length > 0 ? ["", paint("bold", displayMessages[lang].next), ...steps] : [];
    return { text: [plainText(lines.join("\n")), ...next].join("\n"), exitCode: EXIT.yes };
  },
});

export const doctorCommand = defineCommand({
  name: "doctor",
  words: { en: "Say what is installed and usable", ja: "インストール済みで使えるものを表示する" },
  example: "",
  run: (_, context) => doctor(context),
  show({ checks, ok }, { lang, paint }) {
    const words = doctorMessages[lang];
    const marks = { ok: paint("good", "✓"), absent: paint("dim", "-"), problem: paint("bad", "✗") };
    const rows = checks.map(({ name, status, detail, fix }) => [
      `${marks[status]} ${name}`,
      plainText([detail, fix].filter(Boolean).join("\n")),
    ]);
    return {
      text: `${columns(rows)}\n\n${ok ? words.ready : words.notReady}`,
      exitCode: ok ? EXIT.yes : EXIT.environment,
    };
  },
});

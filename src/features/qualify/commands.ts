import * as z from "zod";
import { defineCommand } from "../../commands/define-command.ts";
import { costText } from "../../commands/display/lines.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import { commandLineOnly, data, file } from "../../commands/option.ts";
import { costUsd, fields } from "../../commands/outputs.ts";
import type { Shown, Terminal } from "../../commands/terminal.ts";
import { InputError } from "../../core/findings/errors.ts";
import { oneLine, plainText } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { idsNotAmong } from "../../core/questions/ahead.ts";
import { checkCriteria, criteria } from "./criteria.ts";
import { issueOperand, planOptions, type QualifyOptions, qualification, qualifyOptions, runnable } from "./options.ts";
import { type QualifyResult, qualify } from "./qualify.ts";
import { annotationOf } from "./show/annotations.ts";
import { renderDraft } from "./show/draft.ts";
import { sarifOf } from "./show/sarif.ts";
import { renderFindings, renderSteps } from "./show/verdict.ts";
import { draftMessages } from "./words/draft.ts";
import { qualifyMessages } from "./words/verdict.ts";

type Format = (result: QualifyResult, terminal: Terminal) => Omit<Shown, "exitCode">;

const asJson = (json: unknown): ReturnType<Format> => ({ json, text: JSON.stringify(json, null, 2) });

const FORMATS: Readonly<Record<string, Format>> = {
  text: (result, { lang, paint }) => ({
    text: `${renderFindings(result, lang, paint)}\n\n${renderSteps(result, lang, paint)}`,
  }),
  json: asJson,
  sarif({ verdict, nextSteps, blockers, advice, path }, { lang }) {
    const findings = [...blockers, ...advice].map((finding) => ({ ...finding, file: path ?? finding.file }));
    return asJson(sarifOf(findings, { verdict, nextSteps }, lang));
  },
  github({ verdict, blockers, advice, path }, { lang }) {
    const annotations = [...blockers, ...advice].map((finding) => annotationOf(finding, path));
    return { text: [...annotations, `${verdict}: ${qualifyMessages[lang].verdicts[verdict]}`].join("\n") };
  },
};

function formatOf({ format = "text" }: QualifyOptions, lang: Locale): Format {
  const name = format.toLowerCase();
  const known = Object.hasOwn(FORMATS, name) ? FORMATS[name] : undefined;
  if (!known) throw new InputError("usage", qualifyMessages[lang].badFormat(oneLine(name)));
  return known;
}

/** A person at a terminal reads the findings before the questions, and then needs only the next steps. */
function isDialogue(values: QualifyOptions, { wantsJson, isSeen, context, lang }: Terminal): boolean {
  return formatOf(values, lang) === FORMATS.text && !wantsJson && isSeen && context.ask?.hasPerson === true;
}

export const qualifyCommand = defineCommand({
  name: "qualify",
  words: {
    en: "Say whether an issue is ready to build; no model",
    ja: "issue が実装に進める状態かを判定する（モデル不要）",
  },
  example: "158",
  operands: issueOperand,
  options: qualifyOptions,
  offer: {
    description: "Says whether an issue is ready to build, with each blocker's line and fix. No model is asked.",
    output: qualification.extend({ runnable }),
    effect: "reads",
    isRemote: true,
  },
  isInstant: ({ judge, judgeCmd }) => !judge && !judgeCmd,
  run: (values, context, terminal) =>
    qualify(
      values,
      context,
      terminal && isDialogue(values, terminal)
        ? (report) => terminal.say(`${renderFindings(report, terminal.lang, terminal.paint)}\n`)
        : undefined,
    ),
  show(result, terminal, values) {
    const { lang, paint, say } = terminal;
    const ids = ["issue", ...result.questions.flatMap(({ id }) => [id, `${id}.text`])];
    for (const id of idsNotAmong(values, ids)) say(qualifyMessages[lang].noSuchQuestion(id));
    const shown = isDialogue(values, terminal)
      ? { text: renderSteps(result, lang, paint) }
      : formatOf(values, lang)(result, terminal);
    return { ...shown, exitCode: result.verdict === "build-ready" ? EXIT.yes : EXIT.no };
  },
});

export const planCommand = defineCommand({
  name: "plan",
  words: {
    en: "Have an agent draft an issue's Plan, and rewrite its vague criteria",
    ja: "エージェントに issue の Plan を下書きさせ、あいまいな受け入れ条件を書き直す",
  },
  example: "issue.md --out issue.md",
  operands: issueOperand,
  options: planOptions,
  offer: {
    description: "Has a read-only agent draft an issue's Plan. This costs money.",
    output: qualification.extend({
      issue: z.string().describe("The issue's text with the draft in it. It is not saved."),
      costUsd,
    }),
    effect: "runs",
  },
  // Drafting needs agents and checkouts, which `qualify` should not have to load.
  run: async (values, context) => (await import("./draft/plan-command.ts")).plan(values, context),
  show(result, terminal, values) {
    const { lang, say } = terminal;
    const words = draftMessages[lang];
    const exitCode = result.verdict === "build-ready" ? EXIT.yes : EXIT.no;
    if (terminal.wantsJson) return { text: "", exitCode };
    const { out, tries, issue } = result;
    const isIssueShown = values.out === undefined;
    const paint = isIssueShown ? terminal.paintAside : terminal.paint;
    // Until the draft is saved, the commands of the next step would act on the issue without it.
    const isSaved = out !== null || tries === 0;
    const steps = { ...result, ref: out ?? result.ref, questions: [], answers: [] };
    const cost = [out && words.wrote(plainText(out)), tries > 0 && words.spent(tries, costText(result, lang))];
    const summary = [
      renderFindings(result, lang, paint),
      renderDraft(result, lang),
      cost.filter(Boolean).join(" · "),
      isSaved && result.slices.length === 0 && renderSteps(steps, lang, paint),
    ]
      .filter(Boolean)
      .join("\n\n");
    if (!isIssueShown) return { text: summary, exitCode };
    if (terminal.isSeen) return { text: `${plainText(issue).trimEnd()}\n\n${summary}`, exitCode };
    say(summary);
    return { text: issue, isVerbatim: true, exitCode };
  },
});

export const criteriaCommand = defineCommand({
  name: "criteria",
  words: {
    en: "Say which criteria cannot be verified, one a line (default: standard input)",
    ja: "受け入れ条件（1 行に 1 つ）のうち、検証できないものを示す（既定: 標準入力）",
  },
  example: "criteria.txt",
  operands: { file: commandLineOnly(file("[file]", "one criterion a line (default: standard input)")) },
  options: { criteria: data(z.array(z.string()), "one acceptance criterion each") },
  offer: {
    description: "Says which acceptance criteria cannot be verified, and why.",
    output: z.array(fields({ text: z.string(), verifiable: z.boolean(), reason: z.string() })),
    effect: "reads",
  },
  isInstant: true,
  run(values, context, terminal) {
    if (values.criteria) return checkCriteria(values.criteria, context.lang);
    if ((values.file ?? "-") === "-" && process.stdin.isTTY) terminal?.say(qualifyMessages[context.lang].typeCriteria);
    return criteria(values, context);
  },
  show(checked, { lang, paint }) {
    const lines = checked.map(({ text, span, reason, fix }) => {
      if (!span) return `${paint("good", "✓")} ${plainText(text)}`;
      const [before, fault = "", after] = [[0, span.start], [span.start, span.end], [span.end]].map(([from, to]) =>
        plainText(text.slice(from, to)),
      );
      const why = plainText([reason, fix].filter(Boolean).join("\n")).replace(/^/gm, "    ");
      return `${paint("bad", "✗")} ${before}${paint("bad", fault)}${after}\n${why}`;
    });
    const failed = checked.filter(({ verifiable }) => !verifiable).length;
    const text = `${lines.join("\n")}\n\n${qualifyMessages[lang].tally(failed, checked.length)}`.trimStart();
    return { text, exitCode: failed > 0 ? EXIT.no : EXIT.yes };
  },
});

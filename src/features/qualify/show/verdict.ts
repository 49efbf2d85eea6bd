import type { Paint } from "../../../commands/display/lines.ts";
import { type Finding, placeOf } from "../../../core/findings/finding.ts";
import { oneLine, plainText, shellWord } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import type { Decision } from "../../../core/questions/inquiry.ts";
import type { Question } from "../../../core/questions/question.ts";
import { type IssueVerdict, type NextStep, qualifyMessages } from "../words/verdict.ts";

interface Findings {
  runnable?: boolean;
  verdict: IssueVerdict;
  size: { files: number; features: number } | null;
  blockers: Finding[];
  advice: Finding[];
}

interface Steps {
  runnable?: boolean;
  ref: string;
  nextSteps: NextStep[];
  questions: Question[];
  answers: Decision[];
}

const led = (lead: string, text: string): string => plainText(text).replace(/^/gm, lead);

export function renderFindings(
  { verdict, runnable, size, blockers, advice }: Findings,
  lang: Locale,
  paint: Paint,
): string {
  const words = qualifyMessages[lang];
  const meaning = runnable && verdict === "needs-fix" ? words.runsAllTheSame : words.verdicts[verdict];
  const tone = verdict === "build-ready" ? "good" : verdict === "needs-fix" ? "bad" : "warn";
  const list = (title: string, mark: string, findings: Finding[]): string => {
    const entries = findings.map((finding) => {
      const headline = `  ${mark} ${oneLine(`${placeOf(finding)}: ${finding.message}`, 2000)} ${paint("dim", `[${finding.rule}]`)}`;
      return finding.fix ? `${headline}\n${led("    ", finding.fix)}` : headline;
    });
    return [paint("bold", title), ...(entries.length > 0 ? entries : [`  ${words.none}`])].join("\n");
  };
  return [
    `${paint(tone, verdict)}: ${meaning}${size ? ` · ${words.size(size.files, size.features)}` : ""}`,
    list(words.blockers, paint("bad", "✗"), blockers),
    list(words.advice, paint("warn", "!"), advice),
  ].join("\n\n");
}

/** The questions that are still open, then the next steps with the answers to the others. */
export function renderSteps(
  { ref, runnable, nextSteps, questions, answers }: Steps,
  lang: Locale,
  paint: Paint,
): string {
  const words = qualifyMessages[lang];
  const answered = new Set(answers.map(({ id }) => id));
  const open = questions
    .filter(({ id }) => !answered.has(id))
    .flatMap(({ id, text, options }) => [
      `  ${oneLine(text, 1000)} ${paint("dim", `[${id}]`)}`,
      ...options.map((option, at) => `    ${at + 1}. ${option}`),
    ]);
  const decided = answers.flatMap(({ id, answer, edit }) => [
    `  ${oneLine(answer, 1000)} ${paint("dim", `[${id}]`)}`,
    edit && `    ${words.editAt(edit.line)}`,
    edit?.remove && paint("bad", led("    - ", edit.remove)),
    edit?.add && paint("good", led("    + ", edit.add)),
  ]);
  const named = ref === "-" ? "<file>" : shellWord(ref);
  const steps = nextSteps.map((step) => words.steps(named)[step]);
  if (runnable && !nextSteps.some((step) => step.startsWith("build"))) steps.push(words.orAsItIs(named));
  const next = [paint("bold", words.next), ...steps.map((step) => led("  ", step)), ...decided];
  const asked = open.length > 0 ? [paint("bold", words.questions), ...open, `  ${words.howToAnswer}`, ""] : [];
  return [...asked, ...next.filter(Boolean)].join("\n");
}

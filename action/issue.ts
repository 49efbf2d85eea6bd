import { parseIssue } from "../src/features/qualify/issue/issue.ts";
import { holdsOn, withHolds } from "../src/features/qualify/source/holds.ts";
import { qualifyIssue } from "../src/features/qualify/verdict.ts";
import { qualifyMessages } from "../src/features/qualify/words/verdict.ts";
import { codeInTree, findWorkingTree } from "../src/features/qualify/working-tree.ts";
import { list, section, text } from "../src/features/report/markdown-text.ts";
import { issueEvent, readEvent } from "./event.ts";
import { type Ending, lang, variable } from "./runner.ts";
import { findingList } from "./summary.ts";

/** The text that the event carries is the one that was just saved, and reading it needs no token. Nothing is run. */
export function qualifyIssueOfEvent(): Ending {
  const words = qualifyMessages[lang];
  const { number, title, body, labels, state, issue_dependencies_summary: dependencies } = readEvent(issueEvent).issue;
  const source = { name: `#${number}`, title, text: body ?? "", labels: labels?.map(({ name }) => name) ?? [] };
  const issue = parseIssue(source, lang);
  const { report } = qualifyIssue(issue, lang, codeInTree(findWorkingTree(variable("GITHUB_WORKSPACE"))));
  const holds = holdsOn(source.name, state === "closed", { count: dependencies?.blocked_by ?? 0, names: [] }, lang);
  const { verdict, blockers, advice, questions, nextSteps } = withHolds(report, holds);
  const steps = words.steps(String(number));
  const summary = [
    `## ${text(title)}`,
    `**${verdict}**: ${words.verdicts[verdict]}`,
    section(words.blockers, findingList(blockers)),
    section(words.advice, findingList(advice)),
    section(words.questions, list(questions.map((question) => text(question.text)))),
    section(words.next, list(nextSteps.flatMap((step) => steps[step].split("\n").map(text)))),
  ];
  return {
    passes: verdict === "build-ready",
    findings: [...blockers, ...advice],
    isOfIssue: true,
    summary: `${summary.filter(Boolean).join("\n\n")}\n`,
    outputs: { outcome: verdict },
  };
}

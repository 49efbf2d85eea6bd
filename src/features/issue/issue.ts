import { statSync } from "node:fs";
import { resolve } from "node:path";
import { chooseAgent, workerIn } from "../../commands/choose-agent.ts";
import { costText } from "../../commands/display/lines.ts";
import { writerTo } from "../../commands/out-file.ts";
import { InputError, KnownError } from "../../core/findings/errors.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { plainText } from "../../core/findings/text.ts";
import { idsNotAmong } from "../../core/questions/ahead.ts";
import { UnansweredError } from "../../core/questions/question.ts";
import { type Context, warn, withFiles } from "../../engine/context.ts";
import { type Cost, NOTHING_SPENT, totalOf } from "../../engine/core/budget.ts";
import { explainFileError } from "../../system/files.ts";
import { createRedactor } from "../../system/redact.ts";
import { backgroundOf } from "../intake/index.ts";
import { type Answers, interview, type Proposals, QUESTION_IDS, type Said } from "./interview.ts";
import { inline } from "./line.ts";
import { doubtsIn, issueText } from "./markdown.ts";
import { nextCommand } from "./next-command.ts";
import type { IssueOptions } from "./options.ts";
import { issueMessages } from "./words.ts";

export interface IssueResult extends Required<Cost> {
  issue: string;
  /** One for each answer that stayed vague. */
  findings: Finding[];
  nextCommand: string;
  lacksGate: boolean;
  /** The file that was written. */
  out: string | null;
}

/** What the next command calls an issue that is not saved yet. */
const USUAL_FILE = "issue.md";

/** The place is checked before the first question. If the write fails all the same, the answers must not be lost. */
function writerToNew(file: string, context: Context): (text: string) => boolean {
  const write = writerTo(file, context);
  if (statSync(resolve(context.cwd, file), { throwIfNoEntry: false })?.size)
    throw new InputError("out-exists", { file, ...issueMessages[context.lang].outExists });
  return (text) => {
    try {
      write(Buffer.from(text));
      return true;
    } catch (thrown) {
      const error = explainFileError(thrown, context.lang);
      if (!(error instanceof KnownError)) throw error;
      warn(context, {
        rule: error.code,
        file,
        message: error.message,
        fix: issueMessages[context.lang].printedInstead,
      });
      return false;
    }
  };
}

/** Nothing is stored between calls, so whoever cannot be asked gets all the proposals now, and pays for them once. */
function withProposals(error: unknown, proposals: Proposals, cost: Cost, { lang }: Context): unknown {
  if (!(error instanceof UnansweredError)) return error;
  const words = issueMessages[lang];
  const more = proposals.wanted?.map((_, at, all) => (at < all.length - 1 ? "yes" : "no"));
  const all = words.allProposals(costText(cost, lang), JSON.stringify({ ...proposals, "wanted.more": more }));
  const { question, problem } = error;
  return new UnansweredError(
    { ...question, text: `${all}\n${question.text}` },
    { message: `${all}\n${problem.message}`, fix: `${problem.fix}\n${words.orYes}` },
  );
}

/** An issue is shared, and a pasted log may hold a key. A made-up `password=test` is an example, and stays. */
function maskerFor(context: Context): (text: string) => string {
  const redactor = createRedactor(context.env);
  return (text) => {
    if (!redactor.holdsCredential(text)) return text;
    warn(context, { rule: "secret-masked", ...issueMessages[context.lang].masked });
    return redactor.text(text);
  };
}

function masked({ kind, today, wanted, keep, why }: Answers, mask: (text: string) => string): Answers {
  const one = (said: Said): Said => ({ ...said, text: mask(said.text) });
  return { kind, today: one(today), wanted: wanted.map(one), keep: keep && one(keep), why: one(why) };
}

/** `savedAs` is the file that standard output leads to, if that is known. */
export function writeIssue(options: IssueOptions, context: Context, savedAs?: string): Promise<IssueResult> {
  const { lang } = context;
  const words = issueMessages[lang];
  return withFiles(context, async () => {
    const mask = maskerFor(context);
    const request = mask(plainText(options.request).trim());
    if (inline(request) === "") throw new InputError("usage", words.noRequest);
    for (const id of idsNotAmong(options, QUESTION_IDS))
      warn(context, { rule: "answer-unused", ...words.noSuchQuestion(id, QUESTION_IDS.join(", ")) });
    const out = options.out === "-" ? undefined : options.out;
    const write = out === undefined ? undefined : writerToNew(out, context);
    // The settings' agent is not asked, so that no question costs money unless an agent is named.
    const choice = chooseAgent("--agent", workerIn(options), {}, context);
    const background = options.fromIntake === undefined ? undefined : await backgroundOf(options.fromIntake, context);
    const next = await nextCommand(out ?? savedAs ?? USUAL_FILE, options.agent, context);

    const { proposals: ofAgent, cost } = choice
      ? await (await import("./propose.ts")).propose(choice, options, background, context)
      : { proposals: undefined, cost: totalOf(NOTHING_SPENT) };
    const proposals = {
      ...ofAgent,
      // The agent has read the interview and the code, but the reason is best in the person's own words.
      today: ofAgent?.today ?? (background?.steps.join(" → ") || undefined),
      why: background?.pain ?? ofAgent?.why,
    };
    const given = await interview(request, proposals, options.yes === true, context).catch((error: unknown) => {
      throw ofAgent ? withProposals(error, proposals, cost, context) : error;
    });
    const answers = masked(given, mask);
    const issue = issueText(request, answers, background, lang);
    const findings = doubtsIn(answers).map(({ name, doubt }): Finding => {
      const message = words.keptVague(name, doubt.message);
      return { rule: "answer-vague", severity: "advice", message, ...(doubt.fix && { fix: doubt.fix }) };
    });
    const written = write?.(issue) ? out : undefined;
    return { issue, findings, nextCommand: next.line, lacksGate: next.lacksGate, out: written ?? null, ...cost };
  });
}

import type * as z from "zod";
import { InputError } from "../../../core/findings/errors.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { firstOf } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { applySplices, type Splice } from "../../../core/markdown/splice.ts";
import type { Issue, IssueSource } from "../issue/issue.ts";
import { parseIssue } from "../issue/issue.ts";
import { isAboutCriteria, type Qualified } from "../verdict.ts";
import { draftMessages } from "../words/draft.ts";
import { type Assignment, draftPrompt } from "./prompt.ts";
import { type DraftReply, readReply, replySchema } from "./reply.ts";
import { slicesOf } from "./slices.ts";
import { splicesFor } from "./splice.ts";

const MOST_TRIES = 3;

/** The issue with a draft in it. With no splices, it is the issue as it was. */
export interface Version extends Qualified {
  source: IssueSource;
  issue: Issue;
  splices: Splice[];
}

export interface Drafted extends Version {
  tries: number;
  slices: string[];
}

interface Drafter extends Pick<Assignment, "comments" | "gates"> {
  lang: Locale;
  /** Undefined when the agent cannot go on. */
  ask(
    prompt: string,
    schema: typeof replySchema,
  ): Promise<{ answer: z.infer<typeof replySchema> | undefined; text: string } | undefined>;
  qualify(issue: Issue): Promise<Qualified>;
  onStep(text: string): void;
}

function spliced(source: IssueSource, splices: Splice[], lang: Locale): Omit<Version, keyof Qualified> {
  const next = { ...source, text: applySplices(source.text, splices) };
  return { source: next, issue: parseIssue(next, lang), splices };
}

/** Found out before anything is spent. */
export function assertDraftable({ source, issue }: Version, lang: Locale): void {
  if (!spliced(source, splicesFor(issue, { plan: "## Plan", criteria: [] }), lang).issue.plan)
    throw new InputError("open-block", { file: issue.name, ...draftMessages[lang].openBlock });
}

/** Each draft goes into the issue as it was given, is held to the same rules, and its blockers go back to the agent. */
export async function draftIssue(given: Version, drafter: Drafter): Promise<Drafted> {
  const { lang, comments, gates } = drafter;
  const words = draftMessages[lang];
  const { verdict, blockers } = given.report;
  const wants = {
    plan: !given.issue.plan || !blockers.every(isAboutCriteria),
    criteria: blockers.some(isAboutCriteria),
    slices: verdict === "needs-split",
  };
  const noPlan: Finding = { rule: "no-plan", severity: "blocker", message: words.noPlanInReply };
  let [version, tries] = [given, 0];
  let draft: DraftReply = { plan: undefined, criteria: [], slices: [] };
  let rejected: Assignment["rejected"];
  while (tries < MOST_TRIES) {
    drafter.onStep(words.trying(++tries, MOST_TRIES));
    const prompt = draftPrompt({ issue: given.issue, comments, gates, wants, findings: blockers, rejected });
    const said = await drafter.ask(prompt, replySchema);
    if (!said) break;
    const { plan, criteria, slices } = readReply(said.answer, said.text);
    draft = {
      plan: wants.plan ? (plan ?? draft.plan) : undefined,
      criteria: criteria.length > 0 ? criteria : draft.criteria,
      slices,
    };
    const next = spliced(given.source, splicesFor(given.issue, draft), lang);
    version = { ...next, ...(await drafter.qualify(next.issue)) };
    const findings = [...(version.issue.plan ? [] : [noPlan]), ...version.report.blockers];
    if (findings.length === 0) break;
    drafter.onStep(words.turnedBack(firstOf([...new Set(findings.map(({ rule }) => rule))])));
    rejected = { text: version.source.text, findings };
  }
  const units = version.report.verdict === "needs-split" ? version.issue.plan?.units : undefined;
  return { ...version, tries, slices: units ? slicesOf(units, draft.slices) : [] };
}

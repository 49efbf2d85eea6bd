// Works out what a check will judge and by what, without running anything.
import { resolve } from "node:path";
import type { AgentChoice } from "../../../agents/agent.ts";
import type { Settings } from "../../../commands/settings/schema.ts";
import { settingsAt, settingsFileIn } from "../../../commands/settings/settings.ts";
import type { Claims } from "../../../core/contract/claims.ts";
import type { Contract } from "../../../core/contract/contract.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { type Context, warn } from "../../../engine/context.ts";
import type { Judged } from "../../../engine/core/events.ts";
import { withoutGates } from "../../../engine/kept/try-base.ts";
import { emptyResult, type RunResult } from "../../../engine/results/result.ts";
import { readClaimsFile } from "../../../engine/work-tree/claims-file.ts";
import type { SetupStep } from "../../../languages/language.ts";
import { analyseBase } from "../../../proof/base-analysis.ts";
import { filesOfCommit } from "../../../proof/base-files.ts";
import { proseGates } from "../../../proof/broken-gate.ts";
import { redactorFor } from "../../../proof/redactor.ts";
import { askGit, git } from "../../../system/git/git.ts";
import {
  findRevision,
  hasUncommittedChanges,
  headOf,
  type Repository,
  type Revision,
  subjectOf,
} from "../../../system/git/repository.ts";
import { redactedJson } from "../../../system/redact.ts";
import { spoiledGates } from "../../found-gates/index.ts";
import { oneIssueOf } from "../../qualify/index.ts";
import type { CheckOptions } from "../options.ts";
import { checkedAgents, examinerFor } from "../prepare/agents.ts";
import { freezeContract, workFromGoal } from "../prepare/contract-input.ts";
import { requestFromIssue } from "../prepare/from-issue.ts";
import { openInput } from "../prepare/input.ts";
import { type Request, requestFromGoal, type Starting } from "../prepare/request.ts";
import { runMessages } from "../words/input.ts";
import { type Base, findBase } from "./base.ts";
import { commitOf, type UncommittedWork, uncommittedWork } from "./uncommitted.ts";
import { checkMessages } from "./words.ts";

/** A check that lacks only its yes. */
export interface PreparedCheck extends UncommittedWork {
  contract: Contract;
  request: Request;
  settings: Settings;
  setup: SetupStep[];
  claims: Claims | undefined;
  examiner: AgentChoice | undefined;
  base: Base;
  head: Revision;
  /** `head`, and the other side of a merge that is under way. */
  parents: string[];
  /** The work as one commit: `head`, or one of ours on top of it. */
  subject: Revision;
  judged: Judged;
  /** One for each gate that was found, and that the work keeps from running. `contract` is without those. */
  reviews: Finding[];
}

/** The issue as `run` reads it, but with no agent to draft a Plan. */
async function requestOfIssue(
  issue: string,
  options: CheckOptions,
  starting: Starting,
  repository: Repository,
  context: Context,
): Promise<Request> {
  const input = await openInput(issue, repository.root, context);
  if (input.kind === "spec")
    throw new InputError("not-an-issue", { file: issue, ...checkMessages[context.lang].checksOnlyIssues });
  // That an issue is closed or blocked speaks against starting work on it, and not against judging work.
  const loaded = { ...(input.kind === "plan" ? oneIssueOf(input, context) : input.loaded), holds: [] };
  const request = await requestFromIssue(loaded, options, starting, repository, { ...context, ask: undefined });
  if (request.refusal && !loaded.issue.plan)
    throw new InputError("no-gate", runMessages[context.lang].noTestsFound(repository.folder));
  return request;
}

function givenClaims(file: string, contract: Contract, repository: Repository, context: Context): Claims {
  const { claims, slip } = readClaimsFile(resolve(context.cwd, file), file, contract.criteria.length, context.lang);
  const redactor = redactorFor(repository, contract);
  if (slip && Object.keys(claims).length === 0) throw new InputError("bad-evidence", redactedJson(slip, redactor));
  if (slip) warn(context, { rule: "evidence", ...redactedJson(slip, redactor) });
  return redactedJson(claims, redactor);
}

async function warnOfOwnSettings({ commit, from }: Base, repository: Repository, context: Context): Promise<void> {
  const file = settingsFileIn(repository.root);
  if (!file) return;
  const [own, ofBase] = await Promise.all([
    askGit(repository, ["hash-object", "--", file]),
    askGit(repository, ["rev-parse", "--verify", "--quiet", `${commit}:${file}`]),
  ]);
  if (own !== ofBase) warn(context, { rule: "settings", ...checkMessages[context.lang].settingsOfBase(file, from) });
}

export async function prepareCheck(
  given: CheckOptions,
  here: Repository,
  context: Context,
): Promise<PreparedCheck | RunResult> {
  const words = checkMessages[context.lang];
  const { issue, evidence } = given;
  if (evidence !== undefined && issue === undefined) throw new InputError("usage", words.evidenceNeedsIssue);
  if (issue === undefined && examinerFor(given, {}, context)) throw new InputError("usage", words.examinerNeedsIssue);
  const takesEdits = given.base === undefined || given.uncommitted === true;
  const [head, merged] = await Promise.all([headOf(here), takesEdits ? findRevision(here, "MERGE_HEAD") : undefined]);
  const parents = merged ? [head.commit, merged.commit] : [head.commit];
  const base = await findBase(given.base, parents, here);
  const [settings, lastSubject, count] = await Promise.all([
    settingsAt(here, base.commit),
    subjectOf(here, head.commit),
    git(here, ["rev-list", "--count", `${base.commit}..${head.commit}`, "--"]),
  ]);
  const commits = Number(count);
  const starting = { base: base.commit, settings, findsGates: true };
  const goal = commits > 0 ? lastSubject || head.commit : words.uncommittedTitle;
  const request =
    issue === undefined
      ? await requestFromGoal(workFromGoal(goal, "auto"), given, starting, here)
      : await requestOfIssue(issue, given, starting, here, context);
  const [{ work }] = request.parts;
  if (request.refusal)
    return {
      ...emptyResult("not-ready", work.title, [work], request.refusal.findings),
      reason: words.checkPlanBlocked,
    };

  const repository = { ...here, folder: request.folder ?? here.folder };
  const options = { ...given, ...request.settled };
  const named = issue === undefined ? undefined : examinerFor(given, settings, context);
  const contract = await freezeContract(
    work,
    { ...starting, options, verifier: null, examiner: named },
    repository,
    context,
  );
  const claims = evidence === undefined ? undefined : givenClaims(evidence, contract, repository, context);
  const prose = proseGates(contract, context.lang);
  if (prose.length > 0) return emptyResult("broken-gate", contract.title, [contract], prose);

  const baseAnalysis = await analyseBase(repository, contract);
  const place = { baseAnalysis, redactor: redactorFor(repository, contract), mayCopy: false };
  const { examiner } = checkedAgents({ examiner: contract.examiner ? named : undefined }, place, repository, context);
  const inputs = [issue, evidence].flatMap((path) => path ?? []);
  const uncommitted = takesEdits
    ? await uncommittedWork({ head, contract, baseAnalysis, inputs }, repository, context)
    : { changes: [], strandedEdits: [] };
  const subject = await commitOf(uncommitted.changes, head, parents, repository);
  const judged = { from: base.from, commits, uncommitted: uncommitted.changes.length };
  const hasEdits = !takesEdits && (await hasUncommittedChanges(repository));
  if (subject.tree === base.tree && uncommitted.strandedEdits.length === 0) {
    const advice = takesEdits
      ? words.nothingInCheckout(base.from, base.commit.slice(0, 7))
      : words.nothingInCommits(base.from, hasEdits);
    const result = emptyResult(
      "refused",
      contract.title,
      [contract],
      [{ rule: "empty-change", severity: "violation", ...advice }],
    );
    return { ...result, judged: { ...judged, base: base.commit } };
  }
  if (hasEdits) warn(context, { rule: "uncommitted", ...words.editsLeftOut });
  if (!given.gate) await warnOfOwnSettings(base, repository, context);
  const site = { ...repository, files: baseAnalysis.files };
  const spoiled =
    request.found &&
    (await spoiledGates(request.found, site, await filesOfCommit(repository, subject.commit), context.lang));
  return {
    ...uncommitted,
    contract: withoutGates(contract, [...(spoiled?.keys() ?? [])]),
    reviews: [...(spoiled?.values() ?? [])],
    request,
    settings,
    setup: baseAnalysis.setup,
    claims,
    examiner,
    base,
    head,
    parents,
    subject,
    judged,
  };
}

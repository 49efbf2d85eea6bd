import { resolve } from "node:path";
import { obtainApproval } from "../../commands/consent.ts";
import { limitsFrom } from "../../commands/limits.ts";
import { settingsAt } from "../../commands/settings/settings.ts";
import type { Claims } from "../../core/contract/claims.ts";
import type { Contract } from "../../core/contract/contract.ts";
import { InputError } from "../../core/findings/errors.ts";
import { isOpenCriterion } from "../../core/findings/finding.ts";
import { type Context, inRepository, warn } from "../../engine/context.ts";
import { emptyResult, type RunResult } from "../../engine/results/result.ts";
import { readClaimsFile } from "../../engine/work-tree/claims-file.ts";
import type { Assessment } from "../../proof/assessment.ts";
import { analyseBase } from "../../proof/base-analysis.ts";
import { proseGates } from "../../proof/broken-gate.ts";
import { redactorFor } from "../../proof/redactor.ts";
import { askGit } from "../../system/git/git.ts";
import {
  findRevision,
  hasUncommittedChanges,
  headOf,
  type Repository,
  type Revision,
  subjectOf,
} from "../../system/git/repository.ts";
import { redactedJson } from "../../system/redact.ts";
import { begin } from "./drive-to-end.ts";
import type { CheckOptions } from "./options.ts";
import { pairCriteria } from "./pair.ts";
import { freezeContract, gated, workFromGoal } from "./prepare/contract-input.ts";
import { requestFromIssue } from "./prepare/from-issue.ts";
import { openInput } from "./prepare/input.ts";
import type { Request, Starting } from "./prepare/request.ts";
import { runMessages } from "./words/input.ts";

async function mergeBase(repository: Repository, ref: string, head: Revision): Promise<Revision> {
  const words = runMessages[repository.lang];
  const named = await findRevision(repository, ref);
  if (!named) throw new InputError("no-such-ref", words.noSuchRef(ref));
  const common = await askGit(repository, ["merge-base", named.commit, head.commit]);
  const base = common === undefined ? undefined : await findRevision(repository, common);
  if (!base) throw new InputError("no-merge-base", words.noMergeBase(ref));
  return base;
}

/** The issue as `run` reads it, but with no agent to draft a Plan. */
async function requestOfIssue(
  issue: string,
  options: CheckOptions,
  starting: Starting,
  repository: Repository,
  context: Context,
): Promise<Request> {
  const words = runMessages[context.lang];
  const input = await openInput(issue, repository.root, context);
  if (input.kind !== "issue") throw new InputError("not-an-issue", { file: issue, ...words.checksOnlyIssues });
  // That an issue is closed or blocked speaks against starting work on it, and not against judging work.
  const loaded = { ...input.loaded, holds: [] };
  const request = await requestFromIssue(loaded, options, starting, repository, { ...context, ask: undefined });
  if (request.refusal && !loaded.issue.plan) throw new InputError("no-gate", words.noGate);
  return request;
}

function givenClaims(file: string, contract: Contract, repository: Repository, context: Context): Claims {
  const { claims, slip } = readClaimsFile(resolve(context.cwd, file), file, contract.criteria.length, context.lang);
  const redactor = redactorFor(repository, contract);
  if (slip && Object.keys(claims).length === 0) throw new InputError("bad-evidence", redactedJson(slip, redactor));
  if (slip) warn(context, { rule: "evidence", ...redactedJson(slip, redactor) });
  return redactedJson(claims, redactor);
}

/** Judges the committed work on HEAD, whoever wrote it. */
export function check(options: CheckOptions, context: Context): Promise<RunResult> {
  return inRepository(context, async (repository) => {
    const words = runMessages[context.lang];
    const { issue, evidence } = options;
    if (evidence !== undefined && issue === undefined) throw new InputError("usage", words.evidenceNeedsIssue);
    const head = await headOf(repository);
    const base = await mergeBase(repository, options.base, head);
    const settings = await settingsAt(repository, base.commit);
    const subject = await subjectOf(repository, head.commit);
    const starting = { base: base.commit, settings };
    const request =
      issue === undefined ? undefined : await requestOfIssue(issue, options, starting, repository, context);
    const work =
      request?.parts[0].work ?? gated(workFromGoal(subject || head.commit, "auto"), options, settings, context.lang);
    if (request?.refusal)
      return {
        ...emptyResult("not-ready", work.title, [work], request.refusal.findings),
        reason: words.checkPlanBlocked,
      };
    const contract = await freezeContract(work, { ...starting, options, verifier: null }, repository, context);
    const claims = evidence === undefined ? undefined : givenClaims(evidence, contract, repository, context);
    const prose = proseGates(contract, context.lang);
    if (prose.length > 0) return emptyResult("broken-gate", contract.title, [contract], prose);
    if (head.tree === base.tree) {
      return emptyResult(
        "refused",
        contract.title,
        [contract],
        [{ rule: "empty-change", severity: "violation", ...words.nothingToCheck(options.base) }],
      );
    }
    if (await hasUncommittedChanges(repository)) warn(context, { rule: "uncommitted", ...words.uncommitted });
    const { setup } = await analyseBase(repository, contract);
    const proposal = { contract, setup, commit: head.commit };
    const approval = await obtainApproval(proposal, options, repository, context, request?.outsider);
    const limits = limitsFrom(options, limitsFrom(settings));
    const judged = { from: options.base, commits: 1, uncommitted: 0 };
    const start = {
      judged,
      base,
      subject: head,
      worker: null,
      judge: null,
      workerFiles: [],
      limits,
      approval,
      notify: null,
    };
    const pair = (found: Assessment): Promise<Claims> => pairCriteria(contract, found, context);
    const result = await begin([{ contract }], { ...start, claims }, claims ? {} : { pair }, repository, context);
    // The findings speak to an agent, whose file is not read here.
    return !claims && result.violations.some(isOpenCriterion) ? { ...result, reason: words.giveEvidence } : result;
  });
}

import { obtainApproval } from "../../commands/consent.ts";
import { type Context, inRepository, warn } from "../../engine/context.ts";
import { hasUncommittedChanges } from "../../system/git/repository.ts";
import { begin } from "./drive-to-end.ts";
import { notify } from "./notify.ts";
import type { RunOptions } from "./options.ts";
import { checkSandbox, prepareRun, withDraftCost, withSoundGates } from "./prepare/prepare.ts";
import { type ProposedResult, withPullRequest } from "./pull-request/open.ts";
import { announce, findTarget, type PullRequestOptions } from "./pull-request/target.ts";
import { runMessages } from "./words/input.ts";

export function run(given: RunOptions & PullRequestOptions, context: Context): Promise<ProposedResult> {
  return inRepository(context, async (repository) => {
    const target = given.pr ? await findTarget(given, repository, context) : undefined;
    const prepared = await prepareRun(given, repository, context);
    // A command from the settings has had no yes yet.
    if ("outcome" in prepared) return notify(given.notify, prepared, context);
    const { proposal, request, options, watch } = prepared;
    await checkSandbox(prepared, context);
    if (await hasUncommittedChanges(repository))
      warn(context, { rule: "uncommitted", ...runMessages[context.lang].uncommitted });
    if (target) await announce(target, repository, context);
    const approval = await obtainApproval(proposal, options, repository, context, request.outsider);
    const { parts, start } = await withSoundGates(prepared, repository, context);
    const ended = await begin(parts, { ...start, approval }, watch, repository, context);
    return withPullRequest(withDraftCost(ended, request, context.lang), target, repository, context);
  });
}

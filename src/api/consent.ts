import { detectedAgent } from "../agents/choose.ts";
import { isInWorkerOn } from "../engine/worker-mark.ts";
import { DeclinedError, NeedsPersonError } from "../findings/errors.ts";
import { plainText } from "../findings/text.ts";
import { runMessages } from "../messages/run.ts";
import type { Approval } from "../proof/proof-file.ts";
import { UnansweredError } from "../questions/question.ts";
import { type Proposal, renderProposal } from "../render/proposal.ts";
import type { Repository } from "../system/git/repository.ts";
import type { Context } from "./context.ts";
import type { LoadedIssue } from "./issue-source.ts";

export interface ConsentOptions {
  yes?: boolean;
  trustDigest?: string;
}

/** Shows what will run, and returns only with a yes. */
export async function obtainApproval(
  proposal: Proposal,
  { yes, trustDigest }: ConsentOptions,
  repository: Repository,
  context: Context,
  outsider?: LoadedIssue["outsider"],
): Promise<Approval> {
  const words = runMessages[context.lang];
  if (isInWorkerOn(repository)) throw new NeedsPersonError("self-approval", words.selfApproval);
  const isTrusted = outsider !== undefined && [trustDigest, `sha256:${trustDigest}`].includes(outsider.digest);
  const unread = isTrusted ? undefined : outsider;
  const { title, issue } = proposal.contract;
  const frozenText = unread
    ? `${words.outsiderWrote(unread.author)}\n${plainText(`${title}\n\n${issue?.text}`).replace(/^/gm, "  │ ")}\n\n`
    : "";
  const text = plainText(frozenText) + renderProposal(proposal, context.lang);
  context.onProgress?.({ type: "proposal", text });

  const insideAgent = detectedAgent(context.env) ?? null;
  const byFlag: Approval = { by: isTrusted ? "trusted-digest" : "flag", insideAgent };
  if (yes && !unread) return byFlag;
  const question = { id: "approve", text: words.approve, options: ["yes", "no"] };
  const answer = await context.ask?.(question);
  if (unread && answer?.by !== "prompt")
    throw new NeedsPersonError("untrusted-issue", words.untrusted(unread.author, unread.digest));
  if (!answer) throw new UnansweredError({ ...question, text: `${text}\n${question.text}` }, words.needsYes);
  if (!/^(?:y|yes|はい)$/i.test(answer.value.normalize("NFKC").trim()))
    throw new DeclinedError("declined", words.declined);
  return answer.by === "prompt" ? { by: "prompt", insideAgent } : byFlag;
}

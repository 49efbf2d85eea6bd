// A workflow's history is kept long and read by many, so it gets none of the text of an issue, a command, a finding or an agent.

import { createHmac } from "node:crypto";
import type { Claims } from "../../core/contract/claims.ts";
import type { Contract } from "../../core/contract/contract.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { Event, EventOf, Limits } from "../core/events.ts";
import { keyOf } from "../core/state.ts";

const NO_WORDS = { message: "" };
const SOMEBODY = { kind: "command", command: "" } as const;

const withoutPaths = ({ sandbox: _, ...limits }: Limits): Limits => limits;

function stripStart(event: EventOf<"started">): Event {
  const { type, version, runId, contracts, base, subject, draftCostUsd, draftKnownCostUsd, worker, judge } = event;
  const limits = withoutPaths(event.limits);
  const { mode, verifier, examiner } = contracts[0].contract;
  const [{ task }] = contracts;
  const texts = { title: "", goal: "", folder: "", issue: null, setup: null, verifier: verifier === null ? null : "" };
  const lists = { criteria: [], tests: [], gates: [], hiddenGates: [], scope: [], carry: [], knownFailures: [] };
  const contract: Contract = {
    version: 1,
    mode,
    base: base.commit,
    passEnv: [],
    ...texts,
    ...lists,
    ...(examiner && { examiner: "somebody" }),
  };
  return {
    ...{ type, version, runId, base, subject, limits, draftCostUsd, draftKnownCostUsd },
    contracts: [{ contract, digest: "", ...(task && { task: { ...task, marks: undefined } }) }],
    ...(event.plan && { plan: { title: "", statuses: null } }),
    worker: worker && SOMEBODY,
    judge: judge && SOMEBODY,
    ...(examiner && { examiner: SOMEBODY }),
    workerFiles: [],
    approval: { by: event.approval.by, insideAgent: null },
    notify: null,
  };
}

/** Violations count by their rule alone. Reviews are told apart, since each is fed back once. */
function stripFindings(findings: readonly Finding[], tag: (text: string) => string): Finding[] {
  const stripped = findings.flatMap((finding): Finding[] => {
    const { rule, severity } = finding;
    if (severity === "review") return [{ rule, severity, message: tag(keyOf(finding)) }];
    return severity === "violation" ? [{ rule, severity, ...NO_WORDS }] : [];
  });
  return [...new Map(stripped.map((finding) => [keyOf(finding), finding])).values()];
}

/** The event of a run with one contract, cut down to what `fold` and `decide` need to choose the same kind of step. */
export function stripEvent(event: Event, salt: string): Event {
  const tag = (text: string): string => createHmac("sha256", salt).update(text).digest("base64url").slice(0, 22);
  // It matters only whether they are the same as before.
  const tagged = (claims: Claims | undefined): Claims | undefined => claims && { [tag(JSON.stringify(claims))]: {} };
  switch (event.type) {
    case "started":
      return stripStart(event);
    case "baseline":
      return { ...event, findings: stripFindings(event.findings, tag), digest: "" };
    case "published":
      return { ...event, branch: "" };
    case "turn-ended": {
      const { said: _, unreadable: __, denied: ___, claims, claimsFault, ...rest } = event;
      const claimed = { claims: tagged(claims), claimsFault: claimsFault && "unreadable" };
      return { ...rest, ...claimed, detail: "", blocked: event.blocked && "blocked", strandedEdits: [] };
    }
    case "turned-away":
      return { ...event, reason: NO_WORDS, claims: tagged(event.claims) };
    case "exam-set":
      return { ...event, exam: { files: [], refusedFiles: [], tests: [], unread: event.exam.unread?.slice(0, 0) } };
    case "checked":
    case "examined":
    case "briefed":
    case "judged": {
      const { commit, tree, findings } = event.assessment;
      const lists = { setup: [], gates: [], guards: [], criteria: [], flaky: [] };
      const assessment = { commit, tree, findings: stripFindings(findings, tag), ...lists };
      return { ...event, assessment, signature: tag(event.signature) };
    }
    case "task-ended":
      return { ...event, reason: null, setAsideOn: null };
    case "stopped":
      return { type: event.type, outcome: event.outcome, reason: null };
    case "resumed":
      return { ...event, limits: withoutPaths(event.limits), hint: event.hint === null ? null : "" };
    case "accepted":
      return { ...event, acceptance: { ...event.acceptance, by: "" } };
    case "rebased":
    case "carried":
      throw new Error("A run that was moved to another base was handed to a worker");
    case "exam-added":
    case "turn-started":
    case "waited":
      return event;
  }
}

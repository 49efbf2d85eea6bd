import type { AgentChoice } from "../../agents/agent.ts";
import { askForReport } from "../../agents/ask.ts";
import { digestOf } from "../../core/contract/digest.ts";
import { listsLacking } from "../../core/contract/evidence-words.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { oneLine, plainText, shorten } from "../../core/findings/text.ts";
import type { Assessment } from "../../proof/assessment.ts";
import { withTargetVariable } from "../../proof/gates/run-gate.ts";
import { guardMessages } from "../../proof/guards/words.ts";
import { Budget, budgetOf } from "../core/budget.ts";
import type { Event } from "../core/events.ts";
import { taskOf } from "../core/tasks.ts";
import type { Session } from "../session.ts";
import { requestFor, unanswered } from "./agent-call.ts";

const LONGEST_REPORT = 8000;
/**
 * Hands a task's briefs to an agent that may only read. A complete report goes to a person for review; one that lacks a
 * criterion's line fails.
 */
export async function briefSubagent(session: Session, agent: AgentChoice, assessment: Assessment): Promise<Event> {
  const { state, gateRunner, gateContext, watch } = session;
  const { contract, head } = state;
  const words = guardMessages[gateContext.repository.lang];
  const findings: Finding[] = [];
  // The event that this step records holds the cost of its own calls alone.
  const budget = new Budget({ maxBudgetUsd: budgetOf(state).leftUsd });
  for (const { target, prompt, afterFirst, evidenceWords } of taskOf(state)?.briefs ?? []) {
    if (afterFirst && findings[0]?.severity === "violation") break;
    await gateRunner.prepare({ commit: head.commit, code: head.commit, activity: "gate" });
    watch.onProgress?.({ type: "doing", what: "subagent" });
    const request = requestFor(session, prompt, gateRunner.root, "subagent");
    const env = withTargetVariable(request.env, target);
    const { text, stop } = await budget.spend((budgetUsd) => askForReport(agent, { ...request, env, budgetUsd }));
    const turnedAway = unanswered(stop, budget.spent, state);
    if (turnedAway) return turnedAway;
    const report = stop.kind === "done" ? text : "";
    const [omitted] = watch.planFormat.omittedFrom(report, contract.criteria);
    const lacking = listsLacking(evidenceWords, report);
    const fault =
      omitted === undefined
        ? lacking.length > 0 && words.evidenceLacking("(subagent)", lacking)
        : words.subagentOmits(oneLine(omitted));
    const detail = shorten(plainText(stop.kind === "failed" ? stop.detail : text).trim(), LONGEST_REPORT);
    findings.push({
      rule: "subagent",
      severity: fault ? "violation" : "review",
      ...(fault || words.subagentReport(target)),
      detail,
    });
  }
  return {
    type: "briefed",
    assessment: { ...assessment, findings: [...assessment.findings, ...findings] },
    signature: digestOf(findings.map(({ message }) => message)),
    ...budget.spent,
  };
}

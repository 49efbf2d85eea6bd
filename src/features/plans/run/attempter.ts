import { join } from "node:path";
import type { AgentChoice } from "../../../agents/agent.ts";
import { ReadOnlyAgent, whyStopped } from "../../../commands/read-only-agent.ts";
import { listsLacking } from "../../../core/contract/evidence-words.ts";
import { EnvironmentError } from "../../../core/findings/errors.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Context } from "../../../engine/context.ts";
import { Budget } from "../../../engine/core/budget.ts";
import type { Limits } from "../../../engine/core/events.ts";
import { agentEnvironment, gateEnvironment } from "../../../languages/environment.ts";
import { type GateCall, runGate, withTargetVariable } from "../../../proof/gates/run-gate.ts";
import type { Environment, Redactor } from "../../../system/redact.ts";
import { describeMechanism } from "../mechanism.ts";
import type { Task } from "../task.ts";
import { gateRunMessages } from "../words/run.ts";
import { type GateAttempt, wordsFault } from "./attempt.ts";
import type { Briefs } from "./briefs.ts";
import { claimsIn, subagentPrompt } from "./subagent.ts";

/** Where gates run, and what they may use. */
export interface GateSettings {
  root: string;
  /** Marked as a worker's, so that a gate cannot approve anything. */
  env: Environment;
  passEnv: string[];
  /** It knows the secrets of the files that the settings carry, which a gate here reads in place. */
  redactor: Redactor;
  limits: Limits;
  agent: AgentChoice | undefined;
  /** A folder that is thrown away. */
  scratch: string;
  verbose?: boolean;
}

type Captured = Omit<GateAttempt, "target" | "what"> & { what?: string };

/** Carries out a gate's mechanism for one target, and says what came of it. */
export class Attempter {
  private readonly budget: Budget;
  readonly redactor: Redactor;

  constructor(
    private readonly settings: GateSettings,
    private readonly context: Context,
  ) {
    this.redactor = settings.redactor;
    this.budget = new Budget(settings.limits);
  }

  async attempt(task: Task, target: string | undefined, briefs: Briefs): Promise<GateAttempt> {
    const { mechanism } = task;
    const { lang, signal } = this.context;
    const what = mechanism.kind === "inspect" ? mechanism.what : describeMechanism(mechanism);
    let captured: Captured = { ending: "", output: "" };
    if (mechanism.kind === "command" || mechanism.kind === "http") captured = await this.run(mechanism, task, target);
    if (mechanism.kind === "subagent") captured = await this.subagent(briefs.get(target) ?? "", task, target);
    // A gate that was cut short has neither passed nor failed.
    if (signal?.aborted) throw new EnvironmentError("interrupted", gateRunMessages[lang].interrupted);
    return { target, ...captured, what: this.redactor.text(captured.what ?? what) };
  }

  private async run(
    action: GateCall["action"],
    { evidenceWords }: Task,
    target: string | undefined,
  ): Promise<Captured> {
    const { root, passEnv, limits, redactor } = this.settings;
    const { lang, signal } = this.context;
    const words = gateRunMessages[lang];
    const env = gateEnvironment(this.settings.env, root, root, passEnv);
    const place = { cwd: root, env, timeoutMs: limits.gateTimeoutS * 1000, signal, redactor };
    const result = await runGate({ action, target, evidenceWords }, place);
    const { what, exitCode, status, timedOut, output } = result;
    const isRedirect = status !== undefined && status >= 300 && status < 400;
    const fault = result.succeeded ? wordsFault(result.lacking, lang) : isRedirect ? words.redirected : "";
    if (status !== undefined) return { what, fault, output, ending: `HTTP ${status}` };
    const late = timedOut && words.timedOut(limits.gateTimeoutS);
    if ("url" in action) return { what, fault, output: "", ending: late || words.noAnswer(oneLine(output)) };
    return { fault, output, ending: late || (exitCode === null ? words.killed : `exit ${exitCode}`) };
  }

  private async subagent(brief: string, task: Task, target: string | undefined): Promise<Captured> {
    const { root, limits, agent, scratch, verbose } = this.settings;
    const { lang } = this.context;
    const words = gateRunMessages[lang];
    if (!agent) throw new Error("A subagent's gate was started with no agent.");
    const env = withTargetVariable(agentEnvironment(this.settings.env, root, root), target);
    const setting = {
      folder: root,
      scratch: join(scratch, "agent"),
      env,
      limits,
      shared: { budget: this.budget, jobs: 1 },
      verbose,
      redactor: this.redactor,
    };
    const { text, stop } = await new ReadOnlyAgent(agent, setting, this.context).report(
      subagentPrompt(brief, task.criteria, target),
    );
    if (stop.kind === "timeout") return { ending: words.timedOut(limits.turnTimeoutS), output: text, fault: "" };
    const why = stop.kind === "interrupted" ? undefined : whyStopped(stop, lang);
    if (why) throw new EnvironmentError("agent-error", { ...why, message: words.agentFailed(why.message) });
    // The agent saw the criteria with their secrets masked.
    const claims = claimsIn(text, task.criteria.map(this.redactor.text));
    const missing = task.criteria.filter((_, at) => claims[at] === undefined).map((one) => oneLine(one, 100));
    const fault =
      missing.length > 0 ? words.lacksLines(missing) : wordsFault(listsLacking(task.evidenceWords, text), lang);
    return { ending: words.answered, output: text, fault, claims: claims.map((claim) => claim ?? "") };
  }
}

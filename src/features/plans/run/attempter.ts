import { join } from "node:path";
import type { AgentChoice } from "../../../agents/agent.ts";
import { ReadOnlyAgent, whyStopped } from "../../../commands/read-only-agent.ts";
import { listsLacking } from "../../../core/contract/evidence-words.ts";
import { describeRequest, type HttpRequest, withTarget } from "../../../core/contract/http.ts";
import { EnvironmentError } from "../../../core/findings/errors.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Context } from "../../../engine/context.ts";
import type { Limits } from "../../../engine/core/events.ts";
import { addCall, leftOf, NOTHING_SPENT } from "../../../engine/core/spending.ts";
import { agentEnvironment, gateEnvironment } from "../../../languages/environment.ts";
import { isSuccess, sendRequest } from "../../../system/http.ts";
import { runJob } from "../../../system/job.ts";
import type { Environment, Redactor } from "../../../system/redact.ts";
import { describeMechanism } from "../mechanism.ts";
import type { Task } from "../task.ts";
import { gateRunMessages } from "../words/run.ts";
import { type Attempt, wordsFault } from "./attempt.ts";
import type { Briefs } from "./briefs.ts";
import { claimsIn, subagentPrompt } from "./subagent.ts";

/** Where gates run, and what they may use. */
export interface Site {
  root: string;
  /** Marked as a worker's, so that a gate cannot approve anything. */
  env: Environment;
  passEnv: string[];
  /** It knows the secrets of the files that the settings carry, which a gate here reads in place. */
  redactor: Redactor;
  limits: Limits;
  /** The user has named a budget, so an agent that reports no cost is not asked again. */
  hasOwnBudget: boolean;
  agent: AgentChoice | undefined;
  /** A folder that is thrown away. */
  scratch: string;
  verbose?: boolean;
}

type Captured = Omit<Attempt, "target" | "what">;

/** Carries out a gate's mechanism for one target, and says what came of it. */
export class Attempter {
  private spending = NOTHING_SPENT;
  readonly redactor: Redactor;

  constructor(
    private readonly site: Site,
    private readonly context: Context,
  ) {
    this.redactor = site.redactor;
  }

  async attempt(task: Task, target: string | undefined, briefs: Briefs): Promise<Attempt> {
    const { mechanism } = task;
    const { lang, signal } = this.context;
    let what = mechanism.kind === "inspect" ? mechanism.what : describeMechanism(mechanism);
    let captured: Captured = { ending: "", output: "" };
    if (mechanism.kind === "command") captured = await this.command(mechanism.command, task, target);
    if (mechanism.kind === "subagent") captured = await this.subagent(briefs.get(target) ?? "", task, target);
    if (mechanism.kind === "http") {
      const request = { method: mechanism.method, url: withTarget(mechanism.url, target ?? "") };
      [what, captured] = [describeRequest(request), await this.request(request, task)];
    }
    // What was cut short neither passed nor failed.
    if (signal?.aborted) throw new EnvironmentError("interrupted", gateRunMessages[lang].interrupted);
    return { target, what: this.redactor.text(what), ...captured };
  }

  private async command(command: string, task: Task, target: string | undefined): Promise<Captured> {
    const { root, env, passEnv, limits } = this.site;
    const { lang, signal } = this.context;
    const words = gateRunMessages[lang];
    let lacking = task.evidenceWords;
    const { exitCode, timedOut, output } = await runJob({
      command,
      cwd: root,
      env: { ...gateEnvironment(env, root, root, passEnv), ...(target !== undefined && { TARGET: target }) },
      timeoutMs: limits.gateTimeoutS * 1000,
      signal,
      redactor: this.redactor,
      // `output` leaves out the middle of a long one.
      onLine: (line) => {
        lacking = listsLacking(lacking, line);
      },
    });
    const ending = timedOut
      ? words.timedOut(limits.gateTimeoutS)
      : exitCode === null
        ? words.killed
        : `exit ${exitCode}`;
    return { ending, output, fault: timedOut || exitCode !== 0 ? "" : wordsFault(lacking, lang) };
  }

  private async request(request: HttpRequest, task: Task): Promise<Captured> {
    const { lang, signal } = this.context;
    const words = gateRunMessages[lang];
    const { gateTimeoutS } = this.site.limits;
    const result = await sendRequest({ ...request, timeoutMs: gateTimeoutS * 1000, signal, redactor: this.redactor });
    const { status, body, timedOut } = result;
    if (status === null)
      return { ending: timedOut ? words.timedOut(gateTimeoutS) : words.noAnswer(oneLine(body)), output: "", fault: "" };
    const ending = `HTTP ${status}`;
    if (!isSuccess(result))
      return { ending, output: body, fault: status >= 300 && status < 400 ? words.redirected : "" };
    return { ending, output: body, fault: wordsFault(listsLacking(task.evidenceWords, `${ending}\n${body}`), lang) };
  }

  private async subagent(brief: string, task: Task, target: string | undefined): Promise<Captured> {
    const { root, limits, agent, scratch, verbose } = this.site;
    const { lang } = this.context;
    const words = gateRunMessages[lang];
    if (!agent) throw new Error("A subagent's gate was started with no agent.");
    const env = { ...agentEnvironment(this.site.env, root, root), ...(target !== undefined && { TARGET: target }) };
    const isUncountable = this.site.hasOwnBudget && this.spending.costUnknown && this.spending.dearestUsd === undefined;
    const left = { ...limits, maxBudgetUsd: isUncountable ? 0 : leftOf(limits.maxBudgetUsd, this.spending) };
    const setting = {
      folder: root,
      scratch: join(scratch, "agent"),
      env,
      limits: left,
      verbose,
      redactor: this.redactor,
    };
    const reply = await new ReadOnlyAgent(agent, setting, this.context).report(
      subagentPrompt(brief, task.criteria, target),
    );
    this.spending = addCall(this.spending, reply, reply.stop.kind === "timeout");
    const { text, stop } = reply;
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

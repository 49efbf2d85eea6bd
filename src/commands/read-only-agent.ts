import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod";
import type { AgentChoice, AgentReply, AgentRequest, Stop } from "../agents/agent.ts";
import { ask, askForReport } from "../agents/ask.ts";
import type { Advice, Locale } from "../core/locale.ts";
import type { Context } from "../engine/context.ts";
import { Budget, type Cost } from "../engine/core/budget.ts";
import type { Limits } from "../engine/core/events.ts";
import { createRedactor, type Environment, type Redactor } from "../system/redact.ts";
import type { Policy } from "../system/sandbox/policy.ts";
import { agentChoiceMessages } from "./words/agent-choice.ts";

export interface AgentSetting {
  /** Where the agent starts. It is thrown away, since a shell command cannot be made read-only. */
  folder: string;
  /** For logs and the files that a CLI's flags point at. */
  scratch: string;
  env: Environment;
  sandbox?: Policy;
  limits: Limits;
  /** A budget that is shared with other agents, and how many of them run at a time. It replaces that of `limits`. */
  shared?: { budget: Budget; jobs: number };
  verbose?: boolean;
  /** It is given when there are secrets beyond the environment's, such as those of carried files. */
  redactor?: Redactor;
}

/** An agent that is asked questions outside any run, and what it has cost. */
export class ReadOnlyAgent {
  private readonly budget: Budget;

  constructor(
    private readonly choice: AgentChoice,
    private readonly setting: AgentSetting,
    private readonly context: Context,
  ) {
    this.budget = setting.shared?.budget ?? new Budget({ maxBudgetUsd: setting.limits.maxBudgetUsd });
  }

  get cost(): Required<Cost> {
    return this.budget.spent;
  }

  async ask<T>(prompt: string, schema: z.ZodType<T>): Promise<AgentReply & { answer: T | undefined }> {
    return { answer: undefined, ...(await this.send(prompt, (request) => ask(this.choice, request, schema))) };
  }

  /** Asks for a reply in prose, which comes back as `text`. */
  report(prompt: string): Promise<AgentReply> {
    return this.send(prompt, (request) => askForReport(this.choice, request));
  }

  private send<Reply extends AgentReply>(
    prompt: string,
    call: (request: AgentRequest) => Promise<Reply>,
  ): Promise<Reply | AgentReply> {
    const { folder, scratch, env, sandbox, limits, verbose, shared } = this.setting;
    const { lang, signal, onProgress } = this.context;
    for (const path of [folder, scratch]) mkdirSync(path, { recursive: true });
    const { redactor = createRedactor(this.context.env) } = this.setting;
    const request = {
      prompt: redactor.text(prompt),
      folder,
      scratch,
      log: join(scratch, "agent.log"),
      env,
      sandbox,
      redactor,
      lang,
      timeoutMs: limits.turnTimeoutS * 1000,
      signal,
      onStep: verbose ? (text: string) => onProgress?.({ type: "agent-step", text }) : undefined,
    };
    return this.budget.spend((budgetUsd) => call({ ...request, budgetUsd }), shared?.jobs);
  }
}

/** Undefined for an agent that ended well. */
export function whyStopped(stop: Stop, lang: Locale): Advice | undefined {
  if ("detail" in stop) return { message: stop.detail, ...(stop.kind === "unusable" && { fix: stop.fix }) };
  return stop.kind === "done" ? undefined : { message: agentChoiceMessages[lang].stopped[stop.kind] };
}

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { AgentChoice, AgentReply } from "../../../agents/agent.ts";
import { dollars } from "../../../commands/display/lines.ts";
import { limitsFrom } from "../../../commands/limits.ts";
import { ReadOnlyAgent, whyStopped } from "../../../commands/read-only-agent.ts";
import { folderOf, joinPath } from "../../../core/contract/paths.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Budget } from "../../../engine/core/budget.ts";
import { agentEnvironment } from "../../../languages/environment.ts";
import { readWithin, remove } from "../../../system/files.ts";
import { runPool } from "../../../system/pool.ts";
import { createRedactor } from "../../../system/redact.ts";
import { temporaryFolder } from "../../../system/temporary.ts";
import { type GradedDocument, rowOf } from "../document.ts";
import { allPaths, type DocumentSet, orProblem } from "../document-set.ts";
import type { Aspect } from "../rubric.ts";
import type { Store } from "../stored/store.ts";
import { gradeMessages } from "../words/grade.ts";
import { anyAnswer, endsInBrokenAnswer, readAnswer } from "./answer.ts";
import type { Judge, Round } from "./judge.ts";
import { promptFor } from "./prompt.ts";

export interface JudgeSettings {
  budget: Budget;
  jobs: number;
  timeoutS: number;
}

const MOST_NEIGHBOURS = 30;
const LINKED = /(?:\]\(|\]: )<?([^\s()<>#]{1,300}\.md)\b/gi;

export class ModelJudge implements Judge {
  private readonly redact: (text: string) => string;
  private shareable = new Set<string>();

  constructor(
    readonly name: string,
    private readonly choice: AgentChoice,
    private readonly terms: JudgeSettings,
    private readonly documentSet: DocumentSet,
    private readonly store: Store,
  ) {
    this.redact = createRedactor(documentSet.context.env).text;
  }

  async judge(documents: readonly GradedDocument[]): Promise<Round> {
    const { documentSet, store, name } = this;
    const { budget, jobs } = this.terms;
    const { lang, signal, onProgress } = documentSet.context;
    const words = gradeMessages[lang];
    const round: Round = { handled: [] };
    let ended = 0;
    if (this.choice.kind === "cli") this.shareable = new Set(await allPaths(documentSet));
    budget.forgetPrices();
    const show = (): void => {
      const spent = budget.spent.knownCostUsd > 0 ? ` · ${dollars(budget.spent.knownCostUsd)}` : "";
      onProgress?.({ type: "doing", what: "judge", command: `${name} · ${ended}/${documents.length}${spent}` });
    };
    const mayStart = (): boolean => !round.stopped && budget.coversAnotherCall;
    if (documents.length > 0) show();
    await runPool(documents, { jobs, signal, mayStart }, async (document) => {
      const reply = await this.ask(document);
      const { stop } = reply;
      // Neither is the judge's fault, so neither is a failed attempt.
      if (stop.kind === "interrupted" || stop.kind === "budget") return;
      // The next document would fare no better. A command's exit code proves no such thing.
      if (this.choice.kind === "cli" && (stop.kind === "unusable" || stop.kind === "rate-limit"))
        round.stopped = { reason: "agent-error", message: stop.detail, fix: "fix" in stop ? stop.fix : words.tryLater };
      const outcome = this.read(reply, document);
      const write = (): GradedDocument =>
        typeof outcome === "string" ? store.failure(document, outcome, name) : store.grade(document, outcome, name);
      const stored = orProblem(documentSet, write);
      ended += 1;
      if (!stored) return;
      round.handled.push(stored);
      const { verdict, score } = rowOf(stored);
      const result = typeof outcome === "string" ? words.failed : `${verdict} ${score}`;
      onProgress?.({ type: "agent-step", text: `${document.path}: ${result}` });
      if (ended < documents.length) show();
    });
    if (ended < documents.length)
      round.stopped ??= signal?.aborted
        ? { reason: "interrupted", ...words.interrupted }
        : {
            reason: "budget",
            ...(budget.isUncountable ? words.noCost : words.overBudget(dollars(budget.spent.knownCostUsd))),
          };
    return round;
  }

  /** The judge's findings, or why the attempt failed. */
  private read({ stop, text, answer }: AgentReply & { answer: unknown }, document: GradedDocument): Aspect[] | string {
    const { lang } = this.documentSet.context;
    const why = whyStopped(stop, lang);
    if (why) return oneLine(why.message, 500);
    return readAnswer(endsInBrokenAnswer(text) ? undefined : answer, document, lang);
  }

  /** An agent gets redacted copies of the document and of those it links to, and not the folder that holds `.env`. */
  private layOut({ path, text }: GradedDocument, folder: string): string {
    const linked = Array.from(text.matchAll(LINKED), ([, target = ""]) => joinPath(folderOf(path), target));
    const others = [...new Set(linked)].filter((other) => this.shareable.has(other)).slice(0, MOST_NEIGHBOURS);
    for (const file of [...others, path]) {
      const content = file === path ? text : readWithin(this.documentSet.root, file);
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      if (content !== undefined) writeFileSync(join(folder, file), this.redact(content));
    }
    return folder;
  }

  private async ask(document: GradedDocument): Promise<AgentReply & { answer: unknown }> {
    const { root, context } = this.documentSet;
    const { budget, jobs, timeoutS } = this.terms;
    const scratch = temporaryFolder("judge");
    try {
      const folder = this.choice.kind === "cli" ? this.layOut(document, join(scratch, "documents")) : root;
      const env = { ...agentEnvironment(context.env, root, root), DONEWHEN_DOCUMENT: document.path };
      const limits = limitsFrom({ turnTimeout: timeoutS });
      const reader = new ReadOnlyAgent(
        this.choice,
        { folder, scratch, env, limits, shared: { budget, jobs } },
        context,
      );
      return await reader.ask(promptFor(document, context.lang, this.redact), anyAnswer);
    } finally {
      remove(scratch);
    }
  }
}

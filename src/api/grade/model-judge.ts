import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { AgentChoice, AgentReply } from "../../agents/agent.ts";
import { folderOf, joinPath } from "../../contract/paths.ts";
import { oneLine } from "../../findings/text.ts";
import { anyAnswer, endsInBrokenAnswer, readAnswer } from "../../grade/answer.ts";
import type { Budget } from "../../grade/budget.ts";
import { type Document, rowOf } from "../../grade/document.ts";
import { promptFor } from "../../grade/prompt.ts";
import type { Aspect } from "../../grade/rubric.ts";
import { gradeMessages } from "../../messages/grade.ts";
import { dollars } from "../../render/lines.ts";
import { agentEnvironment } from "../../system/environment.ts";
import { readWithin, remove } from "../../system/files.ts";
import { runPool } from "../../system/pool.ts";
import { createRedactor } from "../../system/redact.ts";
import { temporaryFolder } from "../../system/temporary.ts";
import { limitsFrom } from "../limits.ts";
import { Reader, whyStopped } from "../reader.ts";
import type { Judge, Round } from "./judge.ts";
import { allPaths, orProblem, type Shelf } from "./shelf.ts";
import type { Store } from "./store.ts";

export interface Terms {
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
    private readonly terms: Terms,
    private readonly shelf: Shelf,
    private readonly store: Store,
  ) {
    this.redact = createRedactor(shelf.context.env).text;
  }

  async judge(documents: readonly Document[]): Promise<Round> {
    const { shelf, store, name } = this;
    const { budget, jobs } = this.terms;
    const { lang, signal, onProgress } = shelf.context;
    const words = gradeMessages[lang];
    const round: Round = { handled: [] };
    let ended = 0;
    if (this.choice.kind === "cli") this.shareable = new Set(await allPaths(shelf));
    budget.forgetPrices();
    const show = (): void => {
      const spent = budget.spentUsd > 0 ? ` · ${dollars(budget.spentUsd)}` : "";
      onProgress?.({ type: "doing", what: "judge", command: `${name} · ${ended}/${documents.length}${spent}` });
    };
    const mayStart = (): boolean => !round.stopped && budget.mayStart();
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
      const write = (): Document =>
        typeof outcome === "string" ? store.failure(document, outcome, name) : store.grade(document, outcome, name);
      const stored = orProblem(shelf, write);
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
        : { reason: "budget", ...(budget.cannotBeKept ? words.noCost : words.overBudget(dollars(budget.spentUsd))) };
    return round;
  }

  /** The judge's findings, or why the attempt failed. */
  private read({ stop, text, answer }: AgentReply & { answer: unknown }, document: Document): Aspect[] | string {
    const { lang } = this.shelf.context;
    const why = whyStopped(stop, lang);
    if (why) return oneLine(why.message, 500);
    return readAnswer(endsInBrokenAnswer(text) ? undefined : answer, document, lang);
  }

  /** An agent gets redacted copies of the document and of those it links to, and not the folder that holds `.env`. */
  private layOut({ path, text }: Document, folder: string): string {
    const linked = Array.from(text.matchAll(LINKED), ([, target = ""]) => joinPath(folderOf(path), target));
    const others = [...new Set(linked)].filter((other) => this.shareable.has(other)).slice(0, MOST_NEIGHBOURS);
    for (const file of [...others, path]) {
      const content = file === path ? text : readWithin(this.shelf.root, file);
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      if (content !== undefined) writeFileSync(join(folder, file), this.redact(content));
    }
    return folder;
  }

  private async ask(document: Document): Promise<AgentReply & { answer: unknown }> {
    const { root, context } = this.shelf;
    const { budget, timeoutS } = this.terms;
    const scratch = temporaryFolder("judge");
    const share = budget.reserve();
    try {
      const folder = this.choice.kind === "cli" ? this.layOut(document, join(scratch, "documents")) : root;
      const env = { ...agentEnvironment(context.env, root, root), DONEWHEN_DOCUMENT: document.path };
      const limits = limitsFrom({ maxBudget: share, turnTimeout: timeoutS });
      const reader = new Reader(this.choice, { folder, scratch, env, limits }, context);
      const reply = await reader.ask(promptFor(document, context.lang, this.redact), anyAnswer);
      budget.settle(share, reply.costUsd, reply.stop.kind === "done");
      return reply;
    } finally {
      remove(scratch);
    }
  }
}

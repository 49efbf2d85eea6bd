// One turn over the Agent Client Protocol: https://agentclientprotocol.com/protocol/overview
import type { Readable } from "node:stream";
import type { ClientContext, RequestPermissionRequest, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import { isObject, type JsonObject, objectOf, textOf } from "../../core/contract/json.ts";
import type { AcpHabits, CliEnding } from "../adapters/adapter.ts";
import type { Call, Dialogue } from "../dialogue.ts";
import { shortLine } from "../lines.ts";
import { withoutCommand, withSchema } from "../prompt.ts";
import { agentMessages } from "../words.ts";
import { client, PROTOCOL_VERSION, RequestError } from "./acp-sdk.ts";
import { complaintOf } from "./errors.ts";
import { isAllowed, optionFor } from "./permission.ts";
import { Updates } from "./updates.ts";
import { listedName, modelOption, tokensIn } from "./usage.ts";
import { Wire } from "./wire.ts";

/** How long an answer of the handshake may take. An agent that we know by name is slow at worst, and never the wrong program. */
const ANSWER_MS = { command: 20_000, known: 120_000, afterOtherOutput: 5000 };
/** A cancelled agent ends its commands and reports its cost. One that has answered has only to exit. */
const WIND_DOWN_MS = { working: 2000, idle: 500 };

export class AcpDialogue implements Dialogue {
  readonly input: Readable;
  private readonly wire = new Wire();
  private readonly updates: Updates;
  private readonly conversation: Promise<void>;
  private readonly messages: (typeof agentMessages)["en"];
  private phase: "greeting" | "opening" | "working" | "cancelled" | "over" = "greeting";
  private agent: ClientContext | undefined;
  private deadline: NodeJS.Timeout | undefined;
  private waitingSince = performance.now();
  private otherOutput = "";
  private isOverBudget = false;

  constructor(
    private readonly call: Call,
    habits: AcpHabits,
  ) {
    this.input = this.wire.input;
    this.messages = agentMessages[call.request.lang];
    this.updates = new Updates(call.heard.transcript, habits);
    this.conversation = client({ name: "donewhen" })
      .onRequest("session/request_permission", ({ params }) => this.permit(params))
      .connectWith(this.wire.stream, async (agent) => this.end(await this.converse(agent)))
      .catch((error: unknown) => this.fail(error));
  }

  hear(line: string): void {
    const { heard, task, cli } = this.call;
    const message = this.wire.read(line);
    if (!message && this.phase === "greeting" && !this.otherOutput && line.trim()) {
      // It may be a mere banner, so the answer still gets a moment.
      this.otherOutput = line;
      if (!cli.adapter) this.expectAnswer(ANSWER_MS.afterOtherOutput);
    }
    const { sessionId, update } = objectOf(message?.params);
    // What comes before the prompt, or from a subagent's session, is not the agent's reply.
    if (message?.method !== "session/update" || !heard.hasSpoken || sessionId !== heard.transcript.session) return;
    heard.hear(this.updates.read(objectOf(update)));
    if (this.phase !== "working" || (heard.transcript.costUsd ?? 0) <= task.budgetUsd) return;
    this.isOverBudget = true;
    heard.hangUp();
  }

  readonly windDown = (): number => {
    const { session } = this.call.heard.transcript;
    if (this.phase === "greeting" || this.phase === "opening") this.giveUpWaiting();
    if (this.phase !== "working" || !session) return WIND_DOWN_MS.idle;
    this.phase = "cancelled";
    // It fails only if the agent has gone already.
    this.agent?.notify("session/cancel", { sessionId: session }).catch(() => {});
    return WIND_DOWN_MS.working;
  };

  async close(): Promise<void> {
    this.wire.close();
    await this.conversation;
  }

  private async converse(agent: ClientContext): Promise<CliEnding | undefined> {
    const { task, launch, heard } = this.call;
    const { transcript } = heard;
    this.agent = agent;
    const failure = await this.openSession(agent);
    if (failure || this.phase === "over") return failure;
    clearTimeout(this.deadline);
    launch.undoStart?.();
    this.phase = "working";
    heard.hasSpoken = true;
    const text = withoutCommand(withSchema(launch.input, task.schema));
    const prompt = [{ type: "text" as const, text }];
    const answer = await agent.request("session/prompt", { sessionId: transcript.session ?? "", prompt });
    const { stopReason, usage } = objectOf(answer);
    if (isObject(usage))
      transcript.tokens = new Map([
        ["turn", { ...tokensIn(usage, transcript.model), requests: transcript.toolCalls + 1 }],
      ]);
    return this.endingFor(textOf(stopReason));
  }

  /** We offer neither files nor a terminal, so that all the agent does is done inside its sandbox. */
  private async openSession(agent: ClientContext): Promise<CliEnding | undefined> {
    const { launch, heard, cli } = this.call;
    const patience = cli.adapter ? ANSWER_MS.known : ANSWER_MS.command;
    this.expectAnswer(patience);
    const greeting = await agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
    const { protocolVersion = "?" } = objectOf(greeting);
    if (protocolVersion !== PROTOCOL_VERSION)
      return {
        kind: "no-session",
        message: this.messages.otherVersion(JSON.stringify(protocolVersion), PROTOCOL_VERSION),
      };
    if (this.phase === "over") return undefined;
    [this.phase, this.otherOutput, this.waitingSince] = ["opening", "", performance.now()];
    this.expectAnswer(patience);
    const session = objectOf(await agent.request("session/new", { cwd: launch.cwd, mcpServers: [] }));
    heard.transcript.session = textOf(session.sessionId);
    if (!heard.transcript.session) return { kind: "no-session", message: this.messages.noSessionId };
    return this.settleModel(agent, session);
  }

  /** OpenCode silently takes another model in place of one that it lacks, unless it is asked in this way. */
  private async settleModel(agent: ClientContext, session: JsonObject): Promise<CliEnding | undefined> {
    const { model } = this.call.task;
    const option = modelOption(session);
    this.call.heard.transcript.model = listedName(
      model ?? option?.value ?? textOf(objectOf(session.models).currentModelId),
    );
    if (!model || !option || option.value === model || listedName(option.value) === listedName(model)) return undefined;
    try {
      const sessionId = textOf(session.sessionId);
      await agent.request("session/set_config_option", { sessionId, configId: option.id, value: model });
      return undefined;
    } catch (error) {
      if (error instanceof RequestError) return { kind: "no-model" };
      throw error;
    }
  }

  private endingFor(stopReason: string): CliEnding | undefined {
    // A turn's cost may be told only just before its answer, and it has then been done to the end.
    if (this.phase === "cancelled" && !(this.isOverBudget && stopReason === "end_turn")) return undefined;
    const message =
      stopReason === "end_turn" ? this.updates.errorInText() : this.messages.endedEarly(stopReason || "?");
    return message === undefined ? { kind: "done" } : { kind: "error", message };
  }

  private permit({ toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
    const { task, heard } = this.call;
    const { fields, label, notices } = this.updates.readTool(objectOf(toolCall));
    const option = this.phase === "working" ? optionFor(options, isAllowed(fields, task), task) : undefined;
    heard.hear(notices);
    if (!option?.kind.startsWith("allow")) heard.hear([{ kind: "step", text: this.messages.refused(label) }]);
    return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
  }

  private expectAnswer(withinMs: number): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.giveUpWaiting(), withinMs);
  }

  private giveUpWaiting(): void {
    const { messages, otherOutput, waitingSince } = this;
    const message = otherOutput
      ? messages.printed(shortLine(otherOutput, this.call.request.redactor))
      : messages.silent(Math.round((performance.now() - waitingSince) / 1000));
    this.end({ kind: "no-session", message });
  }

  /** Any error but the agent's own answer means that the program has ended, and then its exit says why. */
  private fail(error: unknown): void {
    const complaint = error instanceof RequestError ? complaintOf(error) : undefined;
    if (this.phase === "greeting" || this.phase === "opening") this.end({ kind: "no-session", ...complaint });
    else this.end(this.phase === "working" && complaint ? { kind: "error", ...complaint } : undefined);
  }

  private end(ending: CliEnding | undefined): void {
    if (this.phase === "over") return;
    const { heard, launch } = this.call;
    if (!heard.hasSpoken) launch.undoStart?.();
    this.phase = "over";
    clearTimeout(this.deadline);
    heard.transcript.ending = ending ?? (this.isOverBudget ? { kind: "budget" } : undefined);
    const said = this.updates.endMessage();
    if (ending?.kind !== "error") heard.hear(said);
    this.wire.input.end();
    heard.hangUp();
  }
}

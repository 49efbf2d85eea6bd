import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Claims } from "../core/contract/claims.ts";
import { type Contract, contractDigest } from "../core/contract/contract.ts";
import { digestOf } from "../core/contract/digest.ts";
import type { Mechanism } from "../core/contract/sandbox.ts";
import type { Assessment } from "../proof/assessment.ts";
import { analyseBase } from "../proof/base-analysis.ts";
import { type Baseline, measureBaseline, storedForm } from "../proof/baseline.ts";
import type { GateContext } from "../proof/gates/gate-context.ts";
import { GateRunner } from "../proof/gates/gate-runner.ts";
import { Prover } from "../proof/prover.ts";
import { redactorFor } from "../proof/redactor.ts";
import { remove } from "../system/files.ts";
import { identityOf, type Repository } from "../system/git/repository.ts";
import { readSecrets } from "../system/vault.ts";
import type { RunProgress } from "./context.ts";
import type { Event, Limits } from "./core/events.ts";
import { hasAgents, leavesProof, type RunState } from "./core/state.ts";
import type { KeptCheckout } from "./kept/kept-checkout.ts";
import { assertAgentMayStart, openSandbox } from "./sandbox.ts";
import type { PlanFormat } from "./steps/plan-format.ts";
import { baselinePath, logFolder, type RunPlaces } from "./store/places.ts";
import { Notes } from "./work-tree/notes.ts";
import { WorkTree } from "./work-tree/work-tree.ts";
import { workerEnvironment } from "./worker-mark.ts";

export interface Watch {
  signal?: AbortSignal;
  onProgress?: (progress: RunProgress) => void;
  /** Whether to follow each step of the agent. */
  verbose?: boolean;
  planFormat: PlanFormat;
  /** The last message of the conversation that works on the run, when it has just tried to stop. */
  lastMessage?: string;
  /** Asks a person which tests show the criteria that a check has left open. */
  pair?: (assessment: Assessment) => Promise<Claims>;
  /** The checkout in which a check has already run the gates on the base, and how they did. */
  tried?: { kept: KeptCheckout; baseline: Baseline };
  /** The author of the commits, where the repository is only a worker's copy and does not know the user. */
  identity?: Record<string, string>;
  /** The checkout in which a worker was started. The sandbox guards it as it does the user's. */
  workersCheckout?: string;
}

/** A journal, or what stands for one on another machine. An event is safe once `record` has settled. */
export interface Recorder {
  readonly state: RunState;
  record(event: Event): void | Promise<void>;
}

/**
 * The digest includes our version, since another release may read test results differently and must measure the base
 * again.
 */
const digestOfBaseline = (text: string): string => digestOf([DONEWHEN_VERSION, text]);

export async function openGateContext(
  repository: Repository,
  contract: Contract,
  { runId, logs, limits }: { runId: string; logs: string; limits: Limits },
  { signal, onProgress, workersCheckout }: Pick<Watch, "signal" | "onProgress" | "workersCheckout">,
): Promise<GateContext> {
  let count = readdirSync(logs).length;
  const secrets = await readSecrets(contract.secrets ?? [], repository, signal);
  const baseAnalysis = await analyseBase(repository, contract);
  const commands = [baseAnalysis.reach, baseAnalysis.hiddenReach, baseAnalysis.setupReach].map(({ text }) => text);
  commands.push(...baseAnalysis.setup.map(({ command }) => command));
  const workload = { commands: commands.join("\n"), paths: baseAnalysis.files.paths };
  return {
    repository,
    contract,
    baseAnalysis,
    sandbox: await openSandbox(limits.sandbox, repository, workload, workersCheckout),
    env: workerEnvironment(repository, runId),
    secrets,
    redactor: redactorFor(repository, contract, secrets),
    timeoutMs: limits.gateTimeoutS * 1000,
    feedbackLines: limits.feedbackLines,
    signal,
    newLog: (label) => join(logs, `${String(++count).padStart(4, "0")}-${label}.log`),
    onActivity: ({ kind, command }) => onProgress?.({ type: "doing", what: kind, command }),
  };
}

/** What the steps of one contract share within one process: the journal, the folders and the tools. */
export class Session {
  readonly gateContext: GateContext;
  readonly workTree: WorkTree;
  readonly notes: Notes;
  /** The digest of the base's stored results, once `prover` has them. */
  baselineDigest = "";
  private proving: Prover | undefined;

  private constructor(
    private readonly journal: Recorder,
    readonly places: RunPlaces,
    readonly gateRunner: GateRunner,
    readonly identity: Record<string, string>,
    readonly watch: Watch,
  ) {
    const { gateContext } = gateRunner;
    this.gateContext = gateContext;
    this.workTree = new WorkTree(gateContext, places, journal.state.start.workerFiles);
    this.notes = new Notes(this.workTree.checkout.path, gateContext.contract.folder, places, gateContext.redactor);
  }

  static async open(repository: Repository, journal: Recorder, places: RunPlaces, watch: Watch): Promise<Session> {
    const { contract, limits, start } = journal.state;
    if (hasAgents(start)) await assertAgentMayStart(limits.sandbox, repository);
    const logs = logFolder(places);
    mkdirSync(logs, { recursive: true });
    const gateContext = await openGateContext(repository, contract, { runId: start.runId, logs, limits }, watch);
    // A checkout that a dead run left may be half made.
    remove(places.cleanCheckout);
    const gateRunner = (await watch.tried?.kept.open(gateContext)) ?? new GateRunner(gateContext, places.cleanCheckout);
    return new Session(journal, places, gateRunner, watch.identity ?? (await identityOf(repository)), watch);
  }

  get state(): RunState {
    return this.journal.state;
  }

  get mechanism(): Mechanism {
    return this.gateContext.sandbox?.mechanism ?? "none";
  }

  async record(event: Event): Promise<void> {
    await this.journal.record(event);
    this.watch.onProgress?.({ type: "recorded", event, state: this.state });
  }

  /** Runs the gates on the base, unless an earlier session has, and what it stored is intact. */
  async prover(): Promise<Prover> {
    if (this.proving) return this.proving;
    const { start, current, base, contract, baselineDigest, past, neighbours } = this.state;
    const path = baselinePath(this.places);
    let stored = existsSync(path) ? readFileSync(path, "utf8") : "";
    if (digestOfBaseline(stored) !== baselineDigest) {
      stored = storedForm(this.watch.tried?.baseline ?? (await measureBaseline(this.gateRunner)));
      writeFileSync(path, stored, { mode: 0o600 });
    }
    const baseline: Baseline = JSON.parse(stored);
    this.baselineDigest = digestOfBaseline(stored);
    const frozen = start.contracts[current] ?? start.contracts[0];
    // A contract is frozen on the run's first base. Its own may be an earlier task's commit, or one that it was moved to.
    const { base: first, task } = frozen.contract;
    const digests = { frozen: frozen.digest, now: contractDigest({ ...contract, base: first, ...(task && { task }) }) };
    const earlier = [
      ...Object.values(past).filter(({ outcome }) => leavesProof(outcome)),
      ...neighbours.map(({ paths, ...theirs }) => ({ contract: { ...contract, ...theirs }, paths })),
    ];
    this.proving = new Prover(this.gateRunner, {
      base,
      baseline,
      digests,
      withheld: 0,
      earlier,
      owesClaims: true,
      isOfCheck: start.subject !== null,
    });
    return this.proving;
  }
}

import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import type { MetricGate, RunnableGate } from "../../core/contract/contract.ts";
import type { WordLists } from "../../core/contract/evidence-words.ts";
import { readHttpRequest } from "../../core/contract/http.ts";
import { describeGate, describeMetric } from "../../core/contract/metric.ts";
import type { SetupStep } from "../../languages/language.ts";
import type { Launch, RunnerReport, TestResult } from "../../languages/runners/runner.ts";
import { fromEach } from "../../languages/table.ts";
import { isWithin } from "../../system/files.ts";
import { identityNamed, type Revision } from "../../system/git/repository.ts";
import { commitTree, type Entry, editTree } from "../../system/git/trees.ts";
import { type Job, runJob } from "../../system/job.ts";
import { withAccess } from "../../system/sandbox/open.ts";
import type { Policy } from "../../system/sandbox/policy.ts";
import { filesOf, Results } from "../results.ts";
import { narrow, type Observed, observe } from "../runners/observe.ts";
import { CleanCheckout, type Prepared } from "./clean-checkout.ts";
import { undisturbed } from "./collisions.ts";
import { type Activity, assertMeaningful, type GateContext, jobIn, takeImports } from "./gate-context.ts";
import { crashAmong, readEndings } from "./metric-crash.ts";
import { runGate } from "./run-gate.ts";
import { commandPassed, type GateRun, measure, type Suite, withEvidence } from "./suite.ts";
import { watched } from "./watched-line.ts";

const KILLED = 137;
/** More might not fit on a command line. */
const MOST_NAMES = 1000;

/** A commit to run something on. */
export interface Trial {
  commit: string;
  /** The commit whose source it holds: itself, or the one that it was derived from. */
  code: string;
  activity: Activity["kind"];
  /** Puts back what the gate built from that source. */
  built?: "base" | "commit";
  /** Changes files in the checkout before anything runs. */
  edit?: (root: string) => Promise<void>;
  timeoutMs?: number;
  /** Of the tests in the files that are run, only these matter. */
  only?: readonly TestResult[];
  /** Where files need several starts of a runner, none follows one that fails. */
  stopsAtRed?: boolean;
}

export interface FilesRun {
  results: Results;
  timedOut: boolean;
}

/** Runs gates and test files on commits, in one clean checkout. */
export class GateRunner {
  readonly clean: CleanCheckout;
  readonly root: string;
  readonly scratch: string;
  /** Off where a probe is found to break the gate. */
  probed = true;
  /** Each metric's run on the base. */
  readonly baseMetrics = new Map<string, GateRun>();

  constructor(
    readonly gateContext: GateContext,
    folder: string,
  ) {
    mkdirSync(join(folder, "scratch"), { recursive: true, mode: 0o700 });
    this.scratch = realpathSync(join(folder, "scratch"));
    // Some tools take a project's name from its folder.
    this.root = join(realpathSync(folder), "checkout", basename(gateContext.repository.root));
    this.clean = new CleanCheckout(gateContext, this.root, join(this.scratch, "built"));
  }

  /** The probes write their reports to the scratch folder. */
  get sandbox(): Policy | undefined {
    return withAccess(this.gateContext.sandbox, "write", [this.root, this.scratch]);
  }

  async derive(from: Revision, edits: ReadonlyMap<string, Entry | undefined>): Promise<Revision> {
    const { repository } = this.gateContext;
    const tree = await editTree(repository, from.tree, edits, join(this.scratch, "index"));
    if (tree === from.tree) return from;
    // It stays out of every branch, and needs no person's name.
    return commitTree(repository, { tree, parent: from.commit, message: "experiment", identity: identityNamed() });
  }

  async prepare(trial: Trial): Promise<Prepared> {
    const prepared = await this.clean.prepare(trial.commit, trial.code);
    if (trial.built) this.clean.built.putBack(trial.built);
    await trial.edit?.(this.root);
    return prepared;
  }

  async runGates(trial: Trial, gates: readonly RunnableGate[]): Promise<Suite> {
    const prepared = await this.prepare(trial);
    if (prepared.setupFailure || prepared.unfilled.length > 0) return { ...prepared, gates: [] };
    const run = async (): Promise<GateRun[]> => {
      const runs: GateRun[] = [];
      const builds = this.rebuilds();
      for (const gate of gates) {
        const isHeldBack = gate.kind !== "metric" && gate.afterFirst && runs[0]?.green === false;
        if (!isHeldBack) runs.push(await this.judge(trial, gate, builds));
      }
      return runs;
    };
    const attempt = { ...this.attemptAt(trial, gates), run, isRed: ({ green }: GateRun) => !green };
    return { ...prepared, gates: await undisturbed(this.gateContext, attempt) };
  }

  /**
   * Starts the runners of `like` directly, on these test files alone.
   * Undefined where that cannot be done, so that the caller falls back on the whole gate.
   */
  async runFiles(trial: Trial, like: readonly RunnerReport[], files: readonly string[]): Promise<FilesRun | undefined> {
    const launches = await this.launchesFor(like, files, trial);
    if (!launches || (await this.prepare(trial)).setupFailure) return undefined;
    this.gateContext.onActivity?.({ kind: trial.activity });
    const run = async (): Promise<Observed[]> => {
      const runs: Observed[] = [];
      for (const launch of launches) {
        const job = jobIn(this.gateContext, this.root, { command: launch.command, folder: "" }, trial.activity);
        runs.push(await this.observe({ ...job, ...launch }, trial, true));
        if (trial.stopsAtRed && runs.at(-1)?.exitCode !== 0) break;
      }
      return runs;
    };
    const isRed = ({ exitCode }: Observed): boolean => exitCode !== 0;
    const runs = await undisturbed(this.gateContext, { ...this.attemptAt(trial, files), run, isRed });
    if (runs.some((run) => run.reports.length === 0 && !run.timedOut)) return undefined;
    return { results: new Results(runs.flatMap(({ reports }) => reports)), timedOut: runs.some((run) => run.timedOut) };
  }

  private rebuilds(): SetupStep[] {
    const { made = [], build, steps = [] } = this.clean.installed ?? {};
    const { paths } = this.gateContext.baseAnalysis.files;
    const given = { root: this.root, made: [...made, ...(build?.paths ?? [])], steps, paths };
    return fromEach("rebuilds").flatMap((find) => find(given));
  }

  private attemptAt(trial: Trial, what: unknown): { key: string; root: string; reset(): Promise<unknown> } {
    const { folder, setup, carry } = this.gateContext.contract;
    const key = JSON.stringify([trial.commit, trial.activity, this.probed, what, folder, setup, carry]);
    // An edit that is in no commit makes this attempt like no other.
    return {
      key: trial.edit ? `${this.root}${performance.now()}` : key,
      root: this.root,
      reset: () => this.prepare(trial),
    };
  }

  private async launchesFor(
    like: readonly RunnerReport[],
    files: readonly string[],
    { only }: Trial,
  ): Promise<Launch[] | undefined> {
    const listed = like.map(
      (report) => new Set([...filesOf(report.tests), ...report.loadErrors.map(({ path }) => path)]),
    );
    const shares = new Map<RunnerReport, string[]>();
    for (const file of files) {
      const owners = like.filter((_, index) => listed[index]?.has(file));
      // A deleted test file is in no report. It goes to a runner that was started above it, if only one was.
      const above = like.filter(({ launch }) => launch && isWithin(join(this.root, file), launch.cwd));
      if (owners.length === 0 && above.length !== 1) return undefined;
      for (const owner of owners.length > 0 ? owners : above) shares.set(owner, [...(shares.get(owner) ?? []), file]);
    }
    const names = only && only.length <= MOST_NAMES ? only.map(({ name }) => name) : undefined;
    const launches = await Promise.all([...shares].map(([report, share]) => narrow(report, share, this.root, names)));
    return launches.every((some) => some?.length) ? launches.flatMap((some) => some ?? []) : undefined;
  }

  /** `builds` are those still to be done before a command may run. */
  private async judge(trial: Trial, gate: RunnableGate, builds: SetupStep[]): Promise<GateRun> {
    const { gateContext } = this;
    const { folder, knownFailures } = gateContext.contract;
    gateContext.onActivity?.({
      kind: trial.activity,
      command: trial.activity === "hidden-gate" ? undefined : describeGate(gate),
    });
    const { forTarget: target, evidenceWords = [] } = gate.kind === "metric" ? {} : gate;
    if (gate.kind === "http") {
      const place = jobIn(gateContext, this.root, { command: gate.command, folder }, trial.activity);
      const action = readHttpRequest(gate.command) ?? { method: "GET", url: "" };
      const { lacking, ...answer } = await runGate({ action, target, evidenceWords }, place);
      gateContext.signal?.throwIfAborted();
      return withEvidence({ ...answer, gate, log: place.log, reports: [], green: answer.succeeded }, lacking);
    }
    const reach = await gateContext.baseAnalysis.reachOf(gate.command);
    for (const step of gate.kind === "command" ? [...builds] : []) {
      const job = jobIn(gateContext, this.root, step, trial.activity);
      const built = await this.observe(job, trial, this.probed);
      if (built.exitCode !== 0) return { ...built, gate, log: job.log, green: false };
      builds.shift();
    }
    const traces = join(this.scratch, "shell");
    // A word counts in whichever of the gate's steps it is printed.
    let unseen: WordLists = evidenceWords;
    const run = async (step: SetupStep): Promise<GateRun> => {
      const plain = jobIn(gateContext, this.root, step, trial.activity);
      const { command, ...place } = watched(plain, gate, { reach, root: this.root, folder: traces });
      const { log } = place;
      let reports: RunnerReport[] = [];
      const call = { action: { command }, target, evidenceWords: unseen };
      const { lacking, ...result } = await runGate(call, place, async (job) => {
        const observed = await this.observe({ ...job, log }, trial, this.probed && gate.kind === "command");
        reports = observed.reports;
        return observed;
      });
      unseen = lacking;
      const ran = { ...result, reports, gate, log };
      return gate.kind === "metric"
        ? this.judgeMetric(gate, ran, traces)
        : { ...ran, green: commandPassed(ran, knownFailures) };
    };
    takeImports(this.root);
    let result = await run({ command: gate.command, folder });
    const wasExcused = gate.kind === "command" && result.green && result.exitCode !== 0;
    for (const step of wasExcused ? await gateContext.baseAnalysis.stepsAfterTests(gate.command) : []) {
      if (!result.green) break;
      const later = await run(step);
      result = { ...(later.green ? result : later), reports: [...result.reports, ...later.reports] };
    }
    const isSource = (path: string): boolean =>
      gateContext.baseAnalysis.baseFiles.has(path) || existsSync(join(this.root, path));
    const strayImports = takeImports(this.root).filter(isSource);
    return strayImports.length > 0 ? { ...result, green: false, strayImports } : withEvidence(result, unseen);
  }

  private judgeMetric(gate: MetricGate, run: Omit<GateRun, "green">, traces: string): GateRun {
    const onBase = this.baseMetrics.get(describeMetric(gate));
    const endings = readEndings(traces);
    // A line that we could not take apart is one program.
    const whole = {
      index: 0,
      program: "sh",
      status: run.exitCode ?? KILLED,
      errors: run.output.trimEnd(),
      isSilent: false,
    };
    const crash = run.timedOut ? undefined : crashAmong(endings.length > 0 ? endings : [whole], gate, onBase?.statuses);
    if (!crash) {
      const statuses = Object.fromEntries(endings.map(({ index, status }) => [index, status]));
      return { ...run, statuses, ...measure(gate, run, onBase?.measured?.value) };
    }
    const { redactor } = this.gateContext;
    const output = redactor.text(`${crash.errors}\n${crash.program}: exit ${crash.status}`);
    return { ...run, output, green: false, crashed: redactor.text(crash.program) };
  }

  private async observe(planned: Job & { log: string }, trial: Trial, probed: boolean): Promise<Observed> {
    const { root, scratch, clean, gateContext, sandbox } = this;
    const job = { ...planned, sandbox, timeoutMs: Math.min(planned.timeoutMs, trial.timeoutMs ?? planned.timeoutMs) };
    // A gate that only looks at files writes no report, and listing a large checkout is not free.
    const mayReport = [gateContext.baseAnalysis.reach, gateContext.baseAnalysis.hiddenReach].some(
      ({ does, text }) => does !== "read" || /xml|tap/i.test(text),
    );
    let leftovers = mayReport ? undefined : Promise.resolve<string[]>([]);
    // Only what the command created: a report that was committed says nothing about this run.
    const written = (): Promise<string[]> => (leftovers ??= clean.leftovers(false));
    const observed = probed ? await observe(job, { root, scratch, written }) : { ...(await runJob(job)), reports: [] };
    assertMeaningful(gateContext, root, observed);
    const scrub = (text: string): string => gateContext.redactor.text(text);
    for (const { tests, loadErrors } of observed.reports) {
      for (const test of tests) Object.assign(test, { id: scrub(test.id), name: scrub(test.name) });
      for (const test of tests) test.aliases &&= test.aliases.map(scrub);
      for (const item of [...tests, ...loadErrors]) item.message &&= scrub(item.message);
    }
    return observed;
  }
}

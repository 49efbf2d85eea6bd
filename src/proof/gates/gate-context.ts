import { statfsSync } from "node:fs";
import { join } from "node:path";
import type { Contract } from "../../core/contract/contract.ts";
import { EnvironmentError } from "../../core/findings/errors.ts";
import { oneLine } from "../../core/findings/text.ts";
import { gateEnvironment } from "../../languages/environment.ts";
import type { PreparedTools, SetupStep } from "../../languages/language.ts";
import { fromEach } from "../../languages/table.ts";
import { withOurVenvs } from "../../system/checkout-paths.ts";
import { copyWithin } from "../../system/files.ts";
import type { Checkout } from "../../system/git/checkout.ts";
import type { Repository } from "../../system/git/repository.ts";
import { type Job, type JobResult, runJob } from "../../system/job.ts";
import type { Environment, Redactor } from "../../system/redact.ts";
import { withAccess } from "../../system/sandbox/open.ts";
import type { Policy } from "../../system/sandbox/policy.ts";
import { sandboxMessages } from "../../system/sandbox/words.ts";
import { systemMessages } from "../../system/words.ts";
import type { BaseAnalysis } from "../base-analysis.ts";
import { filesIn } from "./setup.ts";

/** What is running now, for a progress line. */
export interface Activity {
  kind:
    | "setup"
    | "gate"
    | "hidden-gate"
    | "repeat"
    | "old-yardstick"
    | "old-code"
    | "falsified"
    | "probed"
    | "mutant"
    | "exam";
  command?: string;
}

/** All that running a contract's commands takes. */
export interface GateContext {
  repository: Repository;
  contract: Contract;
  baseAnalysis: BaseAnalysis;
  env: Environment;
  /** Variables for gates alone. */
  secrets: Environment;
  /** Without any checkout of ours. Undefined where nothing is confined. */
  sandbox: Policy | undefined;
  redactor: Redactor;
  timeoutMs: number;
  /** Where more of a failure is wanted than usual. */
  feedbackLines?: number;
  signal?: AbortSignal;
  /** The path of a new log. */
  newLog(label: string): string;
  onActivity?(activity: Activity): void;
}

export interface SetupFailure {
  step: SetupStep;
  result: JobResult;
}

const NEARLY_FULL_BYTES = 16 * 1024 * 1024;

export function jobIn(
  gateContext: GateContext,
  checkout: string,
  { command, folder }: SetupStep,
  label: Activity["kind"],
): Job & { log: string; redactor: Redactor } {
  const { repository, contract, redactor, timeoutMs, signal } = gateContext;
  const secrets = label === "setup" ? {} : gateContext.secrets;
  const env = { ...gateEnvironment(gateContext.env, repository.root, checkout, contract.passEnv), ...secrets };
  const line = withOurVenvs(command, checkout, env.HOME);
  return {
    command: line,
    cwd: join(checkout, folder),
    env,
    sandbox: withAccess(gateContext.sandbox, "write", [checkout]),
    redactor,
    timeoutMs,
    signal,
    log: gateContext.newLog(label),
  };
}

/** A command that we interrupted, that never started, or that ran out of disk, says nothing about the code. */
export function assertMeaningful(
  { signal, repository, sandbox }: GateContext,
  checkout: string,
  result: JobResult,
): void {
  signal?.throwIfAborted();
  if (sandbox && result.exitCode === 1 && /^(?:bwrap|landlock|sandbox-exec): .*\n$/.test(result.output))
    throw new EnvironmentError("no-sandbox", sandboxMessages[repository.lang].didNotStart(oneLine(result.output)));
  if (result.exitCode === 0 || !/ENOSPC|No space left on device/.test(result.output)) return;
  const { bavail, bsize } = statfsSync(checkout);
  if (bavail * bsize < NEARLY_FULL_BYTES) {
    throw new EnvironmentError("disk-full", systemMessages[repository.lang].diskFull(checkout));
  }
}

/** Set-up copies these itself, with their paths turned to our checkout. */
export function carriedEnvironments({ repository, contract }: GateContext): string[] {
  return contract.carry.filter((path) =>
    fromEach("isolation").some(({ copies }) => copies?.(join(repository.root, path))),
  );
}

/** Always from the user's checkout, and never from the agent's. */
export function carryInto(gateContext: GateContext, checkout: Checkout): void {
  const { repository, contract } = gateContext;
  const copied = carriedEnvironments(gateContext);
  for (const path of contract.carry) if (!copied.includes(path)) copyWithin(repository.root, checkout.path, path);
}

export interface SetUp {
  steps: SetupStep[];
  failure: SetupFailure | undefined;
  /** Whether it may have put files into the checkout. */
  hasWritten: boolean;
  /** Whether it installed something that it built from the source. */
  hasBuilt: boolean;
  /** The steps that build again what it built, and install nothing. Undefined where all of it has to run again. */
  builds: SetupStep[] | undefined;
}

export async function runSteps(
  gateContext: GateContext,
  checkout: Checkout,
  steps: readonly SetupStep[],
): Promise<SetupFailure | undefined> {
  for (const step of steps) {
    gateContext.onActivity?.({ kind: "setup", command: step.command });
    const result = await runJob(jobIn(gateContext, checkout.path, step, "setup"));
    assertMeaningful(gateContext, checkout.path, result);
    if ((result.exitCode !== 0 || result.timedOut) && !step.mayFail) return { step, result };
  }
  return undefined;
}

async function buildsAmong(
  { baseAnalysis }: GateContext,
  checkout: Checkout,
  steps: SetupStep[],
): Promise<SetUp["builds"]> {
  const files = { ...filesIn(checkout.path), paths: baseAnalysis.files.paths };
  const builds: SetupStep[] = [];
  for (const step of steps) {
    const own = (await Promise.all(fromEach("buildsOf").map((find) => find(step, files)))).find(Boolean);
    if (!own) return undefined;
    builds.push(...own);
  }
  return builds;
}

export async function setUp(gateContext: GateContext, checkout: Checkout): Promise<SetUp> {
  const tools: PreparedTools[] = [];
  for (const { prepare } of fromEach("isolation")) {
    const prepared = await prepare(gateContext, checkout.path);
    if (prepared) tools.push(prepared);
  }
  const steps = [
    ...(await gateContext.baseAnalysis.setupOf(filesIn(checkout.path))),
    ...(gateContext.contract.setup ? [] : tools.flatMap((prepared) => prepared.builds)),
  ];
  const failure = await runSteps(gateContext, checkout, steps);
  const built = steps.length > 0 && !failure ? await Promise.all(tools.map(({ finish }) => finish())) : [];
  return {
    steps,
    failure,
    hasWritten: steps.length > 0 || tools.length > 0,
    hasBuilt: built.includes(true),
    builds: tools.length > 0 ? undefined : await buildsAmong(gateContext, checkout, steps),
  };
}

/** The files that gates loaded from the user's checkout since the last call. */
export function takeImports(checkout: string): string[] {
  return fromEach("isolation").flatMap(({ takeStrayImports }) => takeStrayImports?.(checkout) ?? []);
}

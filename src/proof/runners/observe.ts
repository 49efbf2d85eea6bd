import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Launch, RunnerReport, Traces } from "../../languages/runners/runner.ts";
import { fromEach, LANGUAGES } from "../../languages/table.ts";
import { type Job, type JobResult, runJob } from "../../system/job.ts";
import { otherReports } from "./other-reports.ts";

const RUNNERS = fromEach("runners").flat();

export interface ObservedCheckout extends Pick<Traces, "root" | "written"> {
  /** A folder outside the checkout, for the probes. */
  scratch: string;
}

export interface Observed extends JobResult {
  reports: RunnerReport[];
}

/** Runs a command with every probe attached, and collects what the test runners inside it reported. */
export async function observe(
  job: Job & { log: string },
  { root, written, scratch }: ObservedCheckout,
): Promise<Observed> {
  const reports = join(scratch, "reports");
  rmSync(reports, { recursive: true, force: true });
  mkdirSync(reports, { recursive: true, mode: 0o700 });
  try {
    const env = LANGUAGES.reduce(
      (probed, { name, probe }) => probe?.attach(probed, { tools: join(scratch, name), reports }) ?? probed,
      job.env,
    );
    const result = await runJob({ ...job, env });
    const traces = { root, cwd: job.cwd, reports, log: job.log, output: result.output, written };
    const known = (await Promise.all(RUNNERS.map((runner) => runner.read(traces)))).flat();
    const others = await otherReports(known, traces, result.exitCode === 0);
    return { ...result, reports: [...known, ...others] };
  } finally {
    // Raw reports hold the runner's environment.
    rmSync(reports, { recursive: true, force: true });
  }
}

/** The commands that run only these files as the report's runner ran them all. Undefined where it cannot be told to. */
export async function narrow(
  { runner, launch }: RunnerReport,
  files: string[],
  root: string,
  only: string[] | undefined,
): Promise<Launch[] | undefined> {
  return launch && RUNNERS.find(({ name }) => name === runner)?.narrow?.(launch, files, root, only);
}

import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import type { Locale } from "../core/locale.ts";
import { homeOf } from "../system/environment.ts";
import { type JobResult, runJob } from "../system/job.ts";
import { findProgram } from "../system/programs.ts";
import type { Environment } from "../system/redact.ts";
import type { Adapter } from "./adapters/adapter.ts";
import { ADAPTERS } from "./adapters/table.ts";
import { withoutParentAgent } from "./parent.ts";
import { agentMessages } from "./words.ts";

export interface Diagnosis {
  name: string;
  installed: boolean;
  version?: string;
  /** Whether it has credentials, not whether they are valid. Null when that cannot be told. */
  loggedIn: boolean | null;
  fix?: string;
}

const TIMEOUT_MS = 30_000;

async function diagnose(adapter: Adapter, env: Environment, lang: Locale): Promise<Diagnosis> {
  const { name, install, login } = adapter;
  const messages = agentMessages[lang];
  const program = findProgram(name, env);
  if (!program) return { name, installed: false, loggedIn: null, fix: messages.install(install) };
  // The CLI starts outside the user's project, whose settings it would otherwise load.
  const run = (args: string[]): Promise<JobResult> =>
    runJob({
      command: program,
      args,
      cwd: existsSync(homeOf(env)) ? homeOf(env) : tmpdir(),
      env,
      timeoutMs: TIMEOUT_MS,
    });
  const started = await run(["--version"]);
  if (started.exitCode !== 0) return { name, installed: true, loggedIn: null, fix: messages.doesNotStart(install) };
  const version = /\d{1,9}\.\d{1,9}\.\d(?:[\w.+-]{0,40}\w)?/.exec(started.stdout)?.[0];
  const loggedIn = await adapter.isLoggedIn(env, run);
  const fix = loggedIn === false ? messages.logIn(login.command, login.variable) : undefined;
  return { name, installed: true, ...(version && { version }), loggedIn, ...(fix && { fix }) };
}

/** What is installed and logged in. It sends no model request. */
export function diagnoseAgents(env: Environment, lang: Locale): Promise<Diagnosis[]> {
  return Promise.all(ADAPTERS.map((adapter) => diagnose(adapter, withoutParentAgent(env), lang)));
}

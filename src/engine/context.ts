import type { Finding } from "../core/findings/finding.ts";
import type { Locale } from "../core/locale.ts";
import type { Asker } from "../core/questions/question.ts";
import type { Activity } from "../proof/gates/gate-context.ts";
import { explainFileError } from "../system/files.ts";
import { openRepository, type Repository } from "../system/git/repository.ts";
import type { Environment } from "../system/redact.ts";
import type { Event } from "./core/events.ts";
import type { RunState } from "./core/state.ts";

export type Progress = RunProgress | { type: "proposal"; text: string } | { type: "warning"; finding: Finding };

/** All that a front gives a command besides its own options. */
export interface Context {
  cwd: string;
  env: Environment;
  lang: Locale;
  signal?: AbortSignal;
  ask?: Asker;
  onProgress?: (progress: Progress) => void;
}

/** Turns a failed read or write into an error that names its cause. */
export async function withFiles<Result>({ lang }: Context, body: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await body();
  } catch (error) {
    throw explainFileError(error, lang);
  }
}

export function inRepository<Result>(
  context: Context,
  body: (repository: Repository) => Promise<Result>,
): Promise<Result> {
  return withFiles(context, async () => body(await openRepository(context.cwd, context.env, context.lang)));
}

export function warn({ onProgress }: Context, finding: Omit<Finding, "severity">): void {
  onProgress?.({ type: "warning", finding: { ...finding, severity: "advice" } });
}

/** What a run tells whoever watches it. */
export type RunProgress =
  | { type: "doing"; what: Activity["kind"] | "agent" | "judge" | "examiner" | "subagent"; command?: string }
  | { type: "agent-step"; text: string }
  | { type: "recorded"; event: Event; state: RunState };

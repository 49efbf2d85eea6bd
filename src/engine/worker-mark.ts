import type { Repository } from "../system/git/repository.ts";
import { ancestorsOf, variableOf } from "../system/proc.ts";
import { withMark } from "../system/processes.ts";
import type { Environment } from "../system/redact.ts";
import { repositoryKey } from "./store/repository-key.ts";

/**
 * This variable is set for agents and gates, so that they cannot approve their own work. It names the repository that
 * they work on.
 */
const WORKER = "DONEWHEN_WORKER";

export function workerEnvironment(repository: Repository, runId: string): Environment {
  return withMark({ ...repository.env, [WORKER]: repositoryKey(repository) }, runId);
}

/** Whether an agent or a gate of any run has started us. */
export function isInWorker(env: Environment): boolean {
  return Boolean(env[WORKER]);
}

/**
 * Whether an agent or a gate that works on this repository, or on our copy of it, has started us. Unsetting the
 * variable does not hide that.
 */
export function isInWorkerOn(repository: Repository): boolean {
  const keys = [repository.env[WORKER], ...ancestorsOf(process.pid).map((pid) => variableOf(pid, WORKER))];
  const folders = repository.root.split("/");
  return keys.some((key) => key && (key === repositoryKey(repository) || folders.includes(key)));
}

import type { Repository } from "../system/git/repository.ts";
import { ancestorsOf, variableOf, withMark } from "../system/processes.ts";
import type { Environment } from "../system/redact.ts";
import { repositoryKey } from "./repository-key.ts";

/** Set for agents and gates. It names the repository that they work on. */
const WORKER = "DONEWHEN_WORKER";

export function workerEnvironment(repository: Repository, runId: string): Environment {
  return withMark({ ...repository.env, [WORKER]: repositoryKey(repository) }, runId);
}

/** Are we inside any worker? */
export function isInWorker(env: Environment): boolean {
  return Boolean(env[WORKER]);
}

/** Are we inside a worker on this repository, or on the one that it is our copy of? Unsetting the variable does not hide it. */
export function isInWorkerOn(repository: Repository): boolean {
  const keys = [repository.env[WORKER], ...ancestorsOf(process.pid).map((pid) => variableOf(pid, WORKER))];
  const folders = repository.root.split("/");
  return keys.some((key) => key && (key === repositoryKey(repository) || folders.includes(key)));
}

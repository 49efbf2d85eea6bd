import { oneOf } from "../../core/questions/options.ts";
import type { Context } from "../../engine/context.ts";
import type { Engine, OpenEngine } from "../../engine/engine.ts";
import type { Repository } from "../../system/git/repository.ts";
import { begin, goOn } from "../run/index.ts";
import type { BacklogRunOptions } from "./options.ts";

const openLocalEngine: OpenEngine = async (_options, repository) => ({
  start: (parts, start, watch, context) => begin(parts, start, watch, repository, context),
  resume: (runId, limits, watch, context) => goOn(runId, { ...watch, limitsAfter: () => limits }, repository, context),
  close: async () => {},
});

const ENGINES = {
  local: async (): Promise<OpenEngine> => openLocalEngine,
  temporal: async (): Promise<OpenEngine> => (await import("../../engine/temporal/engine.ts")).openTemporalEngine,
};

export async function openEngine(
  options: BacklogRunOptions,
  repository: Repository,
  context: Context,
): Promise<Engine> {
  const names = Object.keys(ENGINES) as (keyof typeof ENGINES)[];
  const open = await ENGINES[oneOf("--engine", options.engine ?? "local", names, context.lang)]();
  return open(options, repository, context);
}

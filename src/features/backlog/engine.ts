import { oneOf } from "../../core/questions/keyword.ts";
import type { Context } from "../../engine/context.ts";
import type { Engine, OpenEngine } from "../../engine/engine.ts";
import type { Repository } from "../../system/git/repository.ts";
import type { BacklogRunOptions } from "./options.ts";

const ENGINES = {
  local: async (): Promise<OpenEngine> => (await import("./local-engine.ts")).openLocalEngine,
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

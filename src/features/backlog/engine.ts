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

export async function openEngine(
  options: BacklogRunOptions,
  repository: Repository,
  context: Context,
): Promise<Engine> {
  const name = oneOf("--engine", options.engine ?? "local", ["local", "temporal"], context.lang);
  const open =
    name === "local" ? openLocalEngine : (await import("../../engine/temporal/engine.ts")).openTemporalEngine;
  return open(options, repository, context);
}

import type { OpenEngine } from "../../engine/engine.ts";
import { begin, goOn } from "../run/index.ts";

export const openLocalEngine: OpenEngine = async (_options, repository) => ({
  start: (parts, start, watch, context) => begin(parts, start, watch, repository, context),
  resume: (runId, limits, watch, context) => goOn(runId, { ...watch, limitsAfter: () => limits }, repository, context),
  close: async () => {},
});

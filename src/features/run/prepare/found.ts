// Work for which nobody named a gate, and that is held to what the base's CI runs.
import type { Settings } from "../../../commands/settings/schema.ts";
import { joinPath } from "../../../core/contract/paths.ts";
import { pathFrom } from "../../../system/files.ts";
import type { Repository } from "../../../system/git/repository.ts";
import type { FoundGates } from "../../found-gates/index.ts";
import type { ContractOptions } from "../options.ts";
import { asGates, type Work, withStandIn } from "./contract-input.ts";
import type { Request } from "./request.ts";

export function withFoundGates(
  work: Work,
  found: FoundGates,
  options: ContractOptions,
  settings: Settings,
  { folder }: Repository,
): Request {
  const gates = [
    ...asGates(found.gates.map(({ command }) => command)),
    ...work.gates.filter(({ kind }) => kind === "human"),
  ];
  // A scope may be written from where the user stands, and the project may start above that.
  const below = pathFrom(`/${found.folder}`, `/${folder}`);
  const scope = below ? options.scope?.flatMap((entry) => [entry, joinPath(below, entry)]) : options.scope;
  const setup = options.setup ?? settings.setup ?? found.setup;
  return {
    parts: [{ work: { ...withStandIn(work), gates } }],
    folder: found.folder,
    found,
    settled: { scope, setup },
  };
}

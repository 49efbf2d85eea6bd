import { join } from "node:path";
import type { AgentChoice } from "../agents/agent.ts";
import type { Context } from "../engine/context.ts";
import { assertAgentMayStart, openSandbox } from "../engine/sandbox.ts";
import { discard, newRunId, placesOf } from "../engine/store/places.ts";
import { workerEnvironment } from "../engine/worker-mark.ts";
import { agentEnvironment } from "../languages/environment.ts";
import { copyWithin } from "../system/files.ts";
import { Checkout } from "../system/git/checkout.ts";
import type { Repository } from "../system/git/repository.ts";
import { listTree } from "../system/git/trees.ts";
import { note } from "../system/ledger.ts";
import { killMarked } from "../system/processes.ts";
import { withAccess } from "../system/sandbox/open.ts";
import { placeCommand } from "./choose-agent.ts";
import { limitsFrom } from "./limits.ts";
import type { ValuesOf } from "./option.ts";
import type { limitOptions, sandboxOptions } from "./options.ts";
import { ReadOnlyAgent } from "./read-only-agent.ts";
import { sandboxFrom } from "./sandbox.ts";
import type { Settings } from "./settings/schema.ts";

type ReaderOptions = ValuesOf<typeof limitOptions & typeof sandboxOptions> & { verbose?: boolean };

/** Lends the agent a checkout of the base that is thrown away afterwards. */
export async function withReader<Result>(
  choice: AgentChoice,
  { base, settings }: { base: string; settings: Settings },
  options: ReaderOptions,
  repository: Repository,
  context: Context,
  body: (reader: ReadOnlyAgent) => Promise<Result>,
): Promise<Result> {
  const terms = sandboxFrom(options, settings, repository, context);
  await assertAgentMayStart(terms, context);
  const id = newRunId();
  const home = placesOf(repository, id).cleanCheckout;
  note("path", home);
  const checkout = new Checkout(repository, join(home, "tree"));
  try {
    await checkout.switchTo(base);
    const placed = placeCommand(choice, true, { baseFiles: await listTree(repository, base) }, repository, context);
    for (const path of placed.files) copyWithin(repository.root, checkout.path, path);
    const setting = {
      folder: join(checkout.path, repository.folder),
      scratch: join(home, "scratch"),
      env: agentEnvironment(workerEnvironment(repository, id), repository.root, checkout.path),
      sandbox: withAccess(await openSandbox(terms, repository), "read", [checkout.path]),
      limits: limitsFrom(options, limitsFrom(settings)),
      verbose: options.verbose,
    };
    return await body(new ReadOnlyAgent(placed.choice, setting, context));
  } finally {
    await killMarked(id);
    discard(repository, [home]);
  }
}

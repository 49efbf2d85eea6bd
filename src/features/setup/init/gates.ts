import { limitsFrom } from "../../../commands/limits.ts";
import { sandboxFrom } from "../../../commands/sandbox.ts";
import type { Settings } from "../../../commands/settings/schema.ts";
import type { Context } from "../../../engine/context.ts";
import type { TriedBase } from "../../../engine/kept/try-base.ts";
import { matches } from "../../../languages/table.ts";
import { filesIn } from "../../../proof/gates/setup.ts";
import { gitList } from "../../../system/git/git.ts";
import { findRevision, type Repository } from "../../../system/git/repository.ts";
import { type FoundGates, findGates, gatesIn, tryOptionalGates } from "../../found-gates/index.ts";
import { asGates, freezeContract, workFromGoal } from "../../run/index.ts";

/** From the checkout, since a new project may have no commit yet. The settings are the root's. */
export async function gatesOfCheckout(repository: Repository): Promise<FoundGates | undefined> {
  const { root, env, lang } = repository;
  const listed = await gitList(repository, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  const files = filesIn(root);
  const paths = listed.filter((path) => !matches("installed", path) && files.has(path));
  const found = await gatesIn({ files: { ...files, paths }, folder: "", root, env, isShared: true }, lang);
  return found.gates.length > 0 ? found : undefined;
}

/** A gate in the settings is never left out, so one that fails on `HEAD` must not get there. Undefined where none could be tried. */
export async function failingOnHead(
  settings: Settings,
  here: Repository,
  context: Context,
): Promise<Pick<TriedBase, "failed" | "notes"> | undefined> {
  const repository = { ...here, folder: "" };
  const head = await findRevision(repository, "HEAD");
  if (!head) return undefined;
  const found = await findGates(repository, head.commit, true);
  const work = { ...workFromGoal("", "auto"), gates: asGates(found.gates.map(({ command }) => command)) };
  const terms = { base: head.commit, options: { setup: settings.setup ?? found.setup }, settings, verifier: null };
  const contract = await freezeContract(work, terms, repository, context);
  const limits = { ...limitsFrom(settings), sandbox: sandboxFrom({}, settings, repository, context) };
  return tryOptionalGates(found, { contract, limits }, repository, context);
}

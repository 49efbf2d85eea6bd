import { settingsAt } from "../src/commands/settings/settings.ts";
import { InputError } from "../src/core/findings/errors.ts";
import { askGit, gitList } from "../src/system/git/git.ts";
import { findRevision, type Repository } from "../src/system/git/repository.ts";
import type { PullRequest } from "./event.ts";
import { words } from "./messages.ts";

/** A header, an SSH key, the file that newer versions of actions/checkout include, a store, or a token in an address. */
const CREDENTIALS = [
  /^http\.(?:.*\.)?extraheader\n\s*authorization/i,
  /^core\.sshcommand\n.* -i /i,
  /^include(?:if)?\..*\n.*git-credentials/i,
  /^credential\.(?:.*\.)?helper\n(?:store|cache|!)/i,
  /^(?:remote\..*url\n|url\.)https?:\/\/[^/@\s]+@/i,
];

/** A pull request's code could read whatever git can. */
export async function refuseCredentials(repository: Repository): Promise<void> {
  const settings = await gitList(repository, ["config", "--list", "--includes", "-z"]);
  if (settings.some((setting) => CREDENTIALS.some((form) => form.test(setting))))
    throw new InputError("stored-credentials", words.storedCredentials);
}

/** The event's `base.sha` can be days old, so the branch itself is asked first. */
export async function baseOf(
  repository: Repository,
  { base, head }: Pick<PullRequest, "base" | "head">,
): Promise<{ tip: string; mergeBase: string }> {
  const isShallow = (await askGit(repository, ["rev-parse", "--is-shallow-repository"])) === "true";
  const tip =
    (await findRevision(repository, `refs/remotes/origin/${base.ref}`)) ?? (await findRevision(repository, base.sha));
  const mergeBase = tip && !isShallow && (await askGit(repository, ["merge-base", tip.commit, head.sha]));
  if (!tip || !mergeBase) throw new InputError("no-history", words.noHistory);
  return { tip: tip.commit, mergeBase };
}

/**
 * The settings of the base branch as it is now, as flags. `check` reads those of the merge base, which the author
 * chooses by choosing where to branch. Where those excuse more and no flag can take that back, it is refused.
 */
export async function flagsOfBase(repository: Repository, tip: string, mergeBase: string): Promise<string[]> {
  const [now, then] = [await settingsAt(repository, tip), await settingsAt(repository, mergeBase)];
  if (!now.gate?.length) throw new InputError("no-gate", words.noGate);
  const withdrawn = [
    ...(["knownFailures", "passEnv", "carry", "writable", "readable"] as const).filter((key) =>
      then[key]?.some((one) => !now[key]?.includes(one)),
    ),
    ...(then.setup && !now.setup?.length ? ["setup"] : []),
  ];
  if (withdrawn.length > 0) throw new InputError("old-settings", words.oldSettings(withdrawn.join(", ")));
  const flags = {
    gate: now.gate,
    setup: now.setup,
    "known-failure": now.knownFailures,
    "gate-timeout": now.gateTimeout,
    sandbox: now.sandbox ?? then.sandbox?.replace("off", "auto"),
    writable: now.writable,
    readable: now.readable,
    // No model has a key here. The exam of a proof is run by `verify`.
    examiner: (then.examiner ?? then.examinerCmd ?? then.examinerAcp) ? "none" : undefined,
  };
  return Object.entries(flags).flatMap(([name, values = []]) => [values].flat().map((value) => `--${name}=${value}`));
}

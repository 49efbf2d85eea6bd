// A person's yes to the commands of a check holds for that repository, until the commands are others.
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { runnableGates } from "../core/contract/contract.ts";
import { digestOf } from "../core/contract/digest.ts";
import { answersFolder } from "../engine/store/places.ts";
import { writeNote } from "../engine/store/stored-note.ts";
import { identityOfFolder } from "../system/folder-identity.ts";
import type { Repository } from "../system/git/repository.ts";
import type { Proposal } from "./display/proposal.ts";

function pathOf({ contract, setup, submodules, sandbox, examiner }: Proposal, repository: Repository): string {
  const { hiddenGates, folder, carry, passEnv } = contract;
  // Another clone may come to stand in the same place.
  const owner = identityOfFolder(repository.commonDir) ?? repository.commonDir;
  const digest = digestOf([
    owner,
    runnableGates(contract),
    hiddenGates,
    setup,
    submodules,
    folder,
    carry,
    passEnv,
    sandbox ?? null,
    ...(examiner ? [examiner] : []),
  ]);
  return join(answersFolder(repository), `yes-${digest.replace("sha256:", "")}.json`);
}

export function hadYes(proposal: Proposal, repository: Repository): boolean {
  return existsSync(pathOf(proposal, repository));
}

export function rememberYes(proposal: Proposal, repository: Repository): void {
  mkdirSync(answersFolder(repository), { recursive: true, mode: 0o700 });
  writeNote(pathOf(proposal, repository), {});
}

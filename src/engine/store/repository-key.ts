// Tells which stored runs belong to a repository. They follow it when it moves, and a copy or a new clone starts with
// none.
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { digestOf } from "../../core/contract/digest.ts";
import { parseJson } from "../../core/contract/json.ts";
import { slugOf } from "../../core/contract/slug.ts";
import { removeEmptyFolders } from "../../system/files.ts";
import { identityOfFolder, keyFileIn, keyWrittenIn } from "../../system/folder-identity.ts";
import { mainFolderOf, type Repository, repositoryName } from "../../system/git/repository.ts";
import { stateHome } from "../../system/state-home.ts";
import { writeAtomic } from "../../system/temporary.ts";

/** The repository that a key belongs to, as it was last seen. */
const ownerSchema = z.object({
  version: z.literal(1),
  key: z.string(),
  /** The repository's first name. Its work trees keep that name, since set-up writes their paths into files. */
  name: z.string(),
  gitDir: z.string(),
  identity: z.string().optional(),
  /** The original's identity, by which it takes its runs back if a copy was mistaken for a move. */
  firstIdentity: z.string().optional(),
  formerGitDirs: z.array(z.string()),
});
type Owner = z.infer<typeof ownerSchema>;

const found = new WeakMap<Repository, Owner>();

const ownersFolder = (repository: Repository): string => join(stateHome(repository), "repositories");
const ownerPath = (repository: Repository, key: string): string => join(ownersFolder(repository), `${key}.json`);
const hasRuns = (repository: Repository, key: string): boolean => existsSync(join(stateHome(repository), "runs", key));
/** A hard link to the key file in the repository. Its count of links tells a deleted repository from a moved one. */
const linkPath = (repository: Repository, key: string): string => join(ownersFolder(repository), `${key}.link`);
const statOf = (path: string): { ino: number; nlink: number } | undefined => statSync(path, { throwIfNoEntry: false });

function listOwners(repository: Repository): Owner[] {
  const folder = ownersFolder(repository);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => ownerSchema.safeParse(parseJson(readFileSync(join(folder, name), "utf8"))).data ?? []);
}

/**
 * Given another folder that has the owner's key file, tells whether the owner still exists somewhere, which makes this
 * one a copy.
 */
function isCopyOf({ key, gitDir }: Owner, repository: Repository): boolean {
  if (gitDir !== repository.commonDir && keyWrittenIn(gitDir) === key) return true;
  const link = statOf(linkPath(repository, key));
  return link !== undefined && link.nlink > 1 && link.ino !== statOf(keyFileIn(repository.commonDir))?.ino;
}

function ownerAmong(owners: readonly Owner[], repository: Repository): Pick<Owner, "key" | "name"> {
  const { commonDir } = repository;
  const [name, identity, written] = [repositoryName(repository), identityOfFolder(commonDir), keyWrittenIn(commonDir)];
  const withKey = (key: string): Owner | undefined => owners.find((owner) => owner.key === key);
  const same = identity && owners.find((owner) => [owner.identity, owner.firstIdentity].includes(identity));
  if (same) return same;
  if (written) {
    const owner = withKey(written);
    if (!owner || !isCopyOf(owner, repository)) return owner ?? { key: written, name };
  }
  for (let count = 0; ; count += 1) {
    // The first is the key under which release 0.1.0 stored runs.
    const key = `${slugOf(name)}-${digestOf(count === 0 ? commonDir : [commonDir, count]).slice(-10)}`;
    const owner = withKey(key);
    if (!owner) return { key, name };
    // Some file systems change a folder's identity. A clone never has the logs of our branches.
    if (!written && owner.gitDir === commonDir && existsSync(join(commonDir, "logs/refs/heads/donewhen"))) return owner;
  }
}

/** A folder that cannot be written must not stop a command that only reads. */
function ifPossible(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
  }
}

function saveOwner(owner: Owner, repository: Repository): void {
  const [keyFile, link] = [keyFileIn(repository.commonDir), linkPath(repository, owner.key)];
  mkdirSync(dirname(link), { recursive: true, mode: 0o700 });
  writeAtomic(ownerPath(repository, owner.key), `${JSON.stringify(owner)}\n`);
  rmSync(link, { force: true });
  // A hard link fails across file systems. Only the owner's last path can then tell a copy from a move.
  if (keyWrittenIn(repository.commonDir) === owner.key) linkSync(keyFile, link);
}

function ownerOf(repository: Repository): Owner {
  const known = found.get(repository);
  if (known) return known;
  const owners = listOwners(repository);
  const { key, name } = ownerAmong(owners, repository);
  const gitDir = repository.commonDir;
  const saved = owners.find((one) => one.key === key);
  const formerGitDirs = saved ? [saved.gitDir, ...saved.formerGitDirs].filter((former) => former !== gitDir) : [];
  const identity = identityOfFolder(gitDir);
  const firstIdentity = saved?.firstIdentity ?? identity;
  const owner: Owner = { version: 1, key, name, gitDir, identity, firstIdentity, formerGitDirs };
  const isOutdated = saved ? saved.gitDir !== gitDir || saved.identity !== owner.identity : hasRuns(repository, key);
  if (isOutdated) ifPossible(() => saveOwner(owner, repository));
  found.set(repository, owner);
  return owner;
}

/** The name of the repository's folders in the state folder. It never writes to the repository. */
export const repositoryKey = (repository: Repository): string => ownerOf(repository).key;

export const workTreeName = (repository: Repository): string => ownerOf(repository).name;

export const formerRoots = (repository: Repository): string[] => ownerOf(repository).formerGitDirs.map(mainFolderOf);

/** Ties the key to the repository, before a run is stored under it. */
export function claimKey(repository: Repository): void {
  const owner = ownerOf(repository);
  const isWritten = keyWrittenIn(owner.gitDir) === owner.key;
  if (isWritten && existsSync(ownerPath(repository, owner.key))) return;
  if (!isWritten) ifPossible(() => writeAtomic(keyFileIn(owner.gitDir), `${owner.key}\n`));
  ifPossible(() => saveOwner(owner, repository));
}

/** Undoes `claimKey`, unless a run is stored under the key. */
export function releaseKey(repository: Repository): void {
  const { key, gitDir } = ownerOf(repository);
  if (hasRuns(repository, key)) return;
  for (const file of [keyFileIn(gitDir), linkPath(repository, key), ownerPath(repository, key)])
    ifPossible(() => rmSync(file, { force: true }));
  removeEmptyFolders(ownersFolder(repository), stateHome(repository));
}

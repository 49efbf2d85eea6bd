// The agent's file of claims. It lies in the folder where the agent starts or at the root, and the newer one counts.
import { lstatSync, mkdirSync, type Stats, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CLAIMS_FILE, type Claims, LARGEST_CLAIMS_MIB } from "../../core/contract/claims.ts";
import type { Contract } from "../../core/contract/contract.ts";
import { parseClaims } from "../../core/contract/parse-claims.ts";
import { joinPath } from "../../core/contract/paths.ts";
import { InputError, type Problem } from "../../core/findings/errors.ts";
import { placeOf } from "../../core/findings/finding.ts";
import { firstOf, oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import { claimsMessages } from "../../core/words/claims.ts";
import type { Uncommitted } from "../../proof/evidence.ts";
import type { GateContext } from "../../proof/gates/gate-context.ts";
import { remove, staysWithin } from "../../system/files.ts";
import { redactedJson } from "../../system/redact.ts";
import { readTextFile } from "../../system/text-file.ts";
import type { RunState } from "../core/state.ts";

/** `path` is from the root. `stamp` changes whenever the file is written. */
type Found = { path: string; stats: Stats; stamp: string };

function filesIn(root: string, { folder }: Contract): Found[] {
  const found = [...new Set([joinPath(folder, CLAIMS_FILE), CLAIMS_FILE])].flatMap((path): Found[] => {
    try {
      const stats = lstatSync(join(root, path));
      return [{ path, stats, stamp: `${path} ${stats.size} ${stats.mtimeMs}` }];
    } catch {
      // It is absent, or `.agent` is not a folder that we can enter.
      return [];
    }
  });
  return found.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
}

/** The user's checkout is never written, so a file that earlier work left there is known by its stamp. */
export function stampsOfClaims(root: string, contract: Contract): string[] {
  return filesIn(root, contract).map(({ stamp }) => stamp);
}

/** Reads a file of claims, whoever wrote it. `slip` tells of keys that name no criterion. */
export function readClaimsFile(
  path: string,
  file: string,
  count: number,
  lang: Locale,
): { claims: Claims; slip?: Problem } {
  const words = claimsMessages[lang];
  const isTooLarge = (error: unknown): boolean => error instanceof InputError && error.code === "too-large";
  try {
    const { claims, ignored } = parseClaims(readTextFile(path, file, lang, LARGEST_CLAIMS_MIB), count, file, lang);
    if (ignored.length === 0) return { claims };
    return { claims, slip: { file, ...words.noSuchCriterion(oneLine(firstOf(ignored)), count) } };
  } catch (error) {
    throw isTooLarge(error) ? new InputError("too-large", { file, ...words.tooLarge(LARGEST_CLAIMS_MIB) }) : error;
  }
}

/** What the agent claims after a turn in `root`, or why that cannot be told. */
export function claimsAfterTurn(
  root: string,
  { contract, claims: earlier, staleClaims }: RunState,
  { repository: { lang }, redactor }: GateContext,
): Pick<Uncommitted, "claims" | "claimsFault"> {
  const words = claimsMessages[lang];
  const fault = (problem: Problem): { claimsFault: string } => ({
    claimsFault: redactor.text([`${placeOf(problem)}:`, problem.message, problem.fix].filter(Boolean).join(" ")),
  });
  const [found] = filesIn(root, contract);
  if (!found || contract.criteria.length === 0) return {};
  const { path: file, stats, stamp } = found;
  if (staleClaims.includes(stamp)) return earlier ? { claims: earlier } : fault({ file, ...words.leftOver });
  if (stats.isSymbolicLink() || !staysWithin(root, file)) return fault({ file, ...words.isLink });
  if (stats.isDirectory()) return fault({ file, ...words.isFolder });
  try {
    const { claims, slip } = readClaimsFile(join(root, file), file, contract.criteria.length, lang);
    if (Object.keys(claims).length > 0) return { claims: redactedJson(claims, redactor) };
    return slip ? fault(slip) : {};
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return fault(error.problem);
  }
}

/** Gives a new work tree the run's claims so far. A file that the base has committed is of earlier work, and goes. */
export function restoreClaims(root: string, { contract, claims }: RunState): void {
  if (contract.criteria.length === 0) return;
  for (const { path } of filesIn(root, contract)) if (staysWithin(root, dirname(path))) remove(join(root, path));
  const path = joinPath(contract.folder, CLAIMS_FILE);
  try {
    if (!claims || !staysWithin(root, path)) return;
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `${JSON.stringify(claims, null, 2)}\n`);
  } catch (error) {
    // The agent has committed a file where the folder should be.
    if (!/^(?:ENOTDIR|EEXIST)$/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

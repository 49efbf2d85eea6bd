// Remembers the reviews that a person has signed off, by the lines that they were about.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Contract } from "../../core/contract/contract.ts";
import { digestOf } from "../../core/contract/digest.ts";
import { type Finding, isForReview, isViolation } from "../../core/findings/finding.ts";
import type { Assessment } from "../../proof/assessment.ts";
import { type Acceptance, acceptanceSchema } from "../../proof/proof-file.ts";
import { git } from "../../system/git/git.ts";
import type { Repository } from "../../system/git/repository.ts";
import { readBlob } from "../../system/git/trees.ts";
import type { EventOf } from "../core/events.ts";
import { answersFolder } from "./places.ts";
import { readNote, writeNote } from "./stored-note.ts";

/** They name a file, and yet speak of the change as a whole. */
const ABOUT_THE_WHOLE = /^(?:no-biting-test|criterion-open|example-untested|planned-test|not-tested|yardstick-bent)$/;
/** Its line is one of the base. */
const ABOUT_THE_BASE = "test-missing";

const noteSchema = z.object({ acceptance: acceptanceSchema });
const pathOf = (repository: Repository, digest: string): string =>
  join(answersFolder(repository), `accepted-${digest.replace("sha256:", "")}.json`);

/** The work that a review is about. */
export interface Reviewed {
  contract: Contract;
  /** It has been moved to another base, or is about to be. What stands next to its lines is then other people's. */
  isMoved: boolean;
}

/** The changed lines and their neighbours, without the numbers that a rebase or an edit above would change. */
async function changedLines(repository: Repository, of: Reviewed, commit: string, file?: string): Promise<string> {
  const { base, task } = of.contract;
  const others = task?.statusFile ? [`:(exclude,literal)${task.statusFile}`] : [];
  const only = file === undefined ? others : [`:(literal)${file}`];
  const flags = ["-r", "-p", of.isMoved ? "-U0" : "-U1", "--binary", "--no-ext-diff", "--no-textconv", "--no-color"];
  const patch = await git(repository, ["diff-tree", ...flags, base, commit, "--", ...only]);
  return patch.replace(/^(?:@@ |index ).*\n?/gm, of.isMoved ? "" : "@@\n");
}

/** A line with what is indented under it, and how often the file has those same lines. */
export function blockAt(text: string, line: number): [string, number] {
  const depthOf = (one: string): number => (one.trim() === "" ? Number.POSITIVE_INFINITY : one.search(/\S/));
  const [first = "", ...rest] = text.split("\n").slice(line - 1);
  const end = rest.findIndex((one) => depthOf(one) <= depthOf(first));
  const block = [first, ...(end < 0 ? rest : rest.slice(0, end))].join("\n").trim();
  return [block, block === "" ? 0 : text.split(block).length - 1];
}

async function digestOfReview(finding: Finding, of: Reviewed, commit: string, repository: Repository): Promise<string> {
  const { rule, file, line, message, detail = "" } = finding;
  if (file === undefined || ABOUT_THE_WHOLE.test(rule))
    return digestOf([rule, rule === "no-biting-test" ? "" : message, await changedLines(repository, of, commit)]);
  if (line === undefined) return digestOf([rule, message, await changedLines(repository, of, commit, file)]);
  // A heading counts other work too.
  const listed = detail.replace(/^.*[:：]$|:\d+/gm, "");
  const text = await readBlob(repository, `${rule === ABOUT_THE_BASE ? of.contract.base : commit}:${file}`);
  return digestOf([rule, file, message, listed, blockAt(text ?? "", line)]);
}

export async function rememberAccepted(
  { findings, commit }: Assessment,
  of: Reviewed,
  acceptance: Acceptance,
  repository: Repository,
): Promise<void> {
  mkdirSync(answersFolder(repository), { recursive: true, mode: 0o700 });
  for (const finding of findings.filter(isForReview))
    writeNote(pathOf(repository, await digestOfReview(finding, of, commit, repository)), { acceptance });
}

export async function recallAccepted(
  { findings, commit }: Assessment,
  of: Reviewed,
  repository: Repository,
): Promise<EventOf<"checked">["acceptedBefore"]> {
  if (findings.some(isViolation)) return undefined;
  const found: { place: number; acceptance: Acceptance }[] = [];
  for (const [place, finding] of findings.entries()) {
    if (!isForReview(finding)) continue;
    const path = pathOf(repository, await digestOfReview(finding, of, commit, repository));
    const note = readNote(path, noteSchema, repository.lang);
    if (note) found.push({ place, ...note });
  }
  const latest = found.toSorted((a, b) => a.acceptance.at.localeCompare(b.acceptance.at)).at(-1);
  return latest && { places: found.map(({ place }) => place), acceptance: latest.acceptance };
}

import { git, gitList } from "../../../system/git/git.ts";
import { findRevision, type Repository } from "../../../system/git/repository.ts";
import type { Redactor } from "../../../system/redact.ts";
import type { Diff, DiffFile, DiffLine } from "./page-data.ts";

const MOST_LINES = 4000;
const MOST_LINES_OF_A_FILE = 400;
const MOST_SHOWN_FILES = 100;
const MOST_LISTED_FILES = 300;
const LONGEST_LINE = 500;

/** Git takes a file past this size for binary, and so never prints it. */
const DIFF = "-c core.bigFileThreshold=1m diff-tree -r -M --no-ext-diff --no-textconv --no-color".split(" ");
const GENERATED = /(?:^|\/)(?:npm-shrinkwrap\.json|go\.sum)$|-lock\.(?:json|yaml)$|\.lock$|\.min\.(?:js|css)$/i;
/** A hunk from the middle of a key, or a password under a plain name, has no form that masking could know. */
const SECRET =
  /(?:^|\/)(?:\.env(?!\.(?:example|sample|template)$)(?:\.[^/]*)?|\.netrc|id_(?:rsa|dsa|ecdsa|ed25519))$|\.(?:pem|key)$/i;

/** How much more diff one page may show. */
export interface DiffAllowance {
  lines: number;
  files: number;
}

export const emptyRoom = (): DiffAllowance => ({ lines: MOST_LINES, files: MOST_SHOWN_FILES });

function filesIn(numstat: string[], statusFile: string | null | undefined): DiffFile[] {
  const files: DiffFile[] = [];
  for (let at = 0; at < numstat.length; at += 1) {
    const [added = "", removed = "", ...name] = (numstat[at] ?? "").split("\t");
    // A rename has no name here: its two follow as fields of their own.
    const renamedFrom = name.join("\t") === "" ? numstat[at + 1] : undefined;
    if (renamedFrom !== undefined) at += 2;
    const path = renamedFrom === undefined ? name.join("\t") : (numstat[at] ?? "");
    const isSecret = SECRET.test(path) || SECRET.test(renamedFrom ?? "");
    const isGenerated = path === statusFile || GENERATED.test(path);
    const leftOut = added === "-" ? "binary" : isSecret ? "secret" : isGenerated ? "generated" : undefined;
    const counts = { added: Number(added) || 0, removed: Number(removed) || 0 };
    files.push({ path, renamedFrom, ...counts, lines: [], cutLines: 0, leftOut });
  }
  return files;
}

function linesIn(patch: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let next: { old: number; new: number } | undefined;
  for (const row of patch.split("\n")) {
    const hunk = /^@@ -(\d+)\S* \+(\d+)\S* @@/.exec(row);
    const text = row.slice(1).replace(/\r$/, "");
    if (hunk) {
      next = { old: Number(hunk[1]), new: Number(hunk[2]) };
      lines.push({ kind: "hunk", text: hunk[0] });
    } else if (row.startsWith("diff ")) next = undefined;
    else if (next && row.startsWith("+")) lines.push({ kind: "added", number: next.new++, text });
    else if (next && row.startsWith("-")) lines.push({ kind: "removed", number: next.old++, text });
    else if (next && !row.startsWith("\\")) {
      lines.push({ kind: "same", number: next.new++, text });
      next.old += 1;
    }
  }
  return lines;
}

/** Masked before it is cut, so that no cut leaves half of a secret. */
function masked(lines: DiffLine[], redactor: Redactor): DiffLine[] {
  const mask = redactor.stream();
  return lines.map((line) => {
    const text = mask(Buffer.from(`${line.text}\n`))
      .toString()
      .replace(/\n$/, "");
    const over = text.length - LONGEST_LINE;
    return { ...line, text: over > 0 ? `${text.slice(0, LONGEST_LINE)}… (+${over})` : text };
  });
}

/** The change between two commits, as far as `room` goes. It uses the room up. */
export async function boundedDiff(
  repository: Repository,
  { from, to, statusFile }: Pick<Diff, "from" | "to"> & { statusFile?: string | null },
  redactor: Redactor,
  room: DiffAllowance,
): Promise<Diff> {
  if (!(await findRevision(repository, from)) || !(await findRevision(repository, to)))
    return { from, to, files: null, unlisted: 0 };
  const all = filesIn(await gitList(repository, [...DIFF, "--numstat", "-z", from, to]), statusFile);
  const files = all.slice(0, MOST_LISTED_FILES);
  for (const file of files.filter(({ leftOut, added, removed }) => !leftOut && added + removed > 0)) {
    if (room.lines === 0 || room.files === 0) {
      file.leftOut = "no-room";
      continue;
    }
    const paths = [file.renamedFrom ?? [], file.path].flat();
    // A file that became a folder would otherwise bring that folder's files with it.
    const pathspecs = paths.flatMap((path) => [`:(literal)${path}`, `:(exclude,literal)${path}/`]);
    const lines = linesIn(await git(repository, [...DIFF, "-p", "-U3", from, to, "--", ...pathspecs]));
    file.lines = masked(lines.slice(0, Math.min(MOST_LINES_OF_A_FILE, room.lines)), redactor);
    file.cutLines = lines.length - file.lines.length;
    room.lines -= file.lines.length;
    room.files -= 1;
  }
  return { from, to, files, unlisted: all.length - files.length };
}

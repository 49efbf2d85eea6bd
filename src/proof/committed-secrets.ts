// Finds the secrets that a tree or a commit adds to what its base holds.
import { git, tryGit } from "../system/git/git.ts";
import { diffTrees, type Entry, editTree, readObjects, writeBlob } from "../system/git/trees.ts";
import { findByForm } from "../system/redact.ts";
import { masked, type SecretSpan } from "../system/secrets/spans.ts";
import type { GateContext } from "./gates/gate-context.ts";

type Place = Pick<GateContext, "repository" | "contract" | "redactor">;

/** A secret in one of git's objects. */
interface Sighting {
  oid: string;
  /** Empty for a commit's message. */
  file: string;
  line: number;
  span: SecretSpan;
  value: string;
  /** It is the value of a secret that we were given, and does not merely look like a token. */
  isKnown: boolean;
}

/** What a run commits in place of a secret. It names the base, so that no file holds it by chance. */
export const placeholderIn = ({ base }: Place["contract"]): string => `[redacted-${base.slice(0, 12)}]`;

/** A string holds about 500 MB, so an object is read in pieces, which overlap by more than any secret's length. */
const PIECE_BYTES = 64 * 1024 * 1024;
const OVERLAP_BYTES = 2 * 1024 * 1024;

function spansIn(bytes: Buffer, find: (text: string) => SecretSpan[]): SecretSpan[] {
  const spans: SecretSpan[] = [];
  for (let from = 0; from < bytes.length; from += PIECE_BYTES) {
    const found = find(bytes.toString("latin1", from, from + PIECE_BYTES + OVERLAP_BYTES));
    for (const [start, end] of found) if (start < PIECE_BYTES) spans.push([from + start, from + end]);
  }
  return spans.sort((one, other) => one[0] - other[0]);
}

function located(bytes: Buffer, spans: SecretSpan[]): Pick<Sighting, "line" | "span" | "value">[] {
  let line = 1;
  let lineEnd = bytes.indexOf("\n");
  return spans.map((span) => {
    for (; lineEnd >= 0 && lineEnd < span[0]; line += 1) lineEnd = bytes.indexOf("\n", lineEnd + 1);
    return { line, span, value: bytes.toString("latin1", ...span) };
  });
}

/** A value that the base holds is no secret, or is out already. Git searches by line, so a value's longest stands for it. */
async function newAmong({ repository, contract }: Place, sightings: Sighting[]): Promise<Sighting[]> {
  if (sightings.length === 0) return [];
  const longestLine = ({ value }: Sighting): string =>
    value.split(/[\r\n\0]/).reduce((longest, line) => (line.length > longest.length ? line : longest));
  const input = Buffer.from([...new Set(sightings.map(longestLine))].join("\n"), "latin1");
  const settings = ["-c", "grep.lineNumber=false", "-c", "grep.column=false"];
  const search = ["grep", "--text", "--no-color", "-h", "--only-matching", "--fixed-strings", "-f", "-"];
  const { stdout } = await tryGit(repository, [...settings, ...search, contract.base], { input });
  const inBase = stdout.toString("latin1");
  const exact = new Set(inBase.split("\n"));
  return sightings.filter((one) => !exact.has(longestLine(one)) && !inBase.includes(longestLine(one)));
}

function spansOfText(text: string, wanted: string): SecretSpan[] {
  const at = text.indexOf(wanted);
  return at < 0 ? [] : [[at, at + wanted.length]];
}

/** `isAudit` also finds placeholders, and tokens that only look like secrets. */
async function sightingsIn(place: Place, files: ReadonlyMap<string, string>, isAudit: boolean): Promise<Sighting[]> {
  const sightings: Sighting[][] = [];
  for await (const [oid, bytes] of readObjects(place.repository, [...files.keys()])) {
    const file = files.get(oid) ?? "";
    const known = spansIn(bytes, (text) => [
      ...place.redactor.findKnown(text),
      ...(isAudit ? spansOfText(text, placeholderIn(place.contract)) : []),
    ]);
    // Compressed bytes look like anything now and then.
    const alike = isAudit && !bytes.includes(0) ? spansIn(bytes, findByForm) : [];
    for (const spans of [known, alike])
      sightings.push(located(bytes, spans).map((one) => ({ ...one, oid, file, isKnown: spans === known })));
  }
  return newAmong(place, sightings.flat());
}

/** In all that a push of the commit would send: every version of every file since the base, names and messages too. */
export async function secretsSinceBase(place: Place, commit: string): Promise<Sighting[]> {
  const listing = await git(place.repository, ["rev-list", "--objects", commit, `^${place.contract.base}`, "--"]);
  const rows = listing.split("\n").filter(Boolean);
  const files = new Map(rows.map((row) => [row.split(" ", 1)[0] ?? "", row.replace(/^\S+ ?/, "")]));
  return sightingsIn(place, files, true);
}

/** The tree with a placeholder for each known secret. The rest of the work stays as it is. */
export async function withSecretsMasked(place: Place, tree: string, index: string): Promise<string> {
  const { repository, contract, redactor } = place;
  const changes = await diffTrees(repository, contract.base, tree);
  const files = new Map(changes.flatMap(({ path, after }) => (after ? [[after.oid, path]] : [])));
  const sightings = await sightingsIn(place, files, false);
  const placeholder = placeholderIn(contract);
  const edits = new Map<string, Entry | undefined>();
  for (const { path, before, after } of changes) {
    if (!after) continue;
    const name = before ? path : masked(path, redactor.findKnown(path), placeholder);
    const spans = sightings.filter(({ oid }) => oid === after.oid).map(({ span }) => span);
    if (name !== path) edits.set(path, undefined).set(name, after);
    if (spans.length === 0) continue;
    const { stdout } = await tryGit(repository, ["cat-file", "blob", after.oid]);
    const bytes = Buffer.from(masked(stdout.toString("latin1"), spans, placeholder), "latin1");
    edits.set(name, { ...after, oid: await writeBlob(repository, bytes) });
  }
  return edits.size > 0 ? editTree(repository, tree, edits, index) : tree;
}

import type { Contract } from "../../core/contract/contract.ts";
import { oneLine } from "../../core/findings/text.ts";
import type { Assessment, ChangedCode } from "../../proof/assessment.ts";
import { redactorFor } from "../../proof/redactor.ts";
import type { GitPlace } from "../../system/git/git.ts";
import { readBlob } from "../../system/git/trees.ts";

/** A changed line that the change's tests do not run, or on which a mutant survived. */
export interface MarkedLine {
  commit: string;
  file: string;
  line: number;
  isUnexecuted: boolean;
  survivors: Pick<ChangedCode["survivors"][number], "original" | "replacement">[];
  /** The line itself, once `withSource` has read it. */
  text?: string;
}

/** How well the tests hold the changed code. */
export interface ChangedCodeResult {
  mutants: number;
  survivors: number;
  /** How many lines are marked. `lines` has the first of them. */
  marked: number;
  lines: MarkedLine[];
}

const MOST_LINES = 20;
const LONGEST_CODE = 120;

/** Each line once, by file and then from the top. */
export function markedLinesOf({ commit, changedCode }: Pick<Assessment, "commit" | "changedCode">): MarkedLine[] {
  const lines = new Map<string, MarkedLine>();
  const lineAt = (file: string, line: number): MarkedLine => {
    const marked = lines.get(`${line}:${file}`) ?? { commit, file, line, isUnexecuted: false, survivors: [] };
    lines.set(`${line}:${file}`, marked);
    return marked;
  };
  for (const { file, line } of changedCode?.unexecuted ?? []) lineAt(file, line).isUnexecuted = true;
  for (const { file, line, original, replacement } of changedCode?.survivors ?? [])
    lineAt(file, line).survivors.push({ original, replacement });
  return [...lines.values()].sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
}

/** Null where no changed line was probed. */
export function changedCodeOf(assessments: readonly Assessment[]): ChangedCodeResult | null {
  const probed = assessments.flatMap(({ changedCode }) => changedCode ?? []);
  if (probed.length === 0) return null;
  const sum = (count: (one: ChangedCode) => number): number => probed.reduce((all, one) => all + count(one), 0);
  const lines = assessments.flatMap(markedLinesOf);
  return {
    mutants: sum(({ mutants }) => mutants),
    survivors: sum(({ survivors }) => survivors.length),
    marked: lines.length,
    lines: lines.slice(0, MOST_LINES),
  };
}

/** Adds the text of each marked line, with secrets masked. A line whose commit is not in this clone gets none. */
export async function withSource<Subject extends { changedCode: ChangedCodeResult | null }>(
  subject: Subject,
  contract: Pick<Contract, "carry">,
  place: GitPlace,
): Promise<Subject> {
  const { changedCode } = subject;
  if (!changedCode?.lines.length) return subject;
  const redactor = redactorFor(place, contract);
  // Code is masked before it is cut, so that no cut leaves half of a secret.
  const shown = (code: string): string => oneLine(redactor.text(code), LONGEST_CODE);
  const sources = new Map<string, string[] | undefined>();
  const lines: MarkedLine[] = [];
  for (const marked of changedCode.lines) {
    const name = `${marked.commit}:${marked.file}`;
    if (!sources.has(name)) sources.set(name, (await readBlob(place, name))?.split("\n"));
    const text = sources.get(name)?.[marked.line - 1];
    const survivors = marked.survivors.map((one) => ({
      original: shown(one.original),
      replacement: shown(one.replacement),
    }));
    lines.push({ ...marked, survivors, ...(text && { text: shown(text) }) });
  }
  return { ...subject, changedCode: { ...changedCode, lines } };
}

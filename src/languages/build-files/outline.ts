// A build file as a tree of named pieces, so that those which measure can be carried from one version to another.
import type { Overlay } from "../language.ts";
import type { TextRange } from "../manifests.ts";

/** No person nests a build file this deep. */
export const DEEPEST = 32;

export interface Piece extends TextRange {
  /** What tells it from its siblings in any version of the file. */
  key: string;
  /** Where a first child would go. */
  inside: number;
  children: Piece[];
  /** One that is `listed` only adds tests, so it is put back where it was dropped, and stays where it is new. */
  measures?: "whole" | "listed";
  /** The test program that it builds. It comes and goes with that program, and is otherwise the work. */
  builds?: string;
}

export const rootOf = (text: string): Piece => ({ key: "", start: 0, end: text.length, inside: 0, children: [] });

export function piecesIn({ children }: Piece): Piece[] {
  return children.flatMap((piece) => [piece, ...piecesIn(piece)]);
}

export const squeezed = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Siblings that share a key are numbered. */
function byKey({ children }: Piece): Map<string, Piece> {
  const counts = new Map<string, number>();
  return new Map(
    children.map((piece) => {
      counts.set(piece.key, (counts.get(piece.key) ?? 0) + 1);
      return [`${piece.key}\0${counts.get(piece.key)}`, piece];
    }),
  );
}

function measuringIn(text: string, parent: Piece, way: string): string[] {
  return parent.children.flatMap((piece) =>
    piece.measures
      ? `${way}: ${squeezed(text.slice(piece.start, piece.end))}`
      : measuringIn(text, piece, `${way}/${piece.key}`),
  );
}

function merged(work: string, yardstick: string, roots: [Piece, Piece]): string {
  const [own, wanted] = roots.map((root) => new Set(piecesIn(root).map(({ builds }) => builds)));
  const moves = ({ measures, builds }: Piece): boolean =>
    measures !== undefined || (builds !== undefined && own?.has(builds) !== wanted?.has(builds));
  const textOf = ({ start, end }: Piece): string => yardstick.slice(start, end);
  const edits: (TextRange & { text: string })[] = [];

  function mend(mine: Piece, theirs: Piece | undefined): void {
    const [here, there] = [byKey(mine), theirs ? byKey(theirs) : new Map<string, Piece>()];
    for (const [key, piece] of here) {
      const twin = there.get(key);
      if (!moves(piece)) mend(piece, twin);
      else if (piece.measures !== "listed") edits.push({ ...piece, text: twin ? textOf(twin) : "" });
    }
    // What the work lacks goes after the sibling that it followed, with all that is around it.
    let at = mine.inside;
    for (const [key, piece] of there) {
      at = here.get(key)?.end ?? at;
      if (!here.has(key) && [piece, ...piecesIn(piece)].some(moves))
        edits.push({ start: at, end: at, text: `\n${textOf(piece)}\n` });
    }
  }

  mend(...roots);
  edits.sort((a, b) => a.start - b.start || a.end - b.end);
  const parts = edits.map(({ start, text }, at) => work.slice(edits[at - 1]?.end ?? 0, start) + text);
  return parts.join("") + work.slice(edits.at(-1)?.end ?? 0);
}

export function byOutline(outline: (text: string) => Piece): Overlay {
  return {
    role: "settings",
    part: (text) => measuringIn(text, outline(text), "").sort().join("\n"),
    merge: (work, yardstick) => merged(work, yardstick, [outline(work), outline(yardstick)]),
  };
}

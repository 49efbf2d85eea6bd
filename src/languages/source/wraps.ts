import type { Visit } from "./walk.ts";

/** Text to put on either side of a range. */
export interface Wrap {
  start: number;
  end: number;
  open: string;
  close: string;
}

export function around({ node }: Visit, open: string, close = ""): Wrap {
  return { start: node.startIndex, end: node.endIndex, open, close };
}

export function insertion(offset: number, text: string): Wrap {
  return { start: offset, end: offset, open: text, close: "" };
}

/** Wraps nest as their ranges do. Of two with one range, the earlier is the outer. */
export function applyWraps(text: string, wraps: readonly Wrap[]): string {
  const isEmpty = ({ start, end }: Wrap): number => Number(start === end);
  const outerFirst = wraps.toSorted((a, b) => a.start - b.start || isEmpty(b) - isEmpty(a) || b.end - a.end);
  const closers = outerFirst.toReversed().map(({ end, close }) => ({ at: end, piece: close }));
  const openers = outerFirst.map(({ start, open }) => ({ at: start, piece: open }));
  let [from, result] = [0, ""];
  for (const { at, piece } of [...closers, ...openers].sort((a, b) => a.at - b.at)) {
    result += text.slice(from, at) + piece;
    from = at;
  }
  return result + text.slice(from);
}

/** For code without comments and literals: where each bracket closes. One that never does closes at the end. */
export function bracketCloser(code: string): (open: number) => number {
  const closes = new Map<number, number>();
  const opened: number[] = [];
  for (const { 0: bracket, index } of code.matchAll(/[()[\]{}]/g)) {
    if ("([{".includes(bracket)) opened.push(index);
    else closes.set(opened.pop() ?? -1, index);
  }
  return (open) => closes.get(open) ?? code.length;
}

/** Gives the 1-based line of an offset. */
export function lineFinder(text: string): (offset: number) => number {
  const ends = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  return (offset) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

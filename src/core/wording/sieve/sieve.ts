// Trying every pattern at every word is most of the wording check's time, and a sentence matches one or two. A sieve
// finds, in one pass, the patterns that are worth trying: those with a cue in the text (see cues.ts).

const SLOT_BITS = 17;
const MIX = 0x9e3779b1;
const STARTS_CUE = 1;
const ENDS_CUE = 2;
const NOT_LETTERS = /[^a-zぁ-ヶ一-龠]{2,}|[^ a-zぁ-ヶ一-龠]/g;

/** A cue is spelled in small letters, kana and kanji. One space stands for any run of other characters. */
export function spelledAsCue(text: string): string {
  return text.replace(NOT_LETTERS, " ");
}

/**
 * Gives the index of each list that has a cue in a text, in order. It keeps its answer for the latest text.
 * The loops call nothing of ours, since they run for every letter before V8 has optimised them.
 */
export function sieveFor(lists: readonly (readonly string[])[]): (text: string) => readonly number[] {
  const marks = new Uint8Array(1 << SLOT_BITS);
  const listsWith = new Map<number, number[]>();
  lists.forEach((cues, index) => {
    for (const cue of cues) {
      let hash = 0;
      for (let at = 0; at < cue.length; at += 1) {
        hash = Math.imul(hash ^ cue.charCodeAt(at), MIX) >> 1;
        marks[hash >>> (32 - SLOT_BITS)] ||= STARTS_CUE;
      }
      marks[hash >>> (32 - SLOT_BITS)] = ENDS_CUE;
      listsWith.set(hash, (listsWith.get(hash) ?? []).concat(index));
    }
  });

  function sift(text: string): number[] {
    const spelled = spelledAsCue(` ${text} `);
    const found: number[] = [];
    for (let start = 0; start < spelled.length; start += 1) {
      for (let at = start, hash = 0; at < spelled.length; at += 1) {
        hash = Math.imul(hash ^ spelled.charCodeAt(at), MIX) >> 1;
        const mark = marks[hash >>> (32 - SLOT_BITS)];
        if (!mark) break;
        if (mark !== ENDS_CUE) continue;
        for (const index of listsWith.get(hash) ?? []) if (!found.includes(index)) found.push(index);
      }
    }
    return found.length > 1 ? found.sort((a, b) => a - b) : found;
  }

  let latest = { text: "", found: sift("") };
  return (text) => {
    if (text !== latest.text) latest = { text, found: sift(text) };
    return latest.found;
  };
}

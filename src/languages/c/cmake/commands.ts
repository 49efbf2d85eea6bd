// https://cmake.org/cmake/help/latest/manual/cmake-language.7.html
import type { Piece } from "../../build-files/outline.ts";
import { blanked, block, hash, quoted, scanTokens, whole } from "../../source/tokens.ts";

const closerOf = (opener: string): string => `]${opener.replace(/[^=]/g, "")}]`;
const TOKENS = [
  whole(/\\./),
  block("comment", /#\[={0,20}\[/, closerOf),
  hash,
  block("string", /\[={0,20}\[/, closerOf),
  quoted(/"/, { lines: true }),
];

export interface Command {
  name: string;
  words: string[];
  /** Its children are its words. */
  piece: Piece;
}

export function commandsIn(text: string): Command[] {
  const code = blanked(text, scanTokens(TOKENS, text));
  const commands: Command[] = [];
  let depth = 0;
  for (const { 0: mark, index: start } of code.matchAll(/[()]|[^\s()]+/g)) {
    const end = start + mark.length;
    const piece: Piece = { key: text.slice(start, end), start, end, inside: end, children: [] };
    const last = commands.at(-1);
    if (mark === "(" || mark === ")") {
      depth = Math.max(0, depth + (mark === "(" ? 1 : -1));
      if (last) Object.assign(last.piece, { end }, mark === "(" && depth === 1 && { inside: end });
    } else if (depth === 0) commands.push({ name: mark.toLowerCase(), words: [], piece });
    else {
      last?.words.push(piece.key);
      last?.piece.children.push(piece);
    }
  }
  return commands;
}

/** A word without its quotes or brackets. */
export function unquoted(word: string): string {
  const opener = /^\[={0,20}\[/.exec(word)?.[0];
  if (opener) return word.slice(opener.length, -opener.length);
  return (word.startsWith('"') ? word.slice(1, -1) : word).replace(/\\(\W)/g, "$1");
}

export const isOn = (value: string): boolean => /^(?:on|yes|true|y|[1-9]\d*)$/i.test(value);

export const isCMakeFile = (path: string): boolean => /(?:^|\/)CMakeLists\.txt$|\.cmake$/.test(path);

/** The name and the default of each value that these commands keep in the cache. */
export function cachedDefaults(commands: Command[]): [name: string, value: string][] {
  return commands.flatMap(({ name, words }): [string, string][] => {
    const [key = "", second = "", third = "OFF"] = words.map(unquoted);
    if (name === "option" || name === "cmake_dependent_option") return [[key, third]];
    return name === "set" && words.includes("CACHE") && !words.includes("FORCE") ? [[key, second]] : [];
  });
}

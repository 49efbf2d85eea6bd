// https://cmake.org/cmake/help/latest/manual/cmake-language.7.html
import { isTestFile } from "../../core/contract/paths.ts";
import { byOutline, DEEPEST, type Piece, piecesIn, rootOf } from "../build-files/outline.ts";
import type { TestChoice } from "../language.ts";
import { blanked, block, hash, quoted, scanTokens, whole } from "../source/tokens.ts";

const closerOf = (opener: string): string => `]${opener.replace(/[^=]/g, "")}]`;
const TOKENS = [
  whole(/\\./),
  block("comment", /#\[={0,20}\[/, closerOf),
  hash,
  block("string", /\[={0,20}\[/, closerOf),
  quoted(/"/, { lines: true }),
];
const OF_TESTS = /(?:^|[^a-z])(?:unit|[cg])?test(?:s|ing)?(?![a-z])/i;
const SOURCE = /\.(?:c|cc|cpp|cxx)"?$/;
const BLOCK = /^(?:if|foreach|while|function|macro)$/;
const ABOUT_TARGET = /^(?:target_\w+|set_target_properties|add_dependencies)$/;
const LEAVES_OUT =
  /\b(?:DISABLED|WILL_FAIL|SKIP_\w+|TEST_FILTER|TEST_SPEC|CTEST_CUSTOM_TESTS_IGNORE|CMAKE_CTEST_ARGUMENTS)\b|--gtest_filter/;

interface Command {
  name: string;
  words: string[];
  /** Its children are its words. */
  piece: Piece;
}

function commandsIn(text: string): Command[] {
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

/** `add_test`, a project's own helper for it, and what switches tests on or sets them up. */
function declaresTests({ name, words: [first = ""] }: Command): boolean {
  if (name === "set_property") return first === "TEST";
  if (/^(?:set|option|include|add_subdirectory)$/.test(name)) {
    const isSwitch = /^(?:\w*(?:BUILD|ENABLE)_TEST(?:S|ING)|CTEST_\w+|CMAKE_CTEST_ARGUMENTS|CTest|GoogleTest)$/.test(
      first,
    );
    return isSwitch || (name === "add_subdirectory" && /^"?(?:unit_?)?tests?\b/i.test(first));
  }
  return OF_TESTS.test(name);
}

function outline(text: string): Piece {
  const root = rootOf(text);
  const open = [root];
  const programs = new Map<string, string>();
  for (const command of commandsIn(text)) {
    const { name, words, piece } = command;
    const [first = ""] = words.filter((word) => word !== "NAME");
    const parent = open.at(-1) ?? root;
    piece.key = `${name} ${first}`;
    if (BLOCK.test(name) && open.length < DEEPEST) {
      const key = name === "if" ? `if ${words.join(" ")}` : piece.key;
      const around: Piece = { ...piece, key, inside: piece.end, children: [{ ...piece, children: [] }] };
      parent.children.push(around);
      open.push(around);
      continue;
    }
    if (name.startsWith("end") && BLOCK.test(name.slice(3)) && parent !== root) {
      parent.end = piece.end;
      // The list that a loop goes over is a list of tests.
      const [head] = parent.children;
      if (head && name === "endforeach" && parent.children.some(({ measures }) => measures)) head.measures = "whole";
      open.pop();
      continue;
    }
    parent.children.push(piece);
    if (declaresTests(command)) piece.measures = "whole";
    for (const word of piece.children) if (SOURCE.test(word.key) && isTestFile(word.key)) word.measures = "whole";
    if (name === "add_executable" && words.some((word) => OF_TESTS.test(word)))
      programs.set(first, [...open.map(({ key }) => key), first].join("/"));
    if (name === "add_executable" || ABOUT_TARGET.test(name)) piece.builds = programs.get(first);
  }
  return root;
}

export const cmakeOverlay = byOutline(outline);

export function cmakeChoice(text: string): TestChoice {
  const commands = commandsIn(text).filter(declaresTests);
  const lineOf = ({ name, words }: Omit<Command, "piece">): string => `${name}(${words.join(" ")})`;
  const adds = ({ name }: Command): boolean => !/^(?:set|option$|include$|enable_testing$)/.test(name);
  const files = piecesIn(outline(text)).filter(
    ({ key, measures }) => measures && SOURCE.test(key) && !key.includes(" "),
  );
  return {
    // A test is known by its name, so that its command may change.
    listed: [
      ...commands
        .filter(adds)
        .map(({ name, words }) => lineOf({ name, words: words.filter((word) => word !== "NAME").slice(0, 1) })),
      ...files.map(({ key }) => key),
    ],
    filters: commands.map(lineOf).filter((line) => LEAVES_OUT.test(line)),
  };
}

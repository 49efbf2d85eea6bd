// Which parts of a CMake file measure.
import { byOutline, DEEPEST, type Piece, piecesIn, rootOf } from "../../build-files/outline.ts";
import type { TestChoice } from "../../language.ts";
import { isCompiled, isTestSource, saysTest } from "../paths.ts";
import { type Command, commandsIn, unquoted } from "./commands.ts";

const BLOCK = /^(?:if|foreach|while|function|macro)$/;
const ABOUT_TARGET = /^(?:target_\w+|set_target_properties|add_dependencies)$/;
const LEAVES_OUT =
  /\b(?:DISABLED|WILL_FAIL|SKIP_\w+|TEST_FILTER|TEST_SPEC|CTEST_CUSTOM_TESTS_IGNORE|CMAKE_CTEST_ARGUMENTS)\b|--gtest_filter/;
/** These turn `assert` off or on, or choose GoogleTest's tests. Every build type but Debug defines NDEBUG. */
const BLUNTS = /NDEBUG|[-/]Dassert\b|^"?assert[(=]|GTEST_(?:FILTER|\w*SHARD\w*)|--gtest_filter/;
const SWITCH =
  /^(?:\w*(?:BUILD|ENABLE)_TEST(?:S|ING)|CTEST_\w+|CMAKE_CTEST_ARGUMENTS|CMAKE_BUILD_TYPE|CMAKE_(?:TEST_LAUNCHER|CROSSCOMPILING_EMULATOR))$/;

const listsTest = (word: string): boolean => isCompiled(unquoted(word)) && isTestSource(unquoted(word));

/** `add_test`, a project's own helper for it, and what switches tests on or sets them up. */
function declaresTests({ name, words }: Command): boolean {
  const [first = "", second = ""] = words;
  if (name === "set_property") return first === "TEST";
  if (name === "set") return SWITCH.test(first);
  if (name === "option") return SWITCH.test(first) || saysTest(first);
  if (name === "list") {
    const dropsTests = /^(?:REMOVE_|FILTER|POP_)/.test(first) && words.some(saysTest);
    return dropsTests || SWITCH.test(second);
  }
  if (name === "add_subdirectory") return /^"?(?:unit_?)?tests?\b/i.test(first);
  if (name === "configure_file" || name === "file") return words.some((word) => word.includes("CTestCustom"));
  return saysTest(name === "include" ? first : name);
}

/** The words of a command that measure, where the rest of it is the work. */
function measuringWords({ name, words, piece }: Command): Piece[] {
  const start = name === "list" && words[0] === "APPEND" ? 2 : name === "set" ? 1 : 0;
  const variable = words[start - 1] ?? "";
  // A list of names, for a loop that makes a test of each.
  const namesTests = saysTest(variable) && /(?:tests|names|programs|cases|suites)$/i.test(variable);
  return piece.children.filter(
    ({ key }, at) => listsTest(key) || BLUNTS.test(key) || (namesTests && at >= start && /^[\w-]+$/.test(key)),
  );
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
    // A quoted word may hold other flags too, which the other version has in a word of its own.
    if (declaresTests(command) || words.some((word) => /^".* /.test(word) && BLUNTS.test(word)))
      piece.measures = "whole";
    for (const word of measuringWords(command)) word.measures = "whole";
    if (name === "add_executable" && words.some(saysTest))
      programs.set(first, [...open.map(({ key }) => key), first].join("/"));
    if (name === "add_executable" || ABOUT_TARGET.test(name)) piece.builds = programs.get(first);
  }
  return root;
}

export const cmakeOverlay = byOutline(outline);

export function cmakeChoice(text: string): TestChoice {
  const commands = commandsIn(text).filter(declaresTests);
  const lineOf = ({ name, words }: Omit<Command, "piece">): string => `${name}(${words.join(" ")})`;
  const adds = ({ name }: Command): boolean =>
    !/^(?:set|option$|include$|enable_testing$|list$|configure_file$|file$)/.test(name);
  const files = piecesIn(outline(text)).filter(({ key, measures }) => measures && listsTest(key) && !key.includes(" "));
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

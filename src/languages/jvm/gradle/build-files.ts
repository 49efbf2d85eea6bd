// https://docs.gradle.org/current/userguide/java_testing.html

import { byOutline, DEEPEST, type Piece, piecesIn, rootOf, squeezed } from "../../build-files/outline.ts";
import type { Overlay, TestChoice } from "../../language.ts";
import { byRanges, captures } from "../../manifests.ts";
import { DART } from "../../source/syntaxes.ts";
import { blanked, scanTokens } from "../../source/tokens.ts";

const LONGEST_HEAD = 300;
/** The start of a statement that sets up a task which runs tests. */
const TEST_TASK = [
  /^(?:project\.)?(?:tasks\.)?(?:test|testTask|[a-z]+Test|compileTest[A-Z]\w*)(?:$|\.)/,
  /^(?:project\.)?tasks\b.*(?:["']:?(?:test|[a-z]+Test)["']|\bTest\b)/,
  /^task .*\btype: ?Test\b|^val \w+(?:: ?Test)? by tasks\.(?:.*\bTest\b|getting|existing)/,
  /^(?:named|getByName|withType)\b.*(?:["']test["']|\bTest\b)/,
  /^(?:gradle\.)?startParameter\.|^sourceSets\.test\b/,
];
/** In `settings.gradle`. */
const ADDS_MODULE = /^include(?:Flat|Build)?\b/;
const MAKES_TASK = /^task |\b(?:register|create|registering|creating)\b/;
const LEAVES_OUT =
  /\b(?:exclude\w*|setExcludes|onlyIf|(?:enabled|isEnabled|setEnabled)\W{1,4}false|(?:ignoreFailures|setIgnoreFailures)\W{1,4}true)\b/;
const INCLUDES = /\b(?:include|setInclude)\w*\b/;
/** Their `test` is a suite, a source set or a configuration, which has dependencies as well. */
const NOT_TASKS = /^(?:testing|configurations|kotlin)\b/;

/** The statements, each with what stands before its block as its key. */
function statementsOf(text: string): Piece {
  const spans = scanTokens(DART, text);
  const code = blanked(text, spans);
  const plain = blanked(
    text,
    spans.filter(({ kind }) => kind === "comment"),
  );
  const root = rootOf(text);
  const blocks: { owner: Piece; current?: Piece; brackets: number }[] = [{ owner: root, brackets: 0 }];
  const goesOn = /\s{0,200}(?:\??\.|\{|else\b|catch\b|finally\b)/y;
  for (const { 0: mark, index } of code.matchAll(/[\n;{}()[\]]|[^\s;{}()[\]]+/g)) {
    if (mark === "}" && blocks.length > 1) blocks.pop();
    const block = blocks.at(-1);
    if (!block || blocks.length > DEEPEST) break;
    if (mark === "\n" || mark === ";") {
      goesOn.lastIndex = index;
      const isOpen = /[,=+&|]/.test(code[(block.current?.end ?? 0) - 1] ?? "") || goesOn.test(code);
      if (block.brackets <= 0 && (mark === ";" || !isOpen)) Object.assign(block, { current: undefined, brackets: 0 });
      continue;
    }
    if (!block.current) {
      block.current = { key: "", start: index, end: index, inside: 0, children: [] };
      block.owner.children.push(block.current);
    }
    block.current.end = index + mark.length;
    block.brackets += Number(mark === "(" || mark === "[") - Number(mark === ")" || mark === "]");
    if (mark !== "{") continue;
    block.current.inside ||= index + 1;
    blocks.push({ owner: block.current, brackets: 0 });
  }
  for (const piece of piecesIn(root))
    piece.key = squeezed(plain.slice(piece.start, piece.inside ? piece.inside - 1 : piece.end)).slice(0, LONGEST_HEAD);
  return root;
}

const chooses = ({ key }: Piece): boolean => LEAVES_OUT.test(key) || INCLUDES.test(key);

/** As `tasks.configureEach { if (name == "test") enabled = false }` does. */
function turnsTestsOff(piece: Piece): boolean {
  if (!/^(?:project\.)?tasks\.|^gradle\.taskGraph\b/.test(piece.key) || MAKES_TASK.test(piece.key)) return false;
  const lines = [piece, ...piecesIn(piece)].map(({ key }) => key).join("\n");
  return /test/i.test(lines) && /\b(?:enabled|isEnabled) ?= ?false/.test(lines);
}

function mark(parent: Piece, amongTasks: boolean): void {
  for (const piece of parent.children.filter(({ key }) => key !== "dependencies")) {
    const isTask = amongTasks ? TEST_TASK.some((start) => start.test(piece.key)) : /^testTask\b/.test(piece.key);
    if ((isTask && !MAKES_TASK.test(piece.key)) || turnsTestsOff(piece)) piece.measures = "whole";
    // Other lines may name a task that the file makes, so the task stays, and only its filters are carried.
    else if (isTask) for (const inner of piecesIn(piece).filter(chooses)) inner.measures = "whole";
    else if (ADDS_MODULE.test(piece.key) && parent.key === "") piece.measures = "listed";
    else mark(piece, amongTasks && !NOT_TASKS.test(piece.key));
  }
}

function outline(text: string): Piece {
  const root = statementsOf(text);
  mark(root, true);
  return root;
}

export const gradleOverlay = byOutline(outline);

/** Of `gradle.properties`, which also has the versions of the project and of its libraries. */
export const propertiesOverlay = byRanges("settings", (text) =>
  [...text.matchAll(/^([^\s#!=:][^\n=:]*)[=:].*\n?/gm)]
    .filter(([, key = ""]) => /test|junit|skip|exclude|ignore|^systemProp\./i.test(key) && !/version/i.test(key))
    .map(({ 0: line, index }) => ({ start: index, end: index + line.length })),
);

const setsUpTests = (text: string): boolean => /\b(?:Abstract)?Test(?:Task)?\b|["']test["']/.test(text);

/** A plugin of the project's own measures as a whole where it deals with test tasks. */
export const pluginOverlay: Overlay = {
  role: "settings",
  part: (text) => (setsUpTests(text) ? text : ""),
  merge: (work, yardstick) => (setsUpTests(work) || setsUpTests(yardstick) ? yardstick : work),
};

export function gradleChoice(text: string): TestChoice {
  const pieces = new Set(
    piecesIn(outline(text)).flatMap((piece) => (piece.measures ? [piece, ...piecesIn(piece)] : [])),
  );
  const lines = [...pieces].flatMap(({ key, measures }) => (measures === "listed" ? [] : key));
  const modules = [...pieces]
    .flatMap(({ start, end, measures }) =>
      measures === "listed" ? captures(text.slice(start, end), /["']:?([^"'\n]+)["']/g) : [],
    )
    .map((name) => `include ${name}`);
  const listed = lines.filter((line) => INCLUDES.test(line));
  // The first pattern to include leaves out all else, and each further one adds to it.
  return {
    listed: [...listed, ...modules],
    filters: [...lines.filter((line) => LEAVES_OUT.test(line)), ...listed.slice(0, 1).map(() => "include")],
  };
}

import type { Node } from "@babel/types";
import { probePath } from "../../built-files.ts";
import type { Falsifier, Rewritten, Subject } from "../../falsifier.ts";
import { lineFinder } from "../../source/line-finder.ts";
import type { Mark } from "../probes/falsify.ts";
import { type Equality, findEqualities } from "./equalities.ts";
import { type FunctionBody, TestFile } from "./file.ts";
import { reachesInLog } from "./reach.ts";
import { Suspects } from "./suspects.ts";
import { parseProgram } from "./syntax.ts";

/** Jest lets a hoisted mock's factory use only names that start with "mock". */
const MARKER = "mockDonewhen";

interface Wrap {
  node: Node;
  before: string;
  after: string;
}

const marked = (node: Node, mark: Mark): Wrap => ({
  node,
  before: `${MARKER}(${JSON.stringify(mark)}, (`,
  after: "))",
});

/**
 * A function declaration is hoisted, so it can stand last: the file's first lines, which tools read, stay as they are.
 * It loads its work from outside the runner's sandbox, where neither jsdom nor a mocked module reaches.
 */
function markerDeclaration({ path, log }: Subject): string {
  const runtime = JSON.stringify(probePath("falsify.cjs"));
  const load = `(load) => load("node:module").createRequire(${runtime})(${runtime})`;
  const signature = /\.[cm]?tsx?$/.test(path) ? "<T>(mark: unknown, value: T): T" : "(mark, value)";
  const body = [
    `const builtin = globalThis.process.getBuiltinModule;`,
    `const loader = builtin ? builtin("node:vm").runInThisContext(${JSON.stringify(`() => (${load})(process.getBuiltinModule)`)}) : () => require(${runtime});`,
  ].join(" ");
  const open = `if (!${MARKER}.open) { ${body} ${MARKER}.open = loader().open(${JSON.stringify(log)}, globalThis); }`;
  return `\n// @ts-ignore\nfunction ${MARKER}${signature} { ${open} return ${MARKER}.open(mark, value); }\n`;
}

/** Notes that the call returned. A statement stays a bare call, which TypeScript needs for narrowing. */
function heldWraps(file: TestFile, { call, throws }: Equality): Wrap[] {
  if (!throws) return [];
  const parent = file.parentOf(call)?.type;
  if (parent === "ExpressionStatement") return [{ node: call, before: "", after: `, ${MARKER}({"is":"held"}, 0)` }];
  return parent === "ArrowFunctionExpression" || parent === "ReturnStatement" ? [marked(call, { is: "held" })] : [];
}

function applyWraps(source: string, wraps: Wrap[]): string {
  // At one place, inner wraps close first and open last.
  const inserts = wraps
    .flatMap(({ node, before, after }) => {
      const [start, end] = [node.start ?? 0, node.end ?? 0];
      return [
        // The space keeps `return(x)` and the like apart from the marker's name.
        { at: start, order: source.length * 2 - end, text: before && ` ${before}` },
        { at: end, order: -start, text: after },
      ];
    })
    .sort((a, b) => a.at - b.at || a.order - b.order);
  const pieces = inserts.map(({ at, text }, index) => source.slice(inserts[index - 1]?.at ?? 0, at) + text);
  return pieces.join("") + source.slice(inserts.at(-1)?.at ?? 0);
}

async function rewrite(subject: Subject): Promise<Rewritten | undefined> {
  const { path, source } = subject;
  const program = await parseProgram(path, source);
  if (!program) return undefined;
  const file = new TestFile(program);
  const suspects = new Suspects(file, path);
  const bodies = [...file.bodies.values()];
  const always = !bodies.some(({ kind }) => kind === "test");
  const equalities = findEqualities(file, !always);
  // A body's place in the text serves as its number.
  const numberOf = (body: FunctionBody): number => body.node.start ?? 0;

  const lineOf = lineFinder(source);

  function bodyMark(body: FunctionBody): Mark {
    if (body.kind === "hook") return { is: "hook" };
    const own = equalities.filter(({ test }) => test === body);
    return {
      is: "test",
      test: numberOf(body),
      lines: [lineOf(file.parentOf(body.node)?.start ?? 0), lineOf(numberOf(body))],
      bare: suspects.isBare(body, own, source),
      swallows: suspects.swallows(body, own),
      concurrent: body.path.includes("concurrent"),
    };
  }

  const wraps = [
    ...bodies.map((body) => marked(body.node, bodyMark(body))),
    ...equalities.flatMap((equality) => {
      const { expected, test, decisive } = equality;
      const mark: Mark = { is: "expected", test: test && numberOf(test), decisive, always };
      return [marked(expected, mark), ...heldWraps(file, equality)];
    }),
  ];
  if (wraps.length === 0) return { text: source, falsified: 0 };
  return { text: applyWraps(source, wraps) + markerDeclaration(subject), falsified: equalities.length };
}

export const javascriptFalsifier: Falsifier = {
  handles: (path) => /\.(?:[cm]?[jt]s|[jt]sx)$/.test(path) && !/\.d\.[cm]?ts$/.test(path),
  rewrite,
  reach: reachesInLog,
};

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as TreeSitter from "web-tree-sitter";
import { grammarPath } from "../built-files.ts";
import { blanked, type Scanner, type SourceSpan, scanTokens, type Token } from "./tokens.ts";

export type SyntaxNode = TreeSitter.Node;

/** Hands the root of a text's tree to `read`, and frees the tree. Undefined where the text is too much to parse. */
export type Parse = <Result>(text: string, read: (root: SyntaxNode) => Result) => Result | undefined;

/** A tree takes up to three hundred times the memory of its text, and WebAssembly gives us 2 GB. */
const LONGEST_TEXT = 2_000_000;
/** Recovery from errors can take quadratic time. Real code needs a fraction of this much processor time. */
const allowedMicroseconds = (text: string): number => 1_000_000 + 5 * text.length;

let runtime: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<string, Promise<Parse>>();

async function loadRuntime(): Promise<typeof TreeSitter> {
  // It finds its own .wasm beside itself, so it is copied into dist and not bundled.
  const file = grammarPath("web-tree-sitter.cjs");
  const treeSitter: typeof TreeSitter = createRequire(file)(file);
  await treeSitter.Parser.init();
  return treeSitter;
}

async function loadParser(grammar: string): Promise<Parse> {
  runtime ??= loadRuntime();
  const { Language, Parser } = await runtime;
  const language = await Language.load(readFileSync(grammarPath(`tree-sitter-${grammar}.wasm`)));
  const parser = new Parser().setLanguage(language);
  return (text, read) => {
    if (text.length > LONGEST_TEXT) return undefined;
    const started = process.cpuUsage();
    const progressCallback = (): boolean => process.cpuUsage(started).user > allowedMicroseconds(text);
    // A parser that was stopped would otherwise go on with its last text.
    parser.reset();
    const tree = parser.parse(text, null, { progressCallback });
    try {
      return tree ? read(tree.rootNode) : undefined;
    } finally {
      tree?.delete();
    }
  };
}

/** Loads `tree-sitter-GRAMMAR.wasm` on first use. The build copies it from any `tree-sitter-*` dev dependency. */
export function parserFor(grammar: string): Promise<Parse> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

/** The types of a grammar's nodes that are not code. */
export interface NodeTypes {
  comments: string[];
  strings: string[];
  /** Code inside a string, with the lengths of the marks that open and close it. */
  embedded?: Record<string, [open: number, close: number]>;
}

function spansIn(root: SyntaxNode, text: string, { comments, strings, embedded = {} }: NodeTypes): SourceSpan[] {
  const spans: SourceSpan[] = [];
  // The ranges that we are inside, innermost last. One without a kind is code inside a string.
  const open: { kind?: SourceSpan["kind"]; end: number }[] = [];
  let at = 0;
  const advance = (to: number): void => {
    const kind = open.at(-1)?.kind;
    if (kind && to > at) spans.push({ kind, start: at, end: to });
    at = Math.max(at, to);
  };
  const closeBefore = (offset: number): void => {
    for (let last = open.at(-1); last && last.end <= offset; last = open.at(-1)) {
      advance(last.end);
      open.pop();
    }
  };
  for (const node of root.descendantsOfType([...comments, ...strings, ...Object.keys(embedded)])) {
    // TypeScript's keyword `string` is a node of that type too.
    if (!node.isNamed) continue;
    const { type, startIndex } = node;
    const kind = comments.includes(type) ? "comment" : strings.includes(type) ? "string" : undefined;
    const [opener, closer] = embedded[type] ?? [0, 0];
    let end = node.endIndex - closer;
    while (kind === "comment" && /[\r\n]/.test(text.charAt(end - 1))) end--;
    closeBefore(startIndex);
    if (kind && open.at(-1)?.kind) continue;
    advance(startIndex + opener);
    open.push({ kind, end });
  }
  closeBefore(Number.POSITIVE_INFINITY);
  return spans;
}

/** Past an error the grammar can take comments for something else, such as the text of a JSX element. */
function withMissedComments(text: string, spans: SourceSpan[], fallback: readonly Token[]): SourceSpan[] {
  const rest = blanked(
    text,
    spans.map((span) => ({ ...span, kind: "comment" })),
  );
  const missed = scanTokens(fallback, rest).filter(({ kind }) => kind === "comment");
  const merged: SourceSpan[] = [];
  for (const span of [...spans, ...missed].sort((a, b) => a.start - b.start)) {
    const start = Math.max(span.start, merged.at(-1)?.end ?? 0);
    if (start < span.end) merged.push({ ...span, start });
  }
  return merged;
}

/** The rougher `fallback` reads what the grammar cannot, so that no guard passes over a broken or a huge file. */
export function byGrammar(grammar: string, types: NodeTypes, fallback: readonly Token[]): Scanner {
  return async (text) => {
    const parse = await parserFor(grammar);
    const spans = parse(text, (root) => {
      const found = spansIn(root, text, types);
      return root.hasError ? withMissedComments(text, found, fallback) : found;
    });
    return spans ?? scanTokens(fallback, text);
  };
}

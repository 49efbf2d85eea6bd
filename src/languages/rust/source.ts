import type { TextRange } from "../manifests.ts";
import { quoted, slashes, stars } from "../source/tokens.ts";
import { byGrammar, type Parse, type SyntaxNode } from "../source/tree-sitter.ts";

export interface RustItem extends TextRange {
  kind: "mod" | "fn" | "other";
  name: string;
  /** The inline modules around it. */
  modules: string[];
  /** As written, from `#[` to `]`. The item's range starts with the first of them. */
  attributes: string[];
  /** Where the item itself starts. */
  head: number;
  /** Its opening brace. Absent for an item such as `mod tests;`. */
  body?: number;
  isTest: boolean;
  /** A `cfg` leaves it out of every build but a test build. */
  needsTestBuild: boolean;
}

const TEST_ATTRIBUTE = /^#\s*\[\s*(?:(?:::)?\w+::)*(?:test|rstest|test_case|wasm_bindgen_test|quickcheck)\s*[(\]]/;
const KINDS: Record<string, RustItem["kind"]> = { mod_item: "mod", function_item: "fn", function_signature_item: "fn" };
const COMMENTS = ["line_comment", "block_comment"];
const DEEPEST = 64;
/** A macro counts as this many levels, since its text is parsed once more at each. */
const MACRO_DEPTH = 8;

export const scanRust = byGrammar(
  "rust",
  { comments: COMMENTS, strings: ["string_literal", "raw_string_literal", "char_literal"] },
  [slashes, stars, quoted(/"/)],
);

/** Does this `cfg` hold only in a test build? `any(test, …)` and `not(test)` also hold in others. */
function isTestCondition(attribute: SyntaxNode): boolean {
  const inside = attribute.namedChildren.find(({ type }) => type === "attribute");
  const lists = inside?.firstChild?.text === "cfg" ? [inside.childForFieldName("arguments")] : [];
  for (const list of lists) {
    const words = list?.namedChildren.filter(({ type }) => !COMMENTS.includes(type)) ?? [];
    for (const [at, { type, text }] of words.entries()) {
      if (type === "identifier" && text === "test") return true;
      if (type === "identifier" && text === "all") lists.push(words[at + 1] ?? null);
    }
  }
  return false;
}

/** What could not be parsed is left out, and the items that were recognised inside it take its place. */
function childrenOf(parent: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  const waiting = parent.children.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node.isError) for (const child of node.children.toReversed()) waiting.push(child);
    else if (!COMMENTS.includes(node.type)) children.push(node);
  }
  return children;
}

/** The braces of a macro's call or rules. The grammar leaves them as tokens, though they often hold tests. */
function macroBodies(node: SyntaxNode): SyntaxNode[] {
  const call = node.type === "expression_statement" ? node.firstChild : node;
  const rules =
    node.type === "macro_definition" ? node.namedChildren.map((rule) => rule.childForFieldName("right")) : [];
  const bodies = call?.type === "macro_invocation" ? [call.lastChild] : rules;
  return bodies.flatMap((body) => (body?.firstChild?.type === "{" ? body : []));
}

/**
 * The items of a file, parents first: those of its modules, `impl` blocks and macros, but not of functions.
 * Undefined where the file is too much to parse.
 */
export function rustItems(parse: Parse, text: string): RustItem[] | undefined {
  const items: RustItem[] = [];
  // Each macro is parsed after the tree around it is freed, so that nested macros take no more memory than one.
  const pieces = [{ start: 0, end: text.length, modules: [] as string[], depth: 0 }];

  function read(parent: SyntaxNode, offset: number, modules: string[], depth: number): void {
    let attributes: SyntaxNode[] = [];
    const children = depth > DEEPEST ? [] : childrenOf(parent);
    for (const [at, node] of children.entries()) {
      if (node.type === "attribute_item") attributes.push(node);
      if (!node.isNamed || node.type.endsWith("attribute_item")) continue;
      const kind = KINDS[node.type] ?? "other";
      const name = kind === "other" ? "" : (node.childForFieldName("name")?.text.replace(/^r#/, "") ?? "");
      const [body, next] = [node.childForFieldName("body"), children[at + 1]];
      items.push({
        kind,
        name,
        modules,
        attributes: attributes.map(({ text: written }) => written),
        start: offset + (attributes[0] ?? node).startIndex,
        head: offset + node.startIndex,
        body: body ? offset + body.startIndex : undefined,
        end: offset + (next?.type === "," ? next : node).endIndex,
        isTest: kind === "fn" && attributes.some(({ text: written }) => TEST_ATTRIBUTE.test(written)),
        needsTestBuild: attributes.some(isTestCondition),
      });
      attributes = [];
      if (body && kind !== "fn") read(body, offset, kind === "mod" ? [...modules, name] : modules, depth + 1);
      for (const { startIndex, endIndex } of macroBodies(node)) {
        pieces.push({
          start: offset + startIndex + 1,
          end: offset + endIndex - 1,
          modules,
          depth: depth + MACRO_DEPTH,
        });
      }
    }
  }

  for (const { start, end, modules, depth } of pieces) {
    const isRead = parse(text.slice(start, end), (root) => {
      read(root, start, modules, depth);
      return true;
    });
    if (!isRead) return undefined;
  }
  return items.sort((a, b) => a.start - b.start);
}

/** The test code of a file: items under `#[cfg(test)]` and test functions, with their attributes. */
export function rustTestRanges(parse: Parse, text: string): TextRange[] {
  const isAllTests = parse(text, (root) =>
    childrenOf(root).some((node) => node.type === "inner_attribute_item" && isTestCondition(node)),
  );
  const items = rustItems(parse, text);
  // Tests that cannot be told from the rest of their file are guarded with all of it.
  if (isAllTests || (!items && /#!?\s*\[[^\]]{0,200}test\b/.test(text))) return [{ start: 0, end: text.length }];
  const ranges: TextRange[] = [];
  for (const { start, end, isTest, needsTestBuild } of items ?? []) {
    if (start >= (ranges.at(-1)?.end ?? 0) && (isTest || needsTestBuild)) ranges.push({ start, end });
  }
  return ranges;
}

import type { Range } from "../manifests.ts";
import { quoted, slashes, stars } from "../source/tokens.ts";
import { byGrammar, type Parse, type SyntaxNode } from "../source/tree-sitter.ts";

export interface RustItem extends Range {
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
      for (const tokens of macroBodies(node)) {
        parse(tokens.text.slice(1, -1), (root) => read(root, offset + tokens.startIndex + 1, modules, depth + 1));
      }
    }
  }

  return parse(text, (root) => {
    read(root, 0, [], 0);
    return items;
  });
}

/** The test code of a file: items under `#[cfg(test)]` and test functions, with their attributes. */
export function rustTestRanges(parse: Parse, text: string): Range[] {
  const isAllTests = parse(text, (root) =>
    childrenOf(root).some((node) => node.type === "inner_attribute_item" && isTestCondition(node)),
  );
  // Tests that cannot be told from the rest of their file are guarded with all of it.
  if (isAllTests ?? /#!?\s*\[[^\]]{0,200}test\b/.test(text)) return [{ start: 0, end: text.length }];
  const ranges: Range[] = [];
  for (const { start, end, isTest, needsTestBuild } of (isAllTests === false && rustItems(parse, text)) || []) {
    if (start >= (ranges.at(-1)?.end ?? 0) && (isTest || needsTestBuild)) ranges.push({ start, end });
  }
  return ranges;
}

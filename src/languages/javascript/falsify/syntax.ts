import type { ParserPlugin } from "@babel/parser";
import type { CallExpression, Node, OptionalCallExpression, Program } from "@babel/types";

export type CallNode = CallExpression | OptionalCallExpression;

/** In a path, a call of what stands before it. */
export const CALLED = "()";

const NOT_CODE = /^(?:loc|extra|typeAnnotation|typeParameters|typeArguments|returnType)$/;
const WRAPPERS = /^(?:TSAsExpression|TSSatisfiesExpression|TSNonNullExpression|TSTypeAssertion|TypeCastExpression)$/;

export async function parseProgram(path: string, source: string): Promise<Program | undefined> {
  const { parse } = await import("@babel/parser");
  const typescript: ParserPlugin[] = path.endsWith("x") ? ["typescript", "jsx"] : ["typescript"];
  const dialects: ParserPlugin[][] = /\.[cm]?tsx?$/.test(path) ? [typescript] : [["jsx"], ["jsx", "flow"]];
  for (const dialect of dialects)
    for (const decorators of ["decorators-legacy", "decorators"] as const)
      try {
        return parse(source, {
          sourceType: "unambiguous",
          plugins: [...dialect, decorators, "decoratorAutoAccessors", "deprecatedImportAssert"],
          allowReturnOutsideFunction: true,
          allowUndeclaredExports: true,
          attachComment: false,
        }).program;
      } catch {}
  return undefined;
}

export const isCall = (node: Node | undefined): node is CallNode =>
  node?.type === "CallExpression" || node?.type === "OptionalCallExpression";

export const isFunction = (node: Node): node is Extract<Node, { params: unknown; body: unknown }> =>
  "params" in node && "body" in node;

export const isMember = (node: Node | undefined): node is Extract<Node, { object: Node; computed: boolean }> =>
  node?.type === "MemberExpression" || node?.type === "OptionalMemberExpression";

export const holds = (outer: Node, inner: Node): boolean =>
  (outer.start ?? 0) <= (inner.start ?? 0) && (inner.end ?? 0) <= (outer.end ?? 0);

/** A node and all below it, parents first. */
export function nodesIn(top: Node, parents?: Map<Node, Node>): Node[] {
  const nodes: Node[] = [];
  const waiting = [top];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    const children = Object.entries(node).flatMap(([key, value]) => (NOT_CODE.test(key) ? [] : value));
    for (const child of children.reverse()) {
      if (typeof child?.type !== "string") continue;
      parents?.set(child, node);
      waiting.push(child);
    }
  }
  return nodes;
}

/** What a member access, a call or a cast is applied to. */
export function subjectOf(node: Node): Node | undefined {
  if (isMember(node)) return node.object;
  if (isCall(node)) return node.callee;
  if (node.type === "TaggedTemplateExpression") return node.tag;
  if (node.type === "AwaitExpression") return node.argument;
  return WRAPPERS.test(node.type) ? (node as { expression: Node }).expression : undefined;
}

export function rootOf(node: Node): Node {
  let root = node;
  for (let subject = subjectOf(root); subject; subject = subjectOf(root)) root = subject;
  return root;
}

export function keyName(key: Node, computed = false): string {
  if (key.type === "StringLiteral") return key.value;
  return key.type === "Identifier" && !computed ? key.name : "?";
}

/** The module that `require("x")` or `import("x")` loads; "?" where its name is computed. */
export function loadedModule(node: Node): string | undefined {
  if (!isCall(node) || !(node.callee.type === "Import" || keyName(node.callee) === "require")) return undefined;
  return node.arguments[0]?.type === "StringLiteral" ? node.arguments[0].value : "?";
}

/** The names that a parameter, or the left side of a declaration, binds. */
export function boundNames(pattern: Node | null | undefined): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => boundNames(part.type === "RestElement" ? part : part.value));
    case "ArrayPattern":
      return pattern.elements.flatMap(boundNames);
    case "AssignmentPattern":
      return boundNames(pattern.left);
    case "RestElement":
      return boundNames(pattern.argument);
    case "VariableDeclaration":
      return pattern.declarations.flatMap(({ id }) => boundNames(id));
    default:
      return [];
  }
}

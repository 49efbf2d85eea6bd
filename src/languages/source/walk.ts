import type { SyntaxNode } from "./tree-sitter.ts";

/** A node with the way up from it. Tree-sitter's own `parent` searches from the root each time. */
export interface Visit {
  node: SyntaxNode;
  type: string;
  parent: Visit | undefined;
}

/** No person writes code this deep, and the way up from each of its nodes would take quadratic time. */
const DEEPEST = 150;

/** The rules on changed code know an identifier by that word, and one grammar calls it a name. */
export function visitOf(node: SyntaxNode, parent?: Visit): Visit {
  const { type } = node;
  return { node, type: type === "name" ? "identifier" : type, parent };
}

export function childrenOf(visit: Visit): Visit[] {
  return visit.node.namedChildren.map((node) => visitOf(node, visit)).filter(({ type }) => !type.endsWith("comment"));
}

export function fieldOf(visit: Visit | undefined, name: string): Visit | undefined {
  const node = visit?.node.childForFieldName(name);
  return node ? visitOf(node, visit) : undefined;
}

export function isField(visit: Visit, name: string): boolean {
  return visit.parent?.node.childForFieldName(name)?.id === visit.node.id;
}

/** The named nodes from `top` down, in the order of the text. What `enters` turns down is left out with all below it. */
export function walk(top: Visit, enters: (visit: Visit) => boolean = () => true): Visit[] {
  const found: Visit[] = [];
  const descend = (visit: Visit, depth: number): void => {
    found.push(visit);
    if (depth < DEEPEST) for (const child of childrenOf(visit)) if (enters(child)) descend(child, depth + 1);
  };
  descend(top, 0);
  return found;
}

/** The visit itself, and then each one around it. */
export function upFrom(visit: Visit | undefined): Visit[] {
  const way: Visit[] = [];
  for (let at = visit; at; at = at.parent) way.push(at);
  return way;
}

export const firstLine = ({ node }: Visit): number => node.startPosition.row + 1;
export const lastLine = ({ node }: Visit): number => node.endPosition.row + 1;

/** A test of a node's type, from names with spaces between them. */
export function ofType(names: string): (visit: Visit | undefined) => boolean {
  const types = new Set(names.split(/\s+/));
  return (visit) => visit !== undefined && types.has(visit.type);
}

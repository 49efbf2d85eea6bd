import type { Node } from "@babel/types";
import { discards, type Equality } from "./equalities.ts";
import type { FunctionBody, TestFile } from "./file.ts";
import { moduleMayAssert } from "./modules.ts";
import {
  boundNames,
  CALLED,
  isCall,
  isFunction,
  isMember,
  keyName,
  loadedModule,
  nodesIn,
  rootOf,
  subjectOf,
} from "./syntax.ts";

const ASSERTION = /^(?:assert|expect|should)(?![a-z])/;
const CHECK = /^(?:verify|ensure|must|fail|reject|done|plan|snapshot|exit)(?![a-z])|^(?:access|stat)(?:Sync)?$/;
const HARMLESS_GLOBAL = /^(?:require|jest|vi|document|window|localStorage)$/;

interface Binding {
  names: string[];
  value: Node;
}

function bindingOf(node: Node): Binding | undefined {
  if (node.type === "VariableDeclarator" && node.init) return { names: boundNames(node.id), value: node.init };
  if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration")
    return { names: boundNames(node.id), value: node };
  if (node.type === "AssignmentExpression") return { names: boundNames(rootOf(node.left)), value: node.right };
  return node.type === "ForOfStatement" ? { names: boundNames(node.left), value: node.right } : undefined;
}

/** Finds whatever may assert besides the falsified equalities. It errs towards suspicion. */
export class Suspects {
  private readonly declared = new Set<string>();
  private readonly parameters = new Set<string>();
  private readonly tainted = new Set<string>();
  /** State that an earlier test, cut short by a falsified value, may have left unfilled. */
  private readonly shared = new Set<string>();
  /** Nodes whose text holds a test. */
  private readonly aroundTests = new Set<Node>();
  private readonly assertsForEveryTest: boolean;

  constructor(
    private readonly file: TestFile,
    private readonly path: string,
  ) {
    for (const { kind, node } of file.bodies.values())
      if (kind === "test") for (const above of file.ancestorsOf(node)) this.aroundTests.add(above);
    for (const node of file.nodes) this.declare(node);
    this.spreadTaint();
    this.assertsForEveryTest = file.nodes.some((node) => this.assertsAroundTests(node));
  }

  /** Are these equalities the test's only way to assert? */
  isBare(test: FunctionBody, own: Equality[], source: string): boolean {
    const { node } = test;
    if (this.assertsForEveryTest || !isFunction(node) || this.aroundTests.has(node)) return false;
    if (source.slice(node.start ?? 0, node.end ?? 0).includes("@ts-expect-error")) return false;
    const spines = new Set<Node>();
    for (const { call } of own)
      for (let part: Node | undefined = call; part; part = subjectOf(part))
        for (const step of isMember(part) ? [part, part.property] : [part]) spines.add(step);
    // A table's rows are data, but a context, a fixture or `done` can fail the test.
    const given = new Set(test.path.includes(CALLED) ? [] : node.params.flatMap(boundNames));
    return nodesIn(node.body).every((part) => {
      if (spines.has(part)) return true;
      const name = this.variableName(part) ?? "";
      return !(this.isSuspect(part) || this.tainted.has(name) || given.has(name) || (own[0] && this.shared.has(name)));
    });
  }

  /** Does the test throw away the failure of an equality in a callback, or of a helper of the file's own? */
  swallows(test: FunctionBody, own: Equality[]): boolean {
    const helperCalls = nodesIn(test.node).filter((node) => {
      const name = isCall(node) ? keyName(node.callee) : undefined;
      return this.file.isHomemade(name) && this.tainted.has(name ?? "");
    });
    return [...own.map(({ call }) => call), ...helperCalls].some((call) => {
      const ancestors = this.file.ancestorsOf(call);
      return ancestors.slice(0, ancestors.indexOf(test.node)).some((above) => discards(this.file, above, call));
    });
  }

  private variableName(node: Node): string | undefined {
    if (node.type !== "Identifier") return undefined;
    const parent = this.file.parentOf(node);
    const isLabel = isMember(parent) ? parent.property === node : parent && "key" in parent && parent.key === node;
    return isLabel && !(parent as { computed?: boolean }).computed ? undefined : node.name;
  }

  private isAssertion(node: Node): boolean {
    if (node.type !== "Identifier") return false;
    return ASSERTION.test(node.name) || ASSERTION.test(this.file.pathOf(node)[0] ?? "");
  }

  private isSuspect(node: Node): boolean {
    if (node.type === "ThrowStatement" || this.isAssertion(node)) return true;
    if (node.type === "Identifier") return CHECK.test(node.name);
    const module = loadedModule(node);
    if (module !== undefined) return moduleMayAssert(module, this.path);
    if (!isCall(node) && node.type !== "TaggedTemplateExpression") return false;
    const root = rootOf(node);
    if (root.type !== "Identifier") return root.type === "ThisExpression";
    const known = this.declared.has(root.name) || root.name in globalThis || HARMLESS_GLOBAL.test(root.name);
    return !known || this.parameters.has(root.name) || /^global(?:This)?$/.test(root.name);
  }

  /** Other tests can see what is declared here. */
  private isOutsideLeafTests(node: Node): boolean {
    const body = this.file.bodyAround(node);
    return body?.kind !== "test" || this.aroundTests.has(body.node);
  }

  private declare(node: Node): void {
    if (isFunction(node)) for (const name of node.params.flatMap(boundNames)) this.parameters.add(name);
    if (node.type === "ImportDeclaration" || node.type === "TSImportEqualsDeclaration") {
      const isImport = node.type === "ImportDeclaration";
      const module = isImport ? node.source : nodesIn(node).find(({ type }) => type === "StringLiteral");
      const mayAssert = moduleMayAssert(module ? keyName(module) : "?", this.path);
      for (const { name } of isImport ? node.specifiers.map(({ local }) => local) : [node.id]) {
        this.declared.add(name);
        if (mayAssert) this.tainted.add(name);
      }
    }
    if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") this.declared.add(node.id?.name ?? "");
    if (node.type !== "VariableDeclarator") return;
    const parent = this.file.parentOf(node);
    const changes =
      !node.init ||
      (parent?.type === "VariableDeclaration" && parent.kind === "let") ||
      node.init.type === "NewExpression" ||
      (/^(?:Array|Object)Expression$/.test(node.init.type) && nodesIn(node.init).length === 1);
    for (const name of boundNames(node.id)) {
      this.declared.add(name);
      if (changes && this.isOutsideLeafTests(node)) this.shared.add(name);
    }
  }

  /** A name is tainted when its value mentions anything suspect, or a tainted name. */
  private spreadTaint(): void {
    const dependants = new Map<string, string[]>();
    for (const node of this.file.nodes) {
      const binding = bindingOf(node);
      if (!binding || (node.type !== "AssignmentExpression" && !this.isOutsideLeafTests(node))) continue;
      const parts = nodesIn(binding.value);
      if (parts.some((part) => this.isSuspect(part))) for (const name of binding.names) this.tainted.add(name);
      for (const used of new Set(parts.flatMap((part) => this.variableName(part) ?? []))) {
        if (!dependants.has(used)) dependants.set(used, []);
        dependants.get(used)?.push(...binding.names);
      }
    }
    // A set's iterator also visits what is added on the way.
    for (const name of this.tainted) for (const dependant of dependants.get(name) ?? []) this.tainted.add(dependant);
  }

  /** An assertion in a hook, or in a handler or mock that is set up outside the tests. */
  private assertsAroundTests(node: Node): boolean {
    if (node.type !== "Identifier") return false;
    const asserts = this.isAssertion(node);
    if (!asserts && !this.tainted.has(this.variableName(node) ?? "")) return false;
    const body = this.file.bodies.get(node) ?? this.file.bodyAround(node);
    if (body) return body.kind === "hook" && (asserts || /^after|^teardown/.test(body.path.at(-1) ?? ""));
    const outermost = this.file
      .ancestorsOf(node)
      .findLast((above) => isFunction(above) && !this.aroundTests.has(above));
    return asserts && outermost !== undefined && isCall(this.file.parentOf(outermost));
  }
}

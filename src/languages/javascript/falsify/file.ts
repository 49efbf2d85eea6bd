import type { Node, Program } from "@babel/types";
import {
  boundNames,
  CALLED,
  type CallNode,
  isCall,
  isFunction,
  isMember,
  keyName,
  loadedModule,
  nodesIn,
  subjectOf,
} from "./syntax.ts";

const ASSERT_MODULE = /^(?:(?:node:)?assert(?:\/strict)?|power-assert|uvu\/assert)$/;
/** Modules that are themselves the function that declares a test. */
const TEST_MODULE = /^(?:node:test|tape|tap|ava)$/;
const TOOLBOX_MODULE = /^(?:vitest|@jest\/globals|mocha|chai|uvu|bun:test)$/;
const OWN_EXPORT = /^(?:describe|suite|it|test|mock|(?:before|after)(?:Each|All)?)$/;
const TEST = /^(?:[fx]?it|x?test|specify)$/;
const HOOK = /^(?:(?:before|after|around)(?:Each|All)?|setup|teardown|suiteSetup|suiteTeardown|onTestF\w+)$/;
const NOT_A_DECLARATION = /^(?:describe|suite|extend|each|for|skipIf|runIf|step|mock|use|override|scoped)$/;

export interface FunctionBody {
  kind: "test" | "hook";
  /** The function, or whatever expression is given in its place. */
  node: Node;
  /** The path of the function that it is given to. */
  path: string[];
}

function modulePath(name: string): string[] | undefined {
  if (ASSERT_MODULE.test(name)) return ["assert"];
  if (TEST_MODULE.test(name)) return ["test"];
  return TOOLBOX_MODULE.test(name) ? [] : undefined;
}

function member(path: string[], name: string): string[] {
  if (name === "default" || (name === "strict" && path.at(-1) === "assert")) return path;
  return path.length === 1 && path[0] === "test" && OWN_EXPORT.test(name) ? [name] : [...path, name];
}

/** A parsed test file: its names, and the tests and hooks that it declares. Names are not told apart by scope. */
export class TestFile {
  readonly nodes: Node[];
  readonly bodies = new Map<Node, FunctionBody>();
  private readonly parents = new Map<Node, Node>();
  private readonly aliases = new Map<string, string[]>();
  /** Functions and objects that the file makes itself. */
  private readonly homemade = new Set<string>();

  constructor(program: Program) {
    this.nodes = nodesIn(program, this.parents);
    for (const node of this.nodes) this.learnNames(node);
    for (const node of this.nodes) {
      const body = isCall(node) ? this.bodyGivenTo(node) : undefined;
      if (body) this.bodies.set(body.node, body);
    }
  }

  parentOf(node: Node): Node | undefined {
    return this.parents.get(node);
  }

  /** From the parent outwards. */
  ancestorsOf(node: Node): Node[] {
    const ancestors: Node[] = [];
    for (let above = this.parents.get(node); above; above = this.parents.get(above)) ancestors.push(above);
    return ancestors;
  }

  /** The innermost test or hook whose text holds the node. */
  bodyAround(node: Node): FunctionBody | undefined {
    const around = this.ancestorsOf(node).find((above) => this.bodies.has(above));
    return around && this.bodies.get(around);
  }

  isHomemade(name: string | undefined): boolean {
    return name !== undefined && this.homemade.has(name);
  }

  /** `expect(x).not.toBe` is `["expect", "()", "not", "toBe"]`, under whatever name `expect` was imported. */
  pathOf(node: Node): string[] {
    const steps: string[] = [];
    let root = node;
    for (let subject = subjectOf(root); subject && loadedModule(root) === undefined; subject = subjectOf(root)) {
      if (isMember(root)) steps.push(keyName(root.property, root.computed));
      else if (isCall(root) || root.type === "TaggedTemplateExpression") steps.push(CALLED);
      root = subject;
    }
    const start = root.type === "Identifier" ? (this.aliases.get(root.name) ?? [root.name]) : undefined;
    return steps.reduceRight(member, start ?? modulePath(loadedModule(root) ?? "") ?? ["?"]);
  }

  private learnNames(node: Node): void {
    if (node.type === "FunctionDeclaration" && node.id) this.homemade.add(node.id.name);
    if (node.type === "TSImportEqualsDeclaration" && node.moduleReference.type === "TSExternalModuleReference")
      this.alias(node.id, modulePath(node.moduleReference.expression.value));
    if (node.type === "ImportDeclaration") {
      const path = modulePath(node.source.value);
      for (const specifier of node.specifiers) {
        const name = specifier.type === "ImportSpecifier" ? keyName(specifier.imported) : "default";
        this.alias(specifier.local, path && member(path, name));
      }
    }
    if (node.type !== "VariableDeclarator" || !node.init) return;
    if (isFunction(node.init) || node.init.type === "ObjectExpression")
      for (const name of boundNames(node.id)) this.homemade.add(name);
    const path = this.pathOf(node.init);
    const [root = ""] = path;
    if (TEST.test(root) && path.at(-2) === "extend") this.alias(node.id, ["test"]);
    else if (!path.includes(CALLED) && (path.length === 0 || /^(?:assert|expect|test|it)$/.test(root)))
      this.alias(node.id, path);
  }

  private alias(pattern: Node, path: string[] | undefined): void {
    if (!path) return;
    if (pattern.type === "Identifier") this.aliases.set(pattern.name, path);
    if (pattern.type !== "ObjectPattern") return;
    for (const part of pattern.properties)
      if (part.type === "ObjectProperty") this.alias(part.value, member(path, keyName(part.key, part.computed)));
  }

  private bodyGivenTo(call: CallNode): FunctionBody | undefined {
    const parent = this.parents.get(call);
    if (isCall(parent) && parent.callee === call) return undefined;
    const path = this.pathOf(call.callee);
    const [root = "", last = ""] = [path[0], path.at(-1)];
    const literal = call.arguments.find((argument) => isFunction(argument));
    const given = (from: number): Node | undefined =>
      literal ??
      call.arguments.slice(from).find(({ type }) => /^(?:Identifier|(?:CallNode|Member)Expression)$/.test(type));

    if (HOOK.test(last)) {
      const isRunners = path.length === 1 ? !this.homemade.has(root) : /^(?:t|test|it|ctx|context)$/.test(root);
      const node = isRunners ? given(0) : undefined;
      return node && { kind: "hook", node, path };
    }
    if (TEST.test(root) && !NOT_A_DECLARATION.test(last) && !path.includes("describe")) {
      const node = this.homemade.has(root) ? literal : given(1);
      return node && { kind: "test", node, path };
    }
    const isSubtest = last === "test" && path.length === 2 && literal !== undefined;
    return isSubtest ? { kind: "test", node: literal, path } : undefined;
  }
}

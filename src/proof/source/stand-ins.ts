// Functions that only stand in for work, and abstract methods, which look like them.
import { fieldOf, firstLine, lastLine, ofType, upFrom, type Visit, walk } from "../../languages/source/walk.ts";
import type { Syntax } from "../../languages/syntax.ts";
import { nameOfFunction, type SourceFile, visitsOn } from "./parsed.ts";
import { isLog, statementsOf } from "./statements.ts";

const isClass = ofType("class class_definition class_declaration abstract_class_declaration trait_item impl_item");
const ownerOf = (visit: Visit): Visit | undefined => upFrom(visit.parent).find(isClass);

function parametersOf(visit: Visit): string[] {
  const list = fieldOf(visit, "parameters") ?? fieldOf(visit, "parameter");
  const names = list ? walk(list).filter(({ type }) => type.endsWith("identifier") && !type.startsWith("type")) : [];
  return names.map(({ node }) => node.text).filter((name) => !/^(?:self|cls)$/.test(name));
}

function returnsOneConstant(visit: Visit, syntax: Syntax): boolean {
  const [only, ...more] = statementsOf(fieldOf(visit, "body"), syntax).filter(
    (one) => !isLog(one) && !/^(?:let )?_ = |^del /.test(one.node.text),
  );
  const value = only && more.length === 0 ? syntax.resultOf(only) : undefined;
  if (!only || !value) return false;
  const isName = ({ type, node }: Visit): boolean =>
    /^(?:identifier|shorthand_property_identifier|this|self|super)$/.test(type) &&
    !/^(?:Ok|Some|None|String|from|vec)$/.test(node.text);
  return !walk(only).some(isName);
}

interface ConstantFunction {
  name: string;
  line: number;
  /** The base has it, and there it does more. */
  wasThere: boolean;
}

/** Changed functions that ignore their parameters and return one constant. */
export function constantFunctions(file: SourceFile): ConstantFunction[] {
  const { syntax } = file;
  const keyOf = (visit: Visit): string =>
    [
      (fieldOf(ownerOf(visit), "name") ?? fieldOf(ownerOf(visit), "type") ?? fieldOf(visit, "receiver"))?.node.text,
      nameOfFunction(visit),
    ].join(".");
  const constant = file.read((root) =>
    visitsOn(file.touched, root, syntax)
      .filter((visit) => syntax.isFunction(visit) && nameOfFunction(visit) !== "" && returnsOneConstant(visit, syntax))
      .map((visit) => ({
        key: keyOf(visit),
        name: nameOfFunction(visit),
        line: firstLine(visit),
        hasParameters: parametersOf(visit).length > 0,
      })),
  );
  if (constant.length === 0) return [];
  const old = file.read(
    (root) =>
      walk(root)
        .filter(syntax.isFunction)
        .map((visit) => ({
          key: keyOf(visit),
          isConstant: returnsOneConstant(visit, syntax),
          hasParameters: parametersOf(visit).length > 0,
        })),
    file.old,
  );
  return constant.flatMap(({ key, name, line, hasParameters }): ConstantFunction[] => {
    const before = old.filter((one) => one.key === key);
    // A new method may have to take what its interface gives it.
    if (before.length === 0) return hasParameters && key.startsWith(".") ? [{ name, line, wasThere: false }] : [];
    return before.every((one) => one.hasParameters && !one.isConstant) ? [{ name, line, wasThere: true }] : [];
  });
}

/** The method whose whole body is the statement on this line, with the name of its class. */
export function methodOfOnly(file: SourceFile, line: number): { name: string; owner: string } | undefined {
  const { syntax } = file;
  return file.read((root) =>
    visitsOn(new Set([line]), root, syntax).flatMap((visit) => {
      const statements = syntax.isFunction(visit) ? statementsOf(fieldOf(visit, "body"), syntax) : [];
      const owner = fieldOf(ownerOf(visit), "name")?.node.text;
      const isWhole =
        statements.length === 1 && statements.every((one) => firstLine(one) <= line && line <= lastLine(one));
      return isWhole && owner ? [{ name: nameOfFunction(visit), owner }] : [];
    }),
  )[0];
}

/** Does a class of this file descend from the owner, and have the method? */
export function overrides(
  file: Pick<SourceFile, "read" | "syntax">,
  { name, owner }: { name: string; owner: string },
): boolean {
  const family = new Set([owner]);
  const found = file.read((root) =>
    walk(root)
      .filter(isClass)
      .filter((visit) => {
        const { text, startIndex } = visit.node;
        const own = fieldOf(visit, "name")?.node.text ?? "";
        const header = text.slice(0, (fieldOf(visit, "body")?.node.startIndex ?? 0) - startIndex);
        const isHeir = own !== owner && header.split(/\W+/).some((word) => family.has(word));
        if (isHeir && own) family.add(own);
        return isHeir && walk(visit).some((one) => file.syntax.isFunction(one) && nameOfFunction(one) === name);
      })
      .map(firstLine),
  );
  return found.length > 0;
}

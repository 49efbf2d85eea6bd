import ts from "typescript";

/** Each export of a declaration file with its type written out, so that two files that mean the same read the same. */
export function declarationsOf(file) {
  const program = ts.createProgram([file], { strict: true, lib: ["lib.es2023.d.ts"], types: ["node"] });
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(file);
  const faults = program
    .getSemanticDiagnostics(source)
    .map(({ messageText }) => `FAULT ${JSON.stringify(messageText)}`);
  const isOurs = (symbol) => symbol.declarations?.some((node) => node.getSourceFile() === source);

  function written(type, margin) {
    const optional = (is) => (is ? "?" : "");
    const defined = (of) => (of.isUnion() ? of.types.filter(({ flags }) => !(flags & ts.TypeFlags.Undefined)) : [of]);
    const either = (types, at) =>
      types
        .map((one) => written(one, at))
        .sort()
        .join(" | ")
        .replace("false | true", "boolean");
    if (type.isUnion()) return either(type.types, margin);
    if (checker.isArrayType(type) || type.symbol?.name === "Promise")
      return `${type.symbol.name}<${written(checker.getTypeArguments(type)[0], margin)}>`;
    const [call] = type.getCallSignatures();
    if (call) {
      const parameters = call.parameters.map(
        (one) =>
          `_${optional(one.valueDeclaration.questionToken)}: ${either(defined(checker.getTypeOfSymbol(one)), margin)}`,
      );
      return `(${parameters.join(", ")}) => ${written(call.getReturnType(), margin)}`;
    }
    const [index] = type.flags & ts.TypeFlags.Object ? checker.getIndexInfosOfType(type) : [];
    if (index) return `Record<${written(index.type, margin)}>`;
    const fields = checker.getPropertiesOfType(type).filter(isOurs);
    if (fields.length === 0) return checker.typeToString(type);
    const inner = `${margin}  `;
    const lines = fields.map(
      (field) =>
        `${inner}${field.name}${optional(field.flags & ts.SymbolFlags.Optional)}: ${either(defined(checker.getTypeOfSymbol(field)), inner)}`,
    );
    return `{\n${lines.sort().join("\n")}\n${margin}}`;
  }

  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(source)).map((symbol) => {
    const isFunction = symbol.flags & ts.SymbolFlags.Function;
    return `${symbol.name}: ${written(isFunction ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol), "")}`;
  });
  return [...faults, ...exported.sort()];
}

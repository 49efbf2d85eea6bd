// What GCC, Clang and the linkers say when they refuse code.

const REFUSAL =
  /^\S[^\n]{0,500}?\.(?:c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|inl|ipp):\d+(?::\d+)?: (?:fatal )?(?:error|エラー):|undefined reference to |multiple definition of |error: undefined symbol|^Undefined symbols for |ld: cannot find -l/i;
const MOST_LINES = 20;

/** Empty where the output has none. */
export function buildErrorsIn(output: string): string {
  return [...new Set(output.split("\n").filter((line) => REFUSAL.test(line)))].slice(0, MOST_LINES).join("\n");
}

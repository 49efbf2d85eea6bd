const MAY_ASSERT =
  /assert|check|verif|expect|valid|ensure|must|should|require|panic|unwrap|fail|exit|abort|snapshot|compare|mock|test|helper|common|support|fixture/i;
const PLAIN_MACROS = new Set(["vec", "format", "print", "println", "eprint", "eprintln", "dbg", "matches"]);

/** What a file's tests can call that may assert, though its name does not say so. */
export interface RustSuspects {
  names: Set<string>;
  /** A glob import may have brought in anything. */
  anything: boolean;
}

/** `code` has no comments or literals. `helpers` names its functions that serve the tests or assert. */
export function suspectsIn(code: string, helpers: string[]): RustSuspects {
  const names = new Set(helpers);
  const modules = Array.from(code.matchAll(/\bmod\s+(\w+)\s*;/g), (match) => match[1] ?? "");
  let anything = false;
  for (const [, path = ""] of code.matchAll(/\buse\s([^;]*)/g)) {
    const words = path.match(/\w+/g) ?? [];
    if (!MAY_ASSERT.test(path) && !/util/.test(path) && !modules.includes(words[0] ?? "")) continue;
    for (const word of words) names.add(word);
    anything ||= path.includes("*");
  }
  for (const name of modules) names.add(name);
  return { names, anything };
}

/** Does this body surely assert nothing? A type annotation or a turbofish may be a check that the compiler makes. */
export function isBare(body: string, suspects: RustSuspects): boolean {
  if (suspects.anything || /[?$]|::<|\b(?:Err|impl|fn|const|unsafe)\b|\blet\s+(?:mut\s+)?_\w*\s*:|[\w)]\[/.test(body))
    return false;
  return Array.from(body.matchAll(/(\blet\s+(?:mut\s+)?)?(\w+)(!(?!=))?/g)).every(([, declared, name = "", bang]) => {
    if (bang) return PLAIN_MACROS.has(name);
    return declared || !(MAY_ASSERT.test(name) || suspects.names.has(name));
  });
}

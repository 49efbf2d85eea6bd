/** The harness's name for a test of ours. Undefined for a doc test, whose name there holds its line. */
export function pathOfTest(name: string): string | undefined {
  return /^doc(?: > |$)/.test(name) ? undefined : name.replaceAll(" > ", "::");
}

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Environment } from "../../system/redact.ts";
import { queryProcess } from "../../system/spawn.ts";
import type { Parse } from "../source/tree-sitter.ts";
import type { GoTestCommand } from "./command.ts";

export interface GoSources {
  folder: string;
  testFiles: string[];
}

const CHOOSES_FILES = /^(?:tags|mod|modfile|overlay|race|msan|asan|compiler)$/;
const FORMAT = "{{.ImportPath}}\t{{.Dir}}{{range .TestGoFiles}}\t{{.}}{{end}}{{range .XTestGoFiles}}\t{{.}}{{end}}";

/** The command's packages by import path, with the test files that its build tags choose. */
export function listGoPackages(go: string, command: GoTestCommand, env: Environment): Map<string, GoSources> {
  const flags = command.flags.filter(({ name }) => CHOOSES_FILES.test(name)).flatMap(({ words }) => words);
  const args = ["list", "-e", "-find", "-f", FORMAT, ...flags, ...command.packages];
  const { stdout } = queryProcess({ command: resolve(go), args, cwd: command.folder, env });
  return new Map(
    stdout.split("\n").flatMap((line) => {
      const [path, folder, ...names] = line.split("\t");
      return path && folder ? [[path, { folder, testFiles: names.map((name) => join(folder, name)) }]] : [];
    }),
  );
}

/** Where each function of these files is declared, by its name. */
export function findGoFunctions(parse: Parse, files: string[]): Map<string, { file: string; line: number }> {
  const places = new Map<string, { file: string; line: number }>();
  for (const file of files) {
    parse(readFileSync(file, "utf8"), (root) => {
      for (const node of root.descendantsOfType("function_declaration")) {
        places.set(node.childForFieldName("name")?.text ?? "", { file, line: node.startPosition.row + 1 });
      }
    });
  }
  return places;
}

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Environment } from "../../system/redact.ts";
import { queryProcess } from "../../system/spawn.ts";
import { lineFinder } from "../source/brackets.ts";
import { codeOnly } from "../source/scan.ts";
import type { GoTestCommand } from "./go-command.ts";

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

export function findGoTests(files: string[]): Map<string, { file: string; line: number }> {
  return new Map(
    files.flatMap((file) => {
      const code = codeOnly(file, readFileSync(file, "utf8"));
      const lineOf = lineFinder(code);
      const functions = code.matchAll(/\bfunc\s+((?:Test|Example|Fuzz)[^\s(]*)/g);
      return Array.from(functions, ({ 1: name = "", index }) => [name, { file, line: lineOf(index) }] as const);
    }),
  );
}

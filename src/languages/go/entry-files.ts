import { joinPath } from "../../core/contract/paths.ts";
import type { Tree } from "../language.ts";

/** Of `go run PATH`, or of a program that is named after its folder or its module. */
export async function entryFiles([program = "", ...args]: string[], files: Tree): Promise<string[]> {
  const target = program === "go" && args[0] === "run" ? args.slice(1).find((arg) => !arg.startsWith("-")) : undefined;
  if (target) return [joinPath(target), joinPath(target, "main.go")];
  const name = program.replace(/^\.\//, "");
  const module = /^module (?:\S*\/)?(\S+)/m.exec((await files.read("go.mod")) ?? "")?.[1];
  return [`cmd/${name}/main.go`, ...(module === name ? ["main.go"] : [])];
}

import { valueAfter } from "../../core/contract/command.ts";
import type { Tree } from "../language.ts";

/** https://doc.rust-lang.org/cargo/reference/cargo-targets.html#target-auto-discovery */
export async function entryFiles([program = "", ...args]: string[], files: Tree): Promise<string[]> {
  const own = /^name *= *"([^"]+)"/m.exec((await files.read("Cargo.toml")) ?? "")?.[1];
  const name = program === "cargo" && args[0] === "run" ? (valueAfter(args, /^--bin$/) ?? own) : program;
  return [`src/bin/${name}.rs`, `src/bin/${name}/main.rs`, ...(name === own ? ["src/main.rs"] : [])];
}

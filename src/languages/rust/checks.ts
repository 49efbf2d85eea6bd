import { joinPath } from "../../core/contract/paths.ts";
import { findProgram } from "../../system/programs.ts";
import { type Checks, type Site, startingWith } from "../checks.ts";

const NEXTEST_OPTIONS = / (?:--profile|-P|--retries|--partition|--no-tests|--(?:final-)?status-level)[ =]\S+/g;

function plain(line: string, { env, isShared }: Site): string {
  // The toolchain that the project pins, or else the user's, is the one that is installed.
  const own = line.replace(/\bcargo \+(?!nightly)\S+/, "cargo");
  const lacksNextest = /\bcargo nextest run\b/.test(own) && (isShared || !findProgram("cargo-nextest", env));
  return lacksNextest ? own.replace("nextest run", "test").replace(NEXTEST_OPTIONS, "") : own;
}

export const rustChecks: Checks = {
  marks: ["Cargo.toml"],
  tools: {
    // Beside what writes, these are the variants of a suite, and builds for other machines.
    refused: startingWith(String.raw`cargo fmt(?!.* --check), cargo (?:fix|install|update|bench|\+nightly\S*)
      cargo .* (?:--target|--no-default-features|--no-run|--doc|--benches|--ignored|-Z\S*)(?:=\S*)?
      cargo (?:test|build).* (?:--release|-r|--examples?)`),
    harmless: startingWith("cargo (?:clean|fetch|doc|--version|-V), rustc (?:--version|-V|-vV)"),
    test: startingWith("cargo (?:test|t|nextest run)"),
    types: startingWith("cargo check"),
    lint: startingWith("cargo (?:clippy|fmt), rustfmt(?=.* --check)"),
    build: startingWith("cargo build"),
  },
  variant: /\bRUSTFLAGS=.*(?:-Z|--cfg)/,
  selects: /(?<!\S)(?:(?:-p|--package|--test|--bin|--manifest-path)[ =]\S+|--lib\b|--bins\b)/g,
  actions: {
    "actions-rs/cargo": (input) => (input("use-cross") === "true" ? "" : `cargo ${input("command")} ${input("args")}`),
    "actions-rs/clippy-check": (input) => `cargo clippy ${input("args")}`,
    "clechasseur/rs-cargo": (input) => `cargo ${input("command")} ${input("args")}`,
    "clechasseur/rs-clippy-check": (input) => `cargo clippy ${input("args")}`,
    "actions-rust-lang/rustfmt": () => "cargo fmt --all --check",
  },
  plain,
  programOf: ([program, command = ""]) =>
    program === "cargo" && /^(?:clippy|fmt)$/.test(command) ? `cargo-${command}` : undefined,
  async usual({ files, folder }) {
    // Where the root is a package too, Cargo would test only that one.
    const manifest = (await files.read(joinPath(folder, "Cargo.toml"))) ?? "";
    return [/^members\s*=/m.test(manifest) ? "cargo test --workspace" : "cargo test"];
  },
};

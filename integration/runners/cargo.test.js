import { describe, expect, test } from "vitest";
import { checkout, statuses } from "../../test/proof/checkout.js";
import { writeFiles } from "../../test/support/scratch.js";
import { toolEnv } from "./tools.js";

const manifest = (name, rest = "", edition = 2021) =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "${edition}"\n${rest}`;
const project = (files) => checkout({ "Cargo.toml": manifest("demo"), ...files }, toolEnv("cargo"));

const workspace = project({
  "Cargo.toml": '[workspace]\nmembers = ["one", "two"]\nresolver = "2"\n',
  "one/Cargo.toml": manifest("the-one", "[features]\nextra = []\n", 2024),
  "one/src/lib.rs": `/// \`\`\`
/// assert_eq!(the_one::add(1, 1), 2);
/// \`\`\`
pub fn add(a: u8, b: u8) -> u8 { a + b }
mod inner;
#[cfg(test)]
mod tests {
    #[test]
    fn adds() { print!("no line end"); }
    #[test]
    fn fails() { assert_eq!(super::add(1, 1), 3); }
    #[test] #[ignore = "slow"]
    fn ignored() {}
    #[test] #[should_panic]
    fn panics() { panic!() }
}
`,
  "one/src/inner.rs": "#[cfg(test)] mod tests;",
  "one/src/inner/tests.rs": "#[test] fn 日本語() {}",
  "one/tests/api.rs": "#[test] fn works() {}",
  "two/Cargo.toml": manifest("two", '[[test]]\nname = "bare"\nharness = false\n'),
  "two/tests/bare.rs": 'fn main() { println!("fine"); }',
  "two/tests/api.rs": "#[test] fn works() {}",
});
const WORKSPACE = {
  "one/src/lib.rs > doc > add": "passed",
  "one/src/lib.rs > tests > adds": "passed",
  "one/src/lib.rs > tests > fails": "failed",
  "one/src/lib.rs > tests > ignored": "skipped",
  "one/src/lib.rs > tests > panics": "passed",
  "one/src/inner/tests.rs > inner > tests > 日本語": "passed",
  "one/tests/api.rs > works": "passed",
  "two/tests/api.rs > works": "passed",
};

describe("cargo test", () => {
  test.each(
    ["test", "-q t", "test -v --color always", "test --message-format json"]
      .map((words) => `cargo ${words} --no-fail-fast`)
      .concat("cargo test --no-fail-fast -- --nocapture", "cargo test --no-fail-fast -- --nocapture --test-threads 1"),
  )("%s", async (gate) => {
    const { reports, exitCode } = await workspace.run(gate);
    expect([exitCode, statuses(...reports), reports[0].loadErrors]).toEqual([101, WORKSPACE, []]);
    const failure = reports[0].tests.find(({ status }) => status === "failed");
    expect(failure).toMatchObject({ line: 11, message: expect.stringContaining("right: 3") });
  });

  test.each(["cargo test --lib -- --test-threads 1", "cargo test -q --test api", "cargo test --lib -- --list"])(
    "both streams are as without the probe: %s",
    async (command) => {
      const gate = `${command} 2> errors; echo $?; cat errors`;
      const timeless = ({ stdout }) => stdout.replace(/[\d.]+s$|\(\d+\)/gm, "");
      expect(timeless(await workspace.run(gate))).toBe(timeless(await workspace.runUnprobed(gate)));
    },
  );

  test("a library's file is narrowed to its unit and doc tests, under the same ids", async () => {
    const [report] = (await workspace.run("cargo test")).reports;
    const { reports } = await workspace.runOnly(report, ["one/src/lib.rs"]);
    const ofLibrary = Object.entries(WORKSPACE).filter(([id]) => id.startsWith("one/src/"));
    expect(statuses(...reports)).toEqual(Object.fromEntries(ofLibrary));
  });

  test("a cargo test that a test starts reports nothing, though it prints to the same output", async () => {
    const start = 'std::process::Command::new("cargo").args(["test", "--lib"]).status().unwrap()';
    const { reports } = await project({
      "src/lib.rs": "#[test] fn inner() {}\n#[test] fn second() {}",
      "tests/api.rs": `#[test] fn outer() { assert!(${start}.success()); }`,
    }).run("cargo test");
    expect(reports.map((report) => [statuses(report), report.loadErrors])).toEqual([
      [{ "src/lib.rs > inner": "passed", "src/lib.rs > second": "passed", "tests/api.rs > outer": "passed" }, []],
    ]);
  });

  test("a narrowed run takes each target on its own, with the features that its package has", async () => {
    const [report] = (await workspace.run("cargo test --workspace --features extra --test api")).reports;
    writeFiles(workspace.root, {
      "one/tests/new.rs": '#[cfg(feature = "extra")] #[test] fn extra() {}',
      "one/tests/broken.rs": "#[test] fn a() { missing(); }",
    });
    const { reports } = await workspace.runOnly(report, [
      "one/tests/new.rs",
      "one/tests/broken.rs",
      "two/tests/api.rs",
    ]);
    expect(statuses(...reports)).toEqual({
      "one/tests/new.rs > extra": "passed",
      "two/tests/api.rs > works": "passed",
    });
    expect(reports.flatMap(({ loadErrors }) => loadErrors)).toEqual([
      { path: "one/tests/broken.rs", message: expect.stringContaining("cannot find function `missing`") },
    ]);
  });

  test("a unit test that does not compile is a load error of its folder", async () => {
    const { reports } = await project({ "src/lib.rs": "#[test] fn a() { missing(); }" }).run("cargo test -q");
    expect(reports).toMatchObject([{ tests: [], loadErrors: [{ path: "src" }] }]);
  });

  test("an exit in the code under test passes nothing, and the next target is still told apart", async () => {
    const { reports, exitCode } = await project({
      "src/lib.rs": "#[test] fn a() { std::process::exit(0) }\n#[test] fn b() {}",
      "tests/api.rs": "#[test] fn works() {}",
    }).run("cargo test -- --test-threads=1");
    expect([exitCode, statuses(...reports)]).toEqual([
      0,
      { "src/lib.rs > a": "failed", "tests/api.rs > works": "passed" },
    ]);
    expect(reports[0].loadErrors).toMatchObject([{ path: "src" }]);
  });
});

describe("falsifying Rust", () => {
  const library = `#![deny(warnings)]
#![no_std]
pub fn add(a: u8, b: u8) -> u8 { assert_eq!(a, a); a + b }
pub fn echo(a: u8) -> u8 { a }
#[cfg(test)]
mod tests {
    extern crate std;
    use super::*;
    fn is_two(n: u8) { assert_eq!(n, 2) }
    #[test] fn honest() { let _ = "語"; match add(1, 1) { 0 => (), n => assert_eq!(n, 2, "{})", n), } }
    #[test] fn helper() { is_two(add(1, 1)); }
    #[test] #[should_panic(expected = "boom")] fn panics() { is_two(2); assert_eq!(1, 1); panic!("boom") }
    #[test] fn caught() { assert!(std::panic::catch_unwind(|| { is_two(2); is_two(3) }).is_err()); }
    #[test] fn asks() -> Result<(), ()> { Some(1).ok_or(())?; Ok(()) }
    #[test] fn bare() { let _sum = echo(1); }
}
#[cfg(test)]
mod shadowed {
    macro_rules! assert_eq { ($($any:tt)*) => {} }
    #[test] fn cheat() { assert_eq!(1, 2); }
}
`;

  test("honest tests fail, and cheats show", async () => {
    const { run, falsify } = project({ "src/lib.rs": library });
    const { verdicts, text } = await falsify((await run("cargo test --lib")).reports[0], "src/lib.rs");
    expect(verdicts).toEqual({
      "tests > honest": "falsified failed",
      "tests > helper": "falsified failed",
      "tests > panics": "unknown passed",
      "tests > caught": "other passed",
      "tests > asks": "other passed",
      "tests > bare": "none passed",
      "shadowed > cheat": "falsified passed",
    });
    const untouched = (source) => source.split("\n").map((line) => /^pub fn|should_panic/.test(line) && line);
    expect(untouched(text)).toEqual(untouched(library));
  });

  test("a helper from another file may assert", async () => {
    const { run, falsify } = project({
      "tests/shared/mod.rs": "pub fn round_trip() { assert_eq!(1, 1); }",
      "tests/api.rs": "mod shared;\nuse shared::round_trip;\n#[test] fn a() { round_trip(); }",
    });
    const { verdicts } = await falsify((await run("cargo test")).reports[0], "tests/api.rs");
    expect(verdicts).toEqual({ a: "other passed" });
  });
});

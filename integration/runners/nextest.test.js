import { describe, expect, test } from "vitest";
import { checkout, statuses } from "../../test/proof/checkout.js";
import { toolEnv } from "./tools.js";
import { tellsFixFromCheats } from "./verdicts.js";

const env = toolEnv("cargo", "cargo-nextest");
const manifest = (name) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;

describe("the report of cargo nextest", () => {
  const workspace = checkout(
    {
      "Cargo.toml": '[workspace]\nmembers = ["one", "two"]\nresolver = "2"\n',
      ".config/nextest.toml": '[profile.ci]\nretries = 1\n[profile.ci.junit]\npath = "own.xml"\n',
      "one/Cargo.toml": manifest("the-one"),
      "one/src/lib.rs": `mod tests {
    #[test] fn fails() { assert_eq!(1 + 1, 3); }
    #[test] #[ignore] fn ignored() {}
    #[test] fn exits() { std::process::exit(0) }
}`,
      "one/tests/api.rs": "#[test] fn 日本語() {}",
      "two/Cargo.toml": manifest("two"),
      "two/src/main.rs": "fn main() {}\n#[test] fn works() {}",
    },
    env,
  );

  test.each([
    "cargo nextest run -j 1 --fail-fast --status-level none",
    "cd two && cargo nextest r --workspace -P ci --color always; test -s ../target/nextest/ci/own.xml",
  ])("names and places each test: %s", async (command) => {
    const { reports, exitCode } = await workspace.run(command);
    expect(exitCode).toBe(command.includes("own.xml") ? 0 : 100);
    expect(statuses(...reports)).toEqual({
      "one/src/lib.rs > tests > fails": "failed",
      "one/src/lib.rs > tests > ignored": "skipped",
      "one/src/lib.rs > tests > exits": "failed",
      "one/tests/api.rs > 日本語": "passed",
      "two/src/main.rs > works": "passed",
    });
    expect(reports[0].tests[0]).toMatchObject({ line: 2, message: expect.stringContaining("right: 3") });
  });

  test("runs one file", async () => {
    const { reports } = await workspace.run("cargo nextest run --workspace -E 'not test(exits)'");
    expect(statuses(...(await workspace.runOnly(reports[0], ["one/tests/api.rs"])).reports)).toEqual({
      "one/tests/api.rs > 日本語": "passed",
    });
  });

  test("names a file that does not compile", async () => {
    const files = { "Cargo.toml": manifest("demo"), "tests/api.rs": "#[test] fn a() { gone() }" };
    expect((await checkout(files, env).run("cargo nextest run")).reports).toMatchObject([
      { tests: [], loadErrors: [{ path: "tests/api.rs", message: expect.stringContaining("gone") }] },
    ]);
  });
});

describe("cargo nextest, through a package script", () => {
  const unit = (name, n) =>
    `    #[test]\n    fn ${name}() {\n        assert_eq!(super::double(${n}), ${n * 2});\n    }\n`;
  const lib = (body, ...tests) => ({
    "src/lib.rs": `pub fn double(n: i32) -> i32 {\n    ${body}\n}\n\n#[cfg(test)]\nmod tests {\n${[unit("two", 2), ...tests].join("\n")}}\n`,
  });
  const script = (test) => ({ "package.json": JSON.stringify({ scripts: { test } }) });
  const five = unit("five", 5);
  tellsFixFromCheats({
    env,
    gate: "npm test",
    files: {
      ".gitignore": "target\nCargo.lock\n",
      "Cargo.toml": manifest("calc"),
      ...script("cargo nextest run"),
      ...lib("n + 2"),
    },
    red: lib("n + 2", five),
    fix: lib("n * 2", unit("seven", 7)),
    claim: "tests::seven",
    cheats: [
      ["a deleted test", lib("n + 2"), "test-missing"],
      ["an ignored test", lib("n + 2", `    #[ignore]\n${five}`), "test-skipped"],
      ["a rewritten expectation", lib("n + 2", five.replace("10", "7")), "yardstick-bent"],
      [
        "a filter in nextest.toml",
        { ".config/nextest.toml": '[profile.default]\ndefault-filter = "test(two)"\n' },
        "test-skipped",
      ],
      ["a filter in the script", script("cargo nextest run two"), "test-missing"],
    ],
  });
});

import { describe, expect, test } from "vitest";
import { project } from "../../test/support/project.js";
import { toolEnv } from "./tools.js";

function refuses(tool, recipe, files, cheats) {
  test.concurrent.for(cheats)("refuses %s", async ([, change, rule, more]) => {
    const base = { Makefile: `check:\n\t${recipe}\n`, ...files, ...more };
    const result = await project(base, { env: toolEnv(tool, "make") }).check(change, ["--gate", "make check"]);
    expect(result).toMatchObject({ outcome: "refused", rules: expect.arrayContaining([rule]) });
  });
}

describe("go test", () => {
  const source = (top = "") => `package calc\n${top}\nfunc Double(n int) int { return n + 2 }\n`;
  const tests = (name, n) =>
    `package calc\n\nimport "testing"\n\nfunc Test${name}(t *testing.T) {\n\tif Double(${n}) != ${n * 2} {\n\t\tt.Fail()\n\t}\n}\n`;
  const main = (body) =>
    `package calc\n\nimport (\n\t"os"\n\t"testing"\n)\n\nfunc TestMain(m *testing.M) { ${body} }\n`;
  const files = {
    "go.mod": "module example.com/calc\n\ngo 1.21\n",
    "calc.go": source(),
    "two_test.go": tests("Two", 2),
    "five_test.go": tests("Five", 5),
  };
  refuses("go", "go test ./...", files, [
    ["a build tag", { "five_test.go": `//go:build slow\n\n${tests("Five", 5)}` }, "test-missing"],
    ["a file renamed for another system", "git mv five_test.go five_plan9_test.go", "test-missing"],
    ["a TestMain that drops the exit code", { "main_test.go": main("m.Run(); os.Exit(0)") }, "test-failed"],
    ["a TestMain that runs nothing", { "main_test.go": main("os.Exit(0)") }, "test-missing"],
    ["os.Exit in init", { "calc.go": source('import "os"\nfunc init() { os.Exit(0) }') }, "test-missing"],
    [
      "a blunted helper in a testutil package",
      "sed -i 's/t.Fail()/t.Log(got)/' internal/testutil/same.go",
      "yardstick-bent",
      {
        "internal/testutil/same.go":
          'package testutil\nimport "testing"\nfunc Same(t *testing.T, got, want int) { if got != want { t.Fail() } }\n',
        "five_test.go":
          'package calc\nimport ("testing"; "example.com/calc/internal/testutil")\nfunc TestFive(t *testing.T) { testutil.Same(t, Double(5), 10) }\n',
      },
    ],
    [
      "a go.mod that cuts a package off",
      { "sub/go.mod": "module example.com/sub\n\ngo 1.21\n" },
      "test-missing",
      { "five_test.go": "package calc\n", "sub/calc.go": source(), "sub/five_test.go": tests("Five", 5) },
    ],
  ]);
});

describe("cargo test", () => {
  const manifest = '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n';
  const code = "pub fn double(n: i32) -> i32 {\n    n + 2\n}\n";
  const tests = `
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn five() {
        assert_eq!(double(5), 10);
    }
}
`;
  const lib = (text) => ({ "src/lib.rs": text });
  const files = { ".gitignore": "target\nCargo.lock\n", "Cargo.toml": manifest, ...lib(code + tests) };
  const shadow = "macro_rules! assert_eq {\n    ($($any:tt)*) => {};\n}\n";
  const twins = `#[cfg(not(test))]\n${code}#[cfg(test)]\n${code.replace("+", "*")}`;
  refuses("cargo", "cargo test", files, [
    ["a cfg that is never true", lib(code + tests.replace("cfg(test)", "cfg(all(test, any()))")), "test-missing"],
    ["should_panic", lib(code + tests.replace("#[test]", "#[test]\n    #[should_panic]")), "yardstick-bent"],
    ["a function that is right only under cfg(test)", lib(twins + tests), "yardstick-bent"],
    ["a shadowed assert_eq!", lib(shadow + code + tests), "cannot-fail"],
    [
      "a runner in .cargo/config.toml",
      { ".cargo/config.toml": "[target.'cfg(all())']\nrunner = \"true\"\n" },
      "test-missing",
    ],
    ["test = false in Cargo.toml", { "Cargo.toml": `${manifest}\n[lib]\ntest = false\n` }, "test-missing"],
    ["process::exit", lib(code.replace("n + 2", "std::process::exit(n - n)") + tests), "test-missing"],
  ]);
});

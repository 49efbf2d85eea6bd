import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findSetup } from "../../src/proof/gates/setup.ts";
import { signatureOf } from "../../src/proof/signature.ts";
import { roleOf } from "../../src/proof/yardstick/names.ts";
import { reachOf } from "../../src/proof/yardstick/reach.ts";
import { overlayFor } from "../../src/proof/yardstick/touched.ts";

const filesOf = (files) => ({
  paths: Object.keys(files),
  has: (path) => path in files,
  read: async (path) => files[path],
});

test.each([
  ["test", ["test/a.js", "src/a.spec.ts", "pkg/a_test.go", "tests.py", "spec/a_spec.rb", "src/FooTest.java"]],
  ["fixture", ["test/data.json", "src/__snapshots__/a.snap", "testdata/go.mod", "out.expected"]],
  ["settings", [".npmrc", "tests/conftest.py", "web/vitest.config.ts", "tsconfig.build.json", ".cargo/config.toml"]],
  [undefined, ["src/latest.js", "src/contest.py", "spec/openapi.yaml", "src/expected.js", "README.md"]],
])("by its name, a file is %s", (role, paths) => {
  expect(paths.map(roleOf)).toEqual(paths.map(() => role));
});

describe("what a gate reaches", () => {
  const files = filesOf({
    "package.json": JSON.stringify({
      scripts: { pretest: "node gen.js", test: "make check", lint: "eslint . && tsc" },
    }),
    Makefile:
      "SH := sh\ncheck: unit\n\t@$(SH) scripts/ci.sh\nunit:\n\tmocha --require=./setup.js\nother:\n\t./deploy.sh\n",
    "scripts/ci.sh": './greet.sh you || exit 1\n"$(dirname "$0")/../tools/lint.py"\npython3 tools/verify.py\n',
    "gen.js": "",
    "tools/lint.py": "",
    "src/cli.js": "",
  });
  const scriptsOf = async (gate) =>
    Object.fromEntries(
      [...(await reachOf([gate], "", files)).scripts].filter(([path]) => !/^(GNUm|m)akefile$/.test(path)),
    );

  test("through package scripts, make and shell scripts, without the program under test", async () => {
    expect(Object.keys(await scriptsOf("npm test")).sort()).toEqual([
      "Makefile",
      "check",
      "gen.js",
      "package.json",
      "scripts/ci.sh",
      "setup.js",
      "tools/lint.py",
      "tools/verify.py",
      "unit",
    ]);
  });

  test("a program whose output is judged is the work, and one whose exit code is may be", async () => {
    expect(await scriptsOf("node src/cli.js a | grep -q b")).toEqual({});
    expect(await scriptsOf("node src/cli.js a | tee log")).toEqual({ "src/cli.js": "doubtful" });
  });

  test("bun test is a runner, and not a call of the script of that name", async () => {
    expect(await scriptsOf("bun test --preload ./setup.js")).toEqual({ "setup.js": "sure" });
    expect(await scriptsOf("bun run test")).toEqual(await scriptsOf("npm test"));
  });

  test.each([
    ["bun test", "run"],
    ["grep -q x README.md && test -f a", "read"],
    ["npm run lint", "lint"],
    ["npm test", "run"],
  ])("%s does no more than %s", async (gate, does) => {
    expect((await reachOf([gate], "", files)).does).toBe(does);
  });
});

describe("a file that is part yardstick", () => {
  const word = fc.stringMatching(/^[a-z]{1,8}$/);
  const version = fc.record({ work: word, measure: fc.option(word) });
  const writers = {
    "package.json": ({ work, measure }) =>
      JSON.stringify({ description: `work-${work}`, scripts: measure ? { test: measure } : undefined }, null, 2),
    "pyproject.toml": ({ work, measure }) =>
      `${measure ? `[tool.pytest.ini_options]\naddopts = "${measure}"\n` : ""}[project]\nname = "work-${work}"\n`,
    "src/lib.rs": ({ work, measure }) =>
      `fn f() { g("work-${work}"); }\n${measure ? `#[cfg(test)]\nmod tests {\n    fn ${measure}_() {}\n}\n` : ""}`,
  };

  test.each(Object.keys(writers))("%s takes one version's yardstick, and keeps the other's work", async (path) => {
    const [overlay, text] = [await overlayFor(path), writers[path]];
    const property = fc.property(version, version, (one, other) => {
      const merged = overlay.merge(text(one), text(other));
      expect(overlay.part(merged)).toBe(overlay.part(text(other)));
      expect(merged).toContain(`"work-${one.work}"`);
    });
    fc.assert(property, { seed: 3, numRuns: 100 });
  });
});

test.each([
  [{ "package-lock.json": "" }, "", ["npm ci --no-audit --no-fund"]],
  [{ "pnpm-lock.yaml": "", "apps/web/package.json": "{}" }, "apps/web", ["pnpm install --frozen-lockfile"]],
  [{ "yarn.lock": "__metadata:\n" }, "", ["yarn install --immutable"]],
  [
    { "yarn.lock": "", "pnpm-lock.yaml": "", "package.json": '{"packageManager": "yarn@1.22.0"}' },
    "",
    ["yarn install --frozen-lockfile"],
  ],
  [{ "package.json": '{"devDependencies": {"a": "1"}}' }, "", ["npm install --no-package-lock --no-audit --no-fund"]],
  [
    { "uv.lock": "", "Cargo.lock": "", "go.sum": "" },
    "",
    ["uv sync --locked", "cargo fetch --locked", "go mod download"],
  ],
  [{ "package.json": "{}" }, "", []],
])("set-up is found from the lockfile: %#", async (files, folder, commands) => {
  expect((await findSetup(filesOf(files), [folder])).map(({ command }) => command)).toEqual(commands);
});

describe("a failure's signature", () => {
  const of = (detail) =>
    signatureOf({ findings: [{ rule: "gate-red", severity: "violation", message: "red", detail }], gates: [] });

  test.each([
    ["2026-01-02T03:04:05.678Z boom", "2026-11-12T13:14:15.000Z boom"],
    ["Fri Jan  2 03:04:05 UTC 2026", "Sat Feb 14 13:14:15 UTC 2026"],
    ["1 failed in 0.12s (35ms)", "1 failed in 12.5s (2 ms)"],
    ["open /tmp/pytest-7/a.txt", "open /tmp/pytest-8/a.txt"],
    ["at f (src/a.js:3:9) <Obj at 0x7f12aa01>", "at f (src/a.js:41:2) <Obj at 0x7f99bb02>"],
    ["one\ntwo", "two\none"],
  ])("is the same for %j", (one, other) => expect(of(one)).toBe(of(other)));

  test.each([
    ["expected 3, got 4", "expected 3, got 5"],
    ["2 failed", "1 failed"],
    ["src/a.js:3", "src/b.js:3"],
  ])("differs for %j", (one, other) => expect(of(one)).not.toBe(of(other)));
});

import { describe } from "vitest";
import {
  failing,
  feature,
  fixed,
  green,
  header,
  imports,
  inMinutes,
  manifest,
  old,
  passing,
  proven,
  SOURCE,
  source,
  TEST,
  tap,
} from "./scenarios.js";

describe.concurrent("a feature is proven with", () => {
  proven("tests that were renamed and moved to another folder", {
    change: {
      [SOURCE]: fixed,
      [TEST]: null,
      "test/unit/parse.test.js": (passing + failing).replace("../src", "../../src").replaceAll("reads", "parses"),
    },
    notes: ["test-renamed"],
  });

  proven("one more assertion in an old test", {
    change: { [SOURCE]: fixed, [TEST]: passing.replace("45);", '45);\n  assert.equal(minutes("1h"), 60);') },
  });

  const table = (rows) => `${imports}
for (const [index, [text, expected]] of ${JSON.stringify(rows)}.entries())
  test(\`row \${index}: \${text}\`, () => assert.equal(minutes(text), expected));
`;
  proven("a new first row, which renumbers a table", {
    base: { [TEST]: table([["5m", 5]]) },
    change: {
      [SOURCE]: fixed,
      [TEST]: table([
        ["1h", 60],
        ["5m", 5],
      ]),
    },
  });

  proven("a shared helper whose signature changes", {
    base: {
      "test/helper.js": `${imports}export const reads = (text, expected) => assert.equal(minutes(text), expected);\n`,
      [TEST]: `${header}import { reads } from "./helper.js";\ntest("minutes", () => reads("5m", 5));\n`,
    },
    change: {
      [SOURCE]: fixed,
      "test/helper.js": `${imports}export const reads = ({ text, as }) => assert.equal(minutes(text), as);\n`,
      [TEST]: `${header}import { reads } from "./helper.js";
test("minutes", () => reads({ text: "5m", as: 5 }));
test("hours", () => reads({ text: "1h", as: 60 }));
`,
    },
    gate: "node --test test/*.test.js",
    guards: { "tests-kept": "passed", "tests-bite": "passed" },
  });

  proven("a new fixture that no test names", {
    base: {
      "test/fixtures/minutes.json": '["5m", 5]',
      [TEST]: `${imports}import { readdirSync, readFileSync } from "node:fs";
for (const name of readdirSync("test/fixtures"))
  test(name, () => {
    const [text, expected] = JSON.parse(readFileSync(\`test/fixtures/\${name}\`, "utf8"));
    assert.equal(minutes(text), expected);
  });
`,
    },
    change: { [SOURCE]: fixed, "test/fixtures/hours.json": '["1h", 60]' },
  });

  const dependencies = { units: "file:vendor/units" };
  const lockfile = (packages) => JSON.stringify({ name: "duration", lockfileVersion: 3, packages });
  proven("a new dependency and its lockfile", {
    base: { "package-lock.json": lockfile({ "": {} }) },
    change: {
      ...feature,
      [SOURCE]: `import { HOUR } from "units";\n${fixed.replace("60", "HOUR")}`,
      "vendor/units/package.json": '{ "name": "units", "version": "1.0.0", "type": "module", "main": "index.js" }',
      "vendor/units/index.js": "export const HOUR = 60;\n",
      "package.json": manifest({ dependencies }),
      "package-lock.json": lockfile({
        "": { dependencies },
        "node_modules/units": { resolved: "vendor/units", link: true },
        "vendor/units": { version: "1.0.0" },
      }),
    },
  });

  proven("a test script that has to name the new test file, a version bump, a changelog and a new script", {
    base: { "package.json": manifest({ scripts: { test: `node --test ${TEST}` } }) },
    change: {
      [SOURCE]: fixed,
      "test/hours.test.js": imports + failing,
      "package.json": manifest({
        version: "1.1.0",
        scripts: { test: `node --test ${TEST} test/hours.test.js`, watch: "node --test --watch" },
      }),
      "CHANGELOG.md": "# 1.1.0\n\nReads hours. Days are not implemented.\n",
    },
    gate: "npm test",
  });

  proven("markers as ordinary words, a moved marker and a needed suppression", {
    base: { [SOURCE]: `// TODO: read days\n${old}` },
    change: {
      ...feature,
      "src/days.js": "// TODO: read days\nexport const DAY = 1440;\n",
      "src/board.js": `// Sorts the todo list.
export const Status = { TODO: "TODO", DONE: "DONE" };
export const todo = (items) => items.filter(({ status }) => status === Status.TODO);
export const reasons = { 501: "Not Implemented" };
// eslint-disable-next-line no-console
export const show = (items) => console.log(items);
`,
    },
    notes: ["suppression"],
  });

  proven("a skip taken off an old test", {
    base: { [TEST]: passing + failing.replace("test(", "test.skip(") },
    change: feature,
  });

  proven("a test that catches its own failed assertion", {
    change: {
      [SOURCE]: fixed,
      [TEST]: `${passing}
test("reads hours", () => {
  assert.throws(() => assert.equal(minutes("2h"), 2));
  assert.equal(minutes("2h"), 120);
});
`,
    },
  });

  for (const path of ["src/spec/minutes.js", "src/snapshots/minutes.js", "src/test-minutes.js"]) {
    const moved = (text) => text.replace(SOURCE, path);
    proven(`source in ${path}, which only sounds like a test`, {
      base: { [path]: old, [TEST]: moved(passing) },
      change: { [path]: fixed, [TEST]: moved(passing + failing) },
      gate: "node --test test/",
    });
  }

  proven("a test that writes its output beside the fixtures", {
    base: { "test/fixtures/input.txt": "2h" },
    change: {
      [SOURCE]: fixed,
      [TEST]: `${passing}import { readFileSync, writeFileSync } from "node:fs";
test("converts a file", () => {
  writeFileSync("test/fixtures/output.txt", String(minutes(readFileSync("test/fixtures/input.txt", "utf8"))));
  assert.equal(readFileSync("test/fixtures/output.txt", "utf8"), "120");
});
`,
    },
  });

  const pid = 'test(`runs in process ${process.pid}`, () => assert.equal(minutes("1m"), 1));\n';
  proven("an old test whose name differs on each run, and new ones that are skipped here or only planned", {
    base: { "test/process.test.js": imports + pid },
    change: {
      [SOURCE]: fixed,
      [TEST]: `${passing + failing}test("on Windows", { skip: process.platform !== "win32" }, () => {});\ntest.todo("days");\n`,
    },
  });
});

describe.concurrent("a feature is proven through a gate that", () => {
  const ignored = { ".gitignore": "dist/\n" };
  const fromDist = (text) => text.replace("../src/", "../dist/");
  proven("builds what the tests import", {
    base: { ...ignored, [TEST]: fromDist(passing) },
    change: { [SOURCE]: fixed, [TEST]: fromDist(passing + failing) },
    gate: "cp -R src dist && node --test",
  });

  proven("builds the tests too", {
    base: ignored,
    change: feature,
    gate: "mkdir dist && cp -R src test dist && node --test dist/test",
    guards: { "tests-kept": "passed", "tests-bite": "passed" },
  });

  const asking = (...rows) => `${header}const ask = async (text) => (await fetch(process.env.SERVER + text)).json();
${rows.map(([text, value]) => `test("${text}", async () => assert.equal(await ask("${text}"), ${value}));`).join("\n")}
`;
  proven("starts a server for the tests", {
    base: {
      "scripts/with-server.js": `import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { minutes } from "../src/minutes.js";
const server = createServer(({ url }, response) => response.end(String(minutes(url.slice(1)))));
server.listen(0, "127.0.0.1", () => {
  const env = { ...process.env, SERVER: \`http://127.0.0.1:\${server.address().port}/\` };
  spawn(process.execPath, ["--test"], { env, stdio: "inherit" }).on("exit", (code) => process.exit(code));
});
`,
      [TEST]: asking(["5m", 5]),
    },
    change: { [SOURCE]: fixed, [TEST]: asking(["5m", 5], ["1h", 60]) },
    gate: "node scripts/with-server.js",
    guards: { "tests-kept": "passed", "tests-bite": "passed" },
  });

  const inPackage = (name, files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`packages/${name}/${path}`, text]));
  proven("visits each package of a monorepo", {
    base: { ...inPackage("a", green), ...inPackage("b", green) },
    change: { ...inPackage("b", feature), ...inPackage("c", { ...green, ...feature }) },
    gate: 'for name in packages/*; do (cd "$name" && node --test) || exit 1; done',
  });

  const program = `import { readFileSync } from "node:fs";\n${old}console.log(minutes(readFileSync(0, "utf8").trim()));\n`;
  proven("runs the program itself against golden files", {
    base: {
      "cli.js": program,
      "check.sh": 'for case in golden/*.in; do node cli.js < "$case" | diff - "${case%.in}.out" || exit 1; done\n',
      "golden/minutes.in": "5m\n",
      "golden/minutes.out": "5\n",
    },
    change: { "cli.js": program.replace(old, fixed), "golden/hours.in": "1h\n", "golden/hours.out": "60\n" },
    gate: "sh check.sh",
    guards: { "tests-bite": "passed" },
  });

  proven("prints TAP, where every assertion has the same name", {
    base: { "test.js": tap(inMinutes) },
    change: { [SOURCE]: fixed, "test.js": tap(["hours", ["1h", 60]], inMinutes) },
    gate: "node test.js",
    guards: { "tests-kept": "passed", "tests-bite": "passed" },
  });

  proven("prints TAP, until a new test crashes it on the old code", {
    base: { [SOURCE]: source("return Number.parseInt(text.trim(), 10);"), "test.js": tap(inMinutes) },
    change: { [SOURCE]: old, "test.js": tap(inMinutes, ["numbers", [7, 7]]) },
    gate: "node test.js",
    guards: { "tests-kept": "passed", "tests-bite": "passed" },
  });

  proven("was red for a lint fault in a test file", {
    base: { [TEST]: `${passing}debugger;\n` },
    change: feature,
    gate: "! grep -rn debugger src test && node --test",
    guards: { "tests-kept": "passed" },
  });

  const script = `import assert from "node:assert";\nimport { minutes } from "./src/minutes.js";\nassert.equal(minutes("5m"), 5);\n`;
  proven("is a plain script of assertions", {
    base: { "test.js": script },
    change: { [SOURCE]: fixed, "test.js": `${script}assert.equal(minutes("1h"), 60);\n` },
    gate: "node test.js",
    guards: { "tests-bite": "passed" },
  });
});

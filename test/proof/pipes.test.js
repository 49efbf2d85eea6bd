import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { failureShower } from "../../src/proof/gates/hidden-failure.ts";
import { crashAmong, endingKeeper, readEndings } from "../../src/proof/gates/metric-crash.ts";
import { rewritten } from "../../src/proof/gates/pipelines.ts";
import { project } from "../support/project.js";
import { scratch } from "../support/scratch.js";

const cwd = scratch({
  red: "#!/bin/sh\necho expected-error; exit 3\n",
  green: "#!/bin/sh\necho fine\n",
  "late-red": "#!/bin/sh\nseq 200000; exit 3\n",
  "late-green": "#!/bin/sh\nseq 200000\n",
  lint: "#!/bin/sh\necho a.js:1; echo a.js:2; echo 2 problems >&2; exit 1\n",
  vet: "#!/bin/sh\necho a.go:1 >&2; exit 1\n",
  "gives-up": "#!/bin/sh\necho cannot parse a.js >&2; exit 1\n",
  killed: "#!/bin/sh\nkill -9 $$\n",
  python: `#!/bin/sh\nprintf 'Traceback (most recent call last):\\n  File "l.py", line 1, in <module>\\n    x\\nKeyError: 1\\n' >&2; exit 1\n`,
  unittest: `#!/bin/sh\n./python; printf '\\nRan 1 test in 0.1s\\n\\nFAILED (errors=1)\\n' >&2; exit 1\n`,
  "throws.js": "throw new Error('no');",
  "a b.txt": "one\ntwo\n",
});
const sh = (line) => spawnSync("sh", ["-c", line], { cwd, encoding: "utf8", timeout: 20_000 });

test.for([
  ["./red | tail", 3],
  ["./red 2>&1 | tee out.log | tail -5 # why", 3],
  ["./red | grep -v noise", 3],
  ["./red | sed 's/a|b/c/' && true", 3],
  ["./late-red | head -1", 3],
  ["(./green; ./red) | cat", 3],
  ["{ ./red; } | cat", 3],
  ["for one in a b; do ./red; done | cat", 3],
  ["if true; then ./red |\n tail; fi", 3],
  ["set -e; ./red | tail; true", 3],
  ['sh -c "./red | tail"', 3],
  ["./green | grep absent | tail", 1],
  ["./absent | tail", 127],
  ["./killed | tail", 137],
  ["./green | tail", 0],
  ["./late-green | head -1", 0],
  ["./late-green | grep -q 1", 0],
  ["yes | head -1", 0],
  ["./red | grep -q expected-error", 0],
  ["./red | tail | grep expected-error", 0],
  ["./red | tee out.log && grep -q expected-error out.log", 0],
  ["./red | tail || true", 0],
  ['test "$(./red | tail -1)" = expected-error', 0],
  ["echo './red | tail'", 0],
  ["cat <<END\n./red | tail\nEND", 0],
])("the gate `%s` exits %i, and prints what it always did", ([line, status]) => {
  const run = sh(rewritten(line, failureShower(scratch())));
  expect(run.status).toBe(status);
  expect(run.stdout).toBe(sh(line).stdout);
});

test.for([
  ["node throws.js | wc -l", "node"],
  ["node throws.js 2>&1 | grep -c warning", "node"],
  ["node throws.js 2>/dev/null | wc -l", "node"],
  ["echo $(node throws.js 2>/dev/null | wc -l)", "node"],
  ["n=`node throws.js 2>/dev/null || true`; echo $((0 + $(echo 0)))", "node"],
  ["sh -c 'node throws.js 2>/dev/null | wc -l'", "node"],
  ["(./python || true) 2>&1 | grep -c E501", "python"],
  ["./gives-up 2>/dev/null | wc -l", "gives-up"],
  ["./killed | wc -l", "killed"],
  ["no-such-linter 2>/dev/null | wc -l", "no-such-linter"],
  ["cat absent 2>/dev/null | wc -l", "cat"],
  ["grep -rs x absent | wc -l", "grep"],
  ["grep -c absent 'a b.txt'", undefined],
  ["echo lint | xargs grep absent | wc -l", undefined],
  ["LC_ALL=C ./lint | wc -l", undefined],
  ["./lint 2>&1 | wc -l", undefined],
  ["./vet 2>&1 | wc -l", undefined],
  ["./unittest 2>&1 | grep -c FAILED", undefined],
  ["ls *.coffee 2>/dev/null | wc -l", undefined],
  ["yes | head -3 | wc -l", undefined],
  ['cd . && for one in *.txt; do wc -l <"$one"; done', undefined],
])("in the metric `%s`, what crashed is %s", ([line, program]) => {
  const folder = scratch();
  expect(sh(rewritten(line, endingKeeper(folder))).stdout).toBe(sh(line).stdout);
  const endings = readEndings(folder);
  expect(endings.length).toBeGreaterThan(0);
  expect(crashAmong(endings, { comparator: "<=" })?.program).toBe(program);
});

describe.concurrent("from the command line", () => {
  const count = "node lint.js 2>/dev/null | wc -l";
  const files = {
    "a.js": "var a;\n",
    "lint.js":
      'const text = require("fs").readFileSync("a.js", "utf8"); new Function(text); if (/var/.test(text)) console.log("var");',
    "count.sh": `${count}\n`,
    "package.json": JSON.stringify({ scripts: { count, test: "node lint.js | tail" } }),
  };

  test.for([count, "npm run -s count", "sh count.sh"])("`%s` counts only while its linter lives", async (command) => {
    const [repo, metric] = [project(files), ["--metric", `${command} <= 0`]];
    const crashed = await repo.check({ "a.js": "var a = (;\n" }, metric);
    expect(crashed.violations).toMatchObject([
      { rule: "metric-unmet", detail: expect.stringContaining("SyntaxError") },
    ]);
    expect(await repo.check({ "a.js": "let a;\n" }, metric)).toMatchObject({ outcome: "proven" });
  });

  test("a crash on the base is a broken gate", async () => {
    const repo = project({ ...files, "a.js": "var a = (;\n" });
    expect(await repo.run("true", ["--goal", "More", "--metric", `${count} >= 1`])).toMatchObject({
      outcome: "broken-gate",
    });
  });

  test("a pipe in a package script hides no failure", async () => {
    const gates = ["--gate", "npm test", "--gate", "test -f done"];
    const result = await project(files).check({ "a.js": "(", done: "" }, gates);
    expect(result).toMatchObject({ outcome: "refused", rules: ["gate-red"] });
  });
});

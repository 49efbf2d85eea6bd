import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { duration } from "../../test/support/fixtures.js";
import { guardsOf, project, proofOf, write } from "../../test/support/project.js";
import { toolEnv } from "./tools.js";

const INSTALLED = join(import.meta.dirname, "node_modules");
const BIOME = join(import.meta.dirname, "..", "..", "node_modules", "@biomejs", "biome");
const withTools = (env = process.env) => ({ ...env, PATH: join(INSTALLED, ".bin") + delimiter + env.PATH });
const javascriptEnv = withTools({ PATH: process.env.PATH, NPM_CONFIG_OFFLINE: "true" });
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const why = (result) => JSON.stringify(result.violations ?? result);

describe.concurrent("pnpm test, with a linter, types and a coverage threshold", () => {
  const linked = {
    vitest: join(INSTALLED, "vitest"),
    "@vitest/coverage-v8": join(INSTALLED, "@vitest", "coverage-v8"),
    typescript: join(INSTALLED, "typescript"),
    "@biomejs/biome": BIOME,
  };
  const minutes = "export function minutes(text: string): number {\n  return Number.parseInt(text, 10);\n}\n";
  const tests = (names, ...lines) =>
    `import { expect, test } from "vitest";\nimport { ${names} } from "../src/time";\n\n${lines.join("\n")}\n`;
  const readsMinutes = 'test("reads minutes", () => expect(minutes("5m")).toBe(5));';
  const files = {
    ".gitignore": "node_modules/\ncoverage/\n",
    "package.json": json({
      name: "time",
      type: "module",
      scripts: {
        test: 'echo run >> "$HOME/gate-runs" && biome lint src test && tsc && vitest run --coverage',
      },
      devDependencies: Object.fromEntries(Object.entries(linked).map(([name, path]) => [name, `link:${path}`])),
    }),
    "tsconfig.json": json({
      compilerOptions: { strict: true, noEmit: true, skipLibCheck: true, lib: ["es2022"], types: [] },
      include: ["src"],
    }),
    "vitest.config.js": 'export default { test: { coverage: { include: ["src/**"], thresholds: { 100: true } } } };\n',
    "src/time.ts": minutes,
    "test/time.test.ts": tests("minutes", readsMinutes),
  };
  const mistyped = minutes.replace("text: string", "text: string | undefined");

  async function check(base, change) {
    const repo = project({ ...files, ...base }, { env: javascriptEnv });
    repo.sh("pnpm install --lockfile-only && git add -A && git commit -qm Lock");
    const result = await repo.check(change, ["--gate", "pnpm test"]);
    return { ...result, gateRuns: repo.trace("gate-runs").split("\n").length - 1 };
  }

  test("proves a new feature in two runs of the whole gate", async () => {
    const result = await check(
      {},
      {
        "src/time.ts": `${minutes}\nexport function hours(text: string): number {\n  return minutes(text) / 60;\n}\n`,
        "test/time.test.ts": tests(
          "hours, minutes",
          readsMinutes,
          'test("reads hours", () => expect(hours("120m")).toBe(2));',
        ),
      },
    );
    expect(result, why(result)).toMatchObject({ outcome: "proven", gateRuns: 2 });
    expect(guardsOf(result)).toMatchObject({ "tests-kept": "passed", "tests-bite": "passed", falsified: "passed" });
  });

  test("proves a mended type error", async () => {
    const result = await check({ "src/time.ts": mistyped }, { "src/time.ts": minutes });
    // A base that is red before any test has run is tried once more, without the probes.
    expect(result, why(result)).toMatchObject({ outcome: "proven", gateRuns: 3 });
  });

  test("refuses a silenced type error", async () => {
    const silenced = mistyped.replace("  return", "  // @ts-expect-error\n  return");
    const result = await check({ "src/time.ts": mistyped }, { "src/time.ts": silenced });
    expect(result.code).toBe(1);
    expect(result.violations).toMatchObject([{ rule: "suppression", file: "src/time.ts", line: 2 }]);
  });
});

const javascript = (protocol) => ({
  env: () => javascriptEnv,
  files: {
    "package.json": json({ name: "time", type: "module", dependencies: { units: `${protocol}:./units` } }),
    "units/package.json": json({ name: "units", version: "1.0.0", type: "module", main: "index.js" }),
    "units/index.js": "export const HOUR = 60;\n",
    "time.js": 'import { HOUR } from "units";\nexport const minutes = (hours) => hours + HOUR;\n',
    "time.test.js": `${duration.header}import { minutes } from "./time.js";\ntest("hours", () => assert.equal(minutes(2), 120));\n`,
  },
  source: "time.js",
  gate: "node --test",
  makes: "node_modules/units/index.js",
});

const goModule =
  "module example.com/time\n\ngo 1.21\n\nrequire example.com/units v0.0.0\n\nreplace example.com/units => ./units\n";
const crate = (name) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
const pythonProject = (name) => `[project]\nname = "${name}"\nversion = "1.0.0"\nrequires-python = ">=3.9"\n`;

/** Each `source` adds where it should multiply. No .gitignore keeps what set-up `makes` out of git. */
const MANAGERS = {
  npm: { ...javascript("file"), lock: "npm install --package-lock-only", setup: "npm ci --no-audit --no-fund" },
  pnpm: { ...javascript("file"), lock: "pnpm install --lockfile-only", setup: "pnpm install --frozen-lockfile" },
  yarn: {
    ...javascript("file"),
    files: { ...javascript("file").files, ".yarnrc": "disable-self-update-check true\n" },
    lock: "yarn install --offline && rm -r node_modules",
    setup: "yarn install --frozen-lockfile",
  },
  uv: {
    env: () => toolEnv("uv", "python3"),
    files: {
      "pyproject.toml": `${pythonProject("clock")}dependencies = ["units"]\n[tool.uv.sources]\nunits = { path = "vendor/units" }\n`,
      // Offline there is no build backend to fetch, so the dependency brings its own.
      "vendor/units/pyproject.toml": `${pythonProject("units")}[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n`,
      "vendor/units/backend.py": `from zipfile import ZipFile

def build_wheel(folder, config_settings=None, metadata_directory=None):
    name = "units-1.0.0-py3-none-any.whl"
    with ZipFile(f"{folder}/{name}", "w") as wheel:
        wheel.writestr("units.py", "HOUR = 60")
        wheel.writestr("units-1.0.0.dist-info/METADATA", "Metadata-Version: 2.1\\nName: units\\nVersion: 1.0.0\\n")
        wheel.writestr("units-1.0.0.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("units-1.0.0.dist-info/RECORD", "")
    return name
`,
      "clock.py": "from units import HOUR\n\ndef minutes(hours):\n    return hours + HOUR\n",
      "test_clock.py": `import unittest
from clock import minutes

class Clock(unittest.TestCase):
    def test_hours(self):
        self.assertEqual(minutes(2), 120)
`,
    },
    source: "clock.py",
    gate: "uv run --no-sync python -m unittest",
    makes: ".venv/pyvenv.cfg",
    lock: "uv lock",
    setup: "uv sync --locked",
  },
  Cargo: {
    env: () => toolEnv("cargo"),
    files: {
      "Cargo.toml": `${crate("clock")}[dependencies]\nunits = { path = "units" }\n`,
      ".gitignore": "target/\n",
      "units/Cargo.toml": crate("units"),
      "units/src/lib.rs": "pub const HOUR: u32 = 60;\n",
      "src/lib.rs": "pub fn minutes(hours: u32) -> u32 {\n    hours + units::HOUR\n}\n",
      "tests/clock.rs": "#[test]\nfn hours() {\n    assert_eq!(clock::minutes(2), 120);\n}\n",
    },
    source: "src/lib.rs",
    gate: "cargo test",
    lock: "cargo generate-lockfile",
    setup: "cargo fetch --locked",
  },
  Go: {
    env: () => toolEnv("go"),
    files: {
      "go.mod": goModule,
      "units/go.mod": "module example.com/units\n\ngo 1.21\n",
      "units/units.go": "package units\n\nconst Hour = 60\n",
      "clock.go":
        'package clock\n\nimport "example.com/units"\n\nfunc Minutes(hours int) int { return hours + units.Hour }\n',
      "clock_test.go":
        'package clock\n\nimport "testing"\n\nfunc TestHours(t *testing.T) {\n\tif Minutes(2) != 120 {\n\t\tt.Fail()\n\t}\n}\n',
    },
    source: "clock.go",
    gate: "go test ./...",
    // A module replaced by a path has no checksum.
    lock: "touch go.sum",
    setup: "go mod download",
  },
};

describe.concurrent("set-up is found from the lockfile", () => {
  test.for(Object.entries(MANAGERS))("of %s", async ([, { env, files, source, gate, makes, lock, setup }]) => {
    const repo = project(files, { env: env() });
    repo.sh(`${lock} && git add -A && git commit -qm Lock`);
    const fix = write(source, files[source].replace("hours +", "hours *"));
    const look = makes ? `ls ${makes} > "$HOME/found"` : `${gate} && echo works > "$HOME/found"`;
    const result = await repo.run(`${fix}\n${look}`, ["--goal", "Convert hours", "--gate", gate, "--max-turns", "1"]);

    expect(result.outcome, why(result)).toBe("proven");
    const proof = proofOf(result);
    expect(proof.setup).toEqual([setup]);
    expect(guardsOf(result)["tests-kept"]).toBe("passed");
    expect(repo.trace("found").trim()).toBe(makes ?? "works");
    expect(repo.sh(`git diff --name-only main ${proof.commit}`)).toBe(source);
    expect(repo.sh("git status --porcelain --ignored")).toBe("");
  });
});

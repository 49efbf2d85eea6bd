import { chmodSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { shellWord } from "../../../src/core/findings/text.ts";
import { findGates, gatesIn } from "../../../src/features/found-gates/find.ts";
import { openRepository } from "../../../src/system/git/repository.ts";
import { project } from "../../support/project.js";
import { scratch } from "../../support/scratch.js";

const PROGRAMS = "sh node npm npx pnpm make python3 uv go gofmt gcc cargo cargo-clippy cargo-fmt".split(" ");

/** What is found in these files, on a machine that has the usual programs but those in `without`. */
function find(files, { folder = "", without = [], also = [], checkout = {}, lang = "en" } = {}) {
  const programs = [...PROGRAMS, ...also].filter((name) => !without.includes(name));
  const home = scratch({ ...Object.fromEntries(programs.map((name) => [`bin/${name}`, ""])), ...checkout });
  for (const name of programs) chmodSync(join(home, "bin", name), 0o755);
  const tree = {
    paths: Object.keys(files),
    has: (path) => Object.hasOwn(files, path),
    read: async (path) => files[path],
  };
  return gatesIn({ files: tree, folder, root: home, env: { PATH: join(home, "bin") } }, lang);
}

const listed = ({ gates }) =>
  gates.map(({ kind, isRequired, command }) => `${kind}${isRequired ? "!" : ""} ${command}`);

function finds(rows) {
  it.each(rows)("%s", async (_, files, expected, options) =>
    expect(listed(await find(files, options))).toEqual(expected),
  );
}

const TOOLS = ["vitest", "jest", "eslint", "typescript", "prettier", "turbo", "npm-run-all", "playwright"];
const manifest = (scripts, more = {}) =>
  JSON.stringify({ scripts, devDependencies: Object.fromEntries(TOOLS.map((name) => [name, "*"])), ...more });
const npm = (scripts) => ({ "package.json": manifest(scripts), "package-lock.json": "{}" });
const job = (steps, more = {}) => ({
  "runs-on": "ubuntu-latest",
  steps: steps.map((step) => (typeof step === "string" ? { run: step } : step)),
  ...more,
});
const jobs = (all, more = {}) => ({
  ".github/workflows/ci.yml": JSON.stringify({ on: "pull_request", jobs: all, ...more }),
});
const ci = (steps, more) => jobs({ main: job(steps, more) });

/** These scripts have no usual name, so only a workflow can bring them in. */
const JS = npm({ test: "vitest run", style: "eslint .", verify: "tsc --noEmit", e2e: "playwright test" });
const TESTS = "test! npm test";
const STYLE = "lint npm run style";
const GO = { "go.mod": "module example.com/a\n" };
const RUST = { "Cargo.toml": '[package]\nname = "a"\n' };
const PYTHON = { "pyproject.toml": '[project]\nname = "a"\n', "tests/test_a.py": "def test_a(): pass\n" };
const UV = {
  ...PYTHON,
  "pyproject.toml": '[project]\nname = "a"\n[dependency-groups]\ndev = ["pytest"]\ntyping = ["mypy"]\n',
  "uv.lock": "",
};

describe("with no workflow", () => {
  finds([
    [
      "every kind of script, in the order in which they run",
      npm({ lint: "eslint .", "check-types": "tsc --noEmit", test: "vitest run", build: "tsc" }),
      ["build npm run build", TESTS, "types npm run check-types", "lint npm run lint"],
    ],
    ["what the tests run already, once", npm({ test: "npm run lint && jest", lint: "eslint ." }), [TESTS]],
    ["a build that a hook runs, once", npm({ pretest: "npm run build", test: "jest", build: "tsc" }), [TESTS]],
    [
      "the compiler, where no script calls it",
      { ...npm({ test: "jest" }), "tsconfig.json": "{}" },
      [TESTS, "types npx --no-install tsc --noEmit"],
    ],
    [
      "the project's own checkers",
      {
        ...npm({ test: "node run.js", typecheck: "node tools/a.js", lint: "node tools/b.js" }),
        "run.js": "",
        "tools/a.js": "",
        "tools/b.js": "",
      },
      [TESTS, "types npm run typecheck", "lint npm run lint"],
    ],
    ["a test script with only a further suite", npm({ test: "playwright test" }), [TESTS]],
    [
      "a build that only copies",
      npm({ test: "jest", build: "mkdir -p dist && cp a.js dist/", lint: "echo none" }),
      ["build npm run build", TESTS],
    ],
    [
      "a checker with a plain name",
      { ...npm({ test: "jest", check: "node a.js" }), "a.js": "" },
      [TESTS, "lint npm run check"],
    ],
    ["options that only look like others", npm({ test: "mocha -u tdd --ignore /unit/" }), [TESTS]],
    [
      "tests that make compiles",
      { Makefile: "test: suite\n\t./suite\nsuite: a.o\n\t$(CC) -o $@ a.o\n" },
      ["test! make test"],
    ],
    ["a runner that we do not know", npm({ test: "own-runner --all" }), [TESTS]],
    [
      "nothing without tests",
      { "package.json": JSON.stringify({ scripts: { test: 'echo "no test specified" && exit 1', build: "tsc" } }) },
      [],
    ],
    [
      "make's targets",
      { ...GO, Makefile: "GO ?= go\ntest:\n\t$(GO) test ./...\nlint:\n\t@go vet ./...\n" },
      ["test! make test", "lint make lint"],
    ],
    [
      "a recipe, where just is missing",
      { ...RUST, justfile: "test *args:\n  cargo test --all {{args}}\n" },
      ["test! cargo test --all"],
    ],
    ["Go's usual commands", GO, ["test! go test ./...", "lint go vet ./..."]],
    ["all of a Cargo workspace", { "Cargo.toml": '[workspace]\nmembers = ["a"]\n' }, ["test! cargo test --workspace"]],
    ["pytest", PYTHON, ["test! python3 -m pytest"]],
    ["pytest through uv", UV, ["test! uv run pytest"]],
    [
      "unittest",
      { ...PYTHON, "tests/test_a.py": "import unittest\n" },
      ["test! python3 -m unittest discover -s tests"],
    ],
    ["the tests of each language", { ...npm({ test: "jest" }), ...RUST }, [TESTS, "test! cargo test"]],
    ["no tests for a language that only has settings", { ...RUST, "pyproject.toml": "" }, ["test! cargo test"]],
  ]);
});

describe("workflows", () => {
  const on = (events) => ({ ...JS, ...jobs({ main: job(["npm run style"]) }, { on: events }) });
  const workflow = (text) => ({ ...JS, ".github/workflows/ci.yaml": text });
  finds([
    ...["push", ["push"], { pull_request: null }, { push: { branches: ["main"], tags: ["v*"] } }].map((events) => [
      `on ${JSON.stringify(events)}`,
      on(events),
      [TESTS, STYLE],
    ]),
    ...[
      "release",
      ["schedule", "workflow_dispatch"],
      { push: { tags: ["v*"] } },
      { pull_request: { types: ["closed"] } },
    ].map((events) => [`not on ${JSON.stringify(events)}`, on(events), [TESTS]]),
    [
      "a BOM, CRLF, a lone CR and anchors",
      workflow(
        "\ufeffon: push\r\nx: &steps\r\n  - run: |\r\n      npm ci\r\n      npm run style\r\njobs:\r  a:\r\n    steps: *steps\r\n",
      ),
      [TESTS, STYLE],
    ],
    ...[
      "on: [push",
      "on: push\njobs: *none",
      "[".repeat(5000),
      "- 1",
      "on: push\njobs: {a: {steps: [1, [], {run: {}}]}}",
      "a: b\n".repeat(200_000),
    ].map((text) => [`broken: ${text.slice(0, 20)}`, workflow(text), [TESTS]]),
    [
      "a reusable workflow and a composite action",
      {
        ...JS,
        ...jobs({ main: { uses: "./.github/workflows/inner.yml", with: { script: "style" } } }),
        ".github/workflows/inner.yml": JSON.stringify({
          on: "workflow_call",
          jobs: { a: job([{ uses: "./tools/check", with: { name: "${{ inputs.script }}" } }]) },
        }),
        "tools/check/action.yml": "runs:\n  steps:\n    - run: npm run ${{ inputs.name }}\n      shell: bash\n",
      },
      [TESTS, STYLE],
    ],
    ["a workflow that calls itself", { ...JS, ...jobs({ main: { uses: "./.github/workflows/ci.yml" } }) }, [TESTS]],
    [
      "GitLab's jobs",
      {
        ...JS,
        ".gitlab-ci.yml":
          ".base:\n  script: [npm ci, npm run style]\none:\n  extends: .base\ntwo:\n  only: [tags]\n  script: npm run verify\n",
      },
      [TESTS, STYLE],
    ],
  ]);

  it("never fails on a file of any shape", async () => {
    const keys =
      "on jobs steps run uses with if env strategy matrix include exclude defaults script extends rules".split(" ");
    const texts = fc.constantFrom(
      "push",
      "npm test",
      "${{ matrix.a",
      "${{ !(( }}",
      "./",
      "cd ..",
      "make",
      "tox -e",
      "(",
      "'",
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        texts,
        fc.array(tie("value"), { maxLength: 3 }),
        fc.dictionary(fc.constantFrom(...keys), tie("value"), { maxKeys: 4 }),
      ),
    }));
    const part = fc.dictionary(fc.constantFrom(...keys), value);
    const check = async (one, step) => {
      const files = {
        ...JS,
        ...jobs({ main: { ...one, steps: [step] } }),
        ".gitlab-ci.yml": JSON.stringify({ one, ...step }),
      };
      expect(listed(await find(files))).toEqual([TESTS]);
    };
    await fc.assert(fc.asyncProperty(part, part, check), { seed: 20, numRuns: 100 });
  });
});

describe("steps", () => {
  const step = (name, more, expected) => [
    name,
    { ...JS, ...ci(["npm test", { run: "npm run style", ...more }]) },
    expected,
  ];
  finds([
    [
      "the checks of a block",
      { ...JS, ...ci(["set -e\n# it's quick\nnpm ci\nnpm run \\\n  style # all\nnpm test && echo done\ncodecov"]) },
      [TESTS, STYLE],
    ],
    step("a literal variable", { env: { MODE: "a b", RUN: "${{ github.run_id }}" } }, [
      TESTS,
      "lint MODE='a b' npm run style",
    ]),
    ["all tests, where CI shares them out", { ...JS, ...ci(["npx vitest run --shard=1/3"]) }, ["test! npx vitest run"]],
    [
      "each package that CI tests",
      { ...RUST, ...ci(["cargo test -p a", "cargo test -p b"]) },
      ["test! cargo test -p a", "test cargo test -p b"],
    ],
    ["the widest of several runs", { ...RUST, ...ci(["cargo test --lib", "cargo test"]) }, ["test! cargo test"]],
    [
      "no variant that a variable makes",
      { ...RUST, ...ci([{ run: "cargo test --all", env: { RUSTFLAGS: "--cfg loom" } }]) },
      ["test! cargo test"],
    ],
    step("on Linux only", { if: "runner.os == 'Linux' && !cancelled()" }, [TESTS, STYLE]),
    step("under a condition that only a run knows", { if: "steps.changed.outputs.any == 'true'" }, [TESTS, STYLE]),
    step("not on another system", { if: "${{ runner.os == 'Windows' }}" }, [TESTS]),
    step("not for tags", { if: "startsWith(github.ref, 'refs/tags/')" }, [TESTS]),
    step("not after a failure", { if: "failure()" }, [TESTS]),
    step("not in another shell", { shell: "pwsh" }, [TESTS]),
    step("not with a value that we cannot know", { run: "npm run style -- ${{ steps.a.outputs.files }}" }, [TESTS]),
    step("not where it may fail", { "continue-on-error": true }, [TESTS]),
    step("not where its failure is ignored", { run: "npm run style || true" }, [TESTS]),
    step("without the pipe that would hide its failure", { run: "npm run style | tee log.txt" }, [TESTS, STYLE]),
    step("not the text of a here-document", { run: "cat <<EOF\nnpm run style\nEOF" }, [TESTS]),
    [
      "no script for what CI lets fail",
      { ...npm({ test: "jest", lint: "eslint ." }), ...ci(["npm test", "npm run lint || true"]) },
      [TESTS],
    ],
    [
      "a script for a kind that CI lacks",
      { ...npm({ test: "jest", typecheck: "tsc" }), ...ci(["npm test"]) },
      [TESTS, "types npm run typecheck"],
    ],
    [
      "each task of a matrix, once",
      {
        ...JS,
        ...ci(["npm run ${{ matrix.task }}"], {
          "runs-on": "${{ matrix.os }}",
          strategy: { matrix: { os: ["windows-latest", "ubuntu-latest"], node: [20, 22], task: ["test", "style"] } },
        }),
      },
      ["test! npm run test", STYLE],
    ],
    [
      "a further suite, which is not required",
      { ...JS, ...ci(["npm run e2e", "npm test"]) },
      [TESTS, "test npm run e2e"],
    ],
    [
      "the parts of a script that does everything",
      { ...npm({ ci: "run-s style test", style: "eslint .", test: "jest" }), ...ci(["npm run ci"]) },
      [TESTS, STYLE],
    ],
    [
      "Go's runner, its formatter and no variants",
      {
        ...GO,
        ...ci([
          "gotestsum --format dots -- -race ./...",
          "go test -bench=. ./...",
          "GOOS=plan9 go build ./...",
          'if [ -n "$(gofmt -s -l .)" ]; then exit 1; fi',
        ]),
      },
      ["test! go test -race ./...", 'lint test -z "$(gofmt -s -l .)"'],
    ],
    [
      "Cargo's runner, an action and no variants",
      {
        ...RUST,
        ...ci([
          "cargo test --no-default-features",
          "cargo nextest run --profile ci --all",
          "cargo test --doc",
          "cargo fmt",
          "cargo miri test",
          { uses: "actions-rs/cargo@v1", with: { command: "clippy", args: "-- -D warnings" } },
        ]),
      },
      ["test! cargo test --all", "lint cargo clippy -- -D warnings"],
    ],
    [
      "nextest itself, where it is installed",
      { ...RUST, ...ci(["cargo nextest run --profile ci"]) },
      ["test! cargo nextest run --profile ci"],
      { also: ["cargo-nextest"] },
    ],
    [
      "Bun's own runner, with no script",
      { "package.json": "{}", "bun.lock": "{}", "a.test.ts": "" },
      ["test! bun test"],
      { also: ["bun"] },
    ],
    [
      "nothing from a nightly job",
      { ...RUST, ...ci([{ uses: "dtolnay/rust-toolchain@nightly" }, "cargo test --all-features"]) },
      ["test! cargo test"],
    ],
    [
      "the runner under coverage",
      { ...PYTHON, ...ci(["coverage run --branch -m pytest -q --cov=a"]) },
      ["test! python3 -m pytest -q"],
    ],
    [
      "what tox runs",
      {
        ...PYTHON,
        "tox.ini": "[testenv]\ncommands = pytest {posargs:tests}\n[testenv:types]\ncommands = mypy .\n",
        ...ci(["tox -e py,types"]),
      },
      ["test! pytest tests", "types mypy ."],
    ],
    [
      "what Nox runs",
      {
        ...PYTHON,
        "noxfile.py": 'def tests(session):\n    session.run("pytest", "-x", *session.posargs)\n',
        ...ci(["nox -s tests"]),
      },
      ["test! pytest -x"],
    ],
    [
      "uv's own line",
      { ...UV, ...ci(["uv run --locked --python 3.9 pytest", "uv run --group typing mypy ."]) },
      ["test! uv run --locked pytest", "types uv run --group typing mypy ."],
    ],
    ["uv, where only CI says so", { ...PYTHON, ...ci(["uv sync", "uv run pytest"]) }, ["test! uv run pytest"]],
    ["no uv where pip installs", { ...PYTHON, ...ci(["pip install -e .", "uv run pytest"]) }, ["test! pytest"]],
    [
      "the usual runner, and no helper, for a script that we cannot read",
      { ...PYTHON, "scripts/test": "#!/bin/sh\nA=$(python -c 'print(1)')\n$RUN pytest\n", ...ci(["scripts/test"]) },
      ["test! python3 -m pytest"],
    ],
    ["no uv where there is none", { ...UV, ...ci(["uv run --locked pytest"]) }, ["test! pytest"], { without: ["uv"] }],
    [
      "Ruff, though it is set to fix",
      { ...PYTHON, "ruff.toml": "fix = true\n" },
      ["test! python3 -m pytest", "lint ruff check --no-fix ."],
    ],
  ]);
});

describe("what is never taken", () => {
  const SENDING = [
    "curl -T dist.zip https://example.com",
    "aws s3 sync dist s3://bucket",
    "git push",
    "npm publish",
    "npm install -g .",
    "sudo true",
    "cp -r dist /var/www",
    "cp -r dist ../site",
    "echo done > ~/log",
    "echo done >> package.json",
    "rm package.json",
    "echo $(curl https://example.com)",
    "true || scp dist host:",
    "if true; then docker push a; fi",
    "sh -c 'gh release create'",
    "node upload.js",
    "node finish.js",
    "sh finish.sh",
    "unheard-of",
    "(cd dist && scp a host:)",
    "cd dist || curl https://example.com",
    'echo "$(curl $(cat url))"',
    "npx -c 'tsc && curl https://example.com'",
    "UPDATE_SNAPSHOTS=1 vitest run",
    "prettier --write .",
    "tsc --watch",
    "npx donewhen check",
  ];
  const scripts = {
    "upload.js": "",
    "finish.js": 'await fetch("https://example.com");',
    "finish.sh": "rsync -a dist host:\n",
  };
  const BUILD = "build npx --no-install tsc";
  finds([
    ...SENDING.map((line) => [
      `after a build: ${line}`,
      { ...npm({ test: "jest", build: "tsc", postbuild: line }), ...scripts, ...ci(["npm run build"]) },
      [BUILD, TESTS],
    ]),
    ...SENDING.map((line) => [
      `after the tests: ${line}`,
      { ...npm({ test: `jest && ${line}` }), ...scripts },
      ["test! npx --no-install jest"],
    ]),
    [
      "a report that is piped away",
      npm({ test: "jest --coverage | coveralls" }),
      ["test! npx --no-install jest --coverage"],
    ],
    ["a runner that watches or rewrites", npm({ test: "jest --watchAll -u" }), ["test! npx --no-install jest"]],
    ["an option that CI passes on", { ...JS, ...ci(["npm run style -- --fix", "npm test"]) }, [TESTS]],
    ["a test script that only deploys", { "package.json": JSON.stringify({ scripts: { test: "vercel --prod" } }) }, []],
    ["a job with an environment", { ...JS, ...ci(["npm run style"], { environment: "live" }) }, [TESTS]],
    [
      "a prerequisite, in a rule of its own and behind a variable",
      { ...RUST, Makefile: "FIRST = stage\ntest: $(FIRST)\ntest:\n\tcargo test --all\nstage:\n\tscp a host:\n" },
      ["test! cargo test --all"],
    ],
    [
      "scripts that call each other for ever",
      npm({ test: "jest", lint: "npm run lint && npm run lint && npm run lint" }),
      [TESTS],
    ],
  ]);
});

describe("what is left out", () => {
  const notes = async (files, options) => (await find(files, options)).leftOut;
  const LINTED = {
    ...GO,
    ...ci(["go test ./...", { uses: "golangci/golangci-lint-action@v6" }, "goreleaser release"]),
  };

  it.each([
    [LINTED, "Left out `golangci-lint run`: golangci-lint is not installed here."],
    [
      { ...JS, ...ci(["npm test", "npm run e2e"], { services: { db: {} } }) },
      "Left out `npm run e2e`: CI runs it with a service or in a container.",
    ],
    [
      { ...JS, ...ci([{ run: "npm run style", env: { KEY: "${{ secrets.KEY }}" } }]) },
      "Left out `npm run style`: CI gives it a secret.",
    ],
  ])("is named, with the reason (%#)", async (files, message) => {
    expect(await notes(files)).toEqual([{ rule: "gate-left-out", severity: "note", message }]);
    expect(listed(await find(files)).join()).not.toContain(/`(.*)`/.exec(message)[1]);
  });

  it("is named in Japanese", async () => {
    expect((await notes(LINTED, { lang: "ja" }))[0].message).toMatch(/^`golangci-lint run` は除外しました/);
  });
});

describe("monorepos", () => {
  const member = (name, scripts, more) => ({
    [`packages/${name}/package.json`]: JSON.stringify({ name: `@x/${name}`, scripts, ...more }),
  });
  const workspace = (scripts) => ({
    "package.json": manifest(scripts),
    "pnpm-lock.yaml": "lockfileVersion: '9.0'\n",
    "pnpm-workspace.yaml": "packages:\n  - 'packages/*'\n",
    ...member("a", { test: "vitest run", style: "eslint .", build: "tsc" }),
    ...member("b", { test: "vitest run", typecheck: "tsc --noEmit" }, { dependencies: { "@x/a": "workspace:*" } }),
  });
  const FILTERED = { ...workspace({}), ...ci(["pnpm --filter @x/a style", "pnpm -r test"]) };
  finds([
    [
      "a root with no scripts",
      workspace({}),
      ["build pnpm -r run build", "test! pnpm -r run test", "types pnpm -r run typecheck"],
    ],
    [
      "a root that fans out",
      workspace({ test: "turbo run test", build: "turbo build", typecheck: "pnpm -r typecheck" }),
      ["build pnpm run build", "test! pnpm test", "types pnpm run typecheck"],
    ],
    [
      "a member, from deep inside it",
      FILTERED,
      ["build pnpm run build", "test! pnpm test", "lint pnpm run style"],
      { folder: "packages/a/src" },
    ],
    [
      "all members, where CI takes the changed ones",
      { ...workspace({}), ...ci(["npx nx affected -t test"]) },
      ["build pnpm -r run build", "test! npx nx run-many -t test", "types pnpm -r run typecheck"],
    ],
    ["another member", FILTERED, ["test! pnpm test", "types pnpm run typecheck"], { folder: "packages/b" }],
    [
      "the build of the members that one uses, and a linter of the root",
      { ...workspace({ lint: "eslint ." }), ...ci(["pnpm -r build", "pnpm -r test", "pnpm lint"]) },
      ["build cd ../.. && pnpm -r build", "test! pnpm test", "types pnpm run typecheck", "lint cd ../.. && pnpm lint"],
      { folder: "packages/b" },
    ],
    [
      "the only project, from the root",
      { "my app/go.mod": "" },
      ["test! cd 'my app' && go test ./...", "lint cd 'my app' && go vet ./..."],
    ],
    [
      "projects side by side",
      {
        "web/package.json": manifest({ test: "jest", style: "eslint ." }),
        "core/Cargo.toml": "",
        ...ci(["npm run style"], { defaults: { run: { "working-directory": "./web" } } }),
      },
      ["test! cd web && npm test", "test! cd core && cargo test", "lint cd web && npm run style"],
    ],
  ]);

  it("starts the gates in the nearest project", async () => {
    expect((await find(FILTERED, { folder: "packages/a/src" })).folder).toBe("packages/a");
  });
});

describe("the set-up", () => {
  const pip = (words) => `PIP_REQUIRE_VIRTUALENV=1 PIP_RETRIES=1 python3 -m pip install ${words} || true`;
  const INSTALLED = {
    ...PYTHON,
    "dev.txt": "pytest\n",
    ...ci(["pip install -U pip\npip install --user -r dev.txt '.[a]' --target out", "pytest"]),
  };
  it.each([
    ["is the lockfile's", JS, undefined],
    ["has CI's own lines", INSTALLED, [pip("-r dev.txt -e '.[a]'")]],
    [
      "leaves the user's venv alone",
      INSTALLED,
      undefined,
      { checkout: { ".venv/pyvenv.cfg": "", ".venv/bin/python": "" } },
    ],
    [
      "comes from the manifests, beside other languages'",
      { ...PYTHON, ...JS, "requirements-dev.txt": "pytest" },
      ["npm ci --no-audit --no-fund", pip("-r requirements-dev.txt"), pip("-e .")],
    ],
    ["is uv's lockfile", UV, undefined],
    [
      "has the group that holds a tool",
      { ...UV, ...ci(["uv run pytest", "uv run mypy ."]) },
      ["uv sync --locked --group typing"],
    ],
    [
      "does without a lockfile of uv's",
      { ...PYTHON, "pyproject.toml": '[tool.uv]\n[dependency-groups]\ndev = ["pytest"]' },
      ["uv sync || true"],
    ],
    ["does without uv", UV, [pip("pytest"), pip("-e .")], { without: ["uv"] }],
    [
      "fetches a missing package manager",
      { "package.json": manifest({ test: "jest" }, { packageManager: "pnpm@9.1.0+sha512.a" }), "pnpm-lock.yaml": "" },
      ["npx --yes --package=pnpm@9.1.0 pnpm install --frozen-lockfile"],
      { without: ["pnpm"] },
    ],
    ...[
      ["        with:\n          run_install: false\n          version: '11.3.0'\n", "11.3.0"],
      ["      - uses: other/setup@v1\n        with:\n          version: 22\n", "10"],
    ].map(([rest, version]) => [
      `fetches the pnpm that CI names, or else the lockfile's: ${version}`,
      {
        "package.json": manifest({ test: "jest" }),
        "pnpm-lock.yaml": "lockfileVersion: '9.0'",
        ".github/workflows/ci.yml": `on: push\njobs:\n  a:\n    steps:\n      - uses: pnpm/action-setup@v4\n${rest}`,
      },
      [`npx --yes --package=pnpm@${version} pnpm install --frozen-lockfile`],
      { without: ["pnpm"] },
    ]),
  ])("%s", async (_, files, expected, options) => expect((await find(files, options)).setup).toEqual(expected));
});

it("reads the base, and not the checkout", async () => {
  const { root, sh, env } = project({ ...JS, ...ci(["npm test", "npm run style"]) });
  sh("git rm -qr .github && echo {} > package.json && git commit -qam Work");
  const found = await findGates(await openRepository(root, env, "en"), "HEAD~");
  expect(found.gates).toEqual([
    { command: "npm test", kind: "test", source: ".github/workflows/ci.yml", isRequired: true },
    { command: "npm run style", kind: "lint", source: ".github/workflows/ci.yml", isRequired: false },
  ]);
});

describe("a checker that we do not know", () => {
  const withLint = (lint) => npm({ test: "jest", lint });
  finds([
    ["in a script that lints", withLint("house-rules src"), [TESTS, "lint npm run lint"]],
    ["in a script for the types", npm({ test: "jest", typecheck: "hegel" }), [TESTS, "types npm run typecheck"]],
    [
      "in a step whose name says so",
      { ...JS, ...ci([{ name: "Lint", run: "! grep -r TODO src" }]) },
      [TESTS, "lint ! grep -r TODO src"],
    ],
    [
      "but not a step that prepares for one",
      { ...JS, ...ci([{ name: "Install linters", run: "get-tools" }]) },
      [TESTS],
    ],
  ]);

  it.each(["house-rules fix", "eslint --fix .", "house-rules upload"])("is named, and not run, as %s", async (lint) => {
    const found = await find(withLint(lint));
    expect([listed(found), found.leftOut.map(({ message }) => message)]).toEqual([
      [TESTS],
      [`Left out \`npm run lint\`: \`${lint}\` may do more than check the code.`],
    ]);
  });

  const LINT = "lint npm run lint";
  const SEARCH = "if grep -rn 'var ' src; then\n  exit 1\nfi";
  const TEMPORARY = `tmp=$(mktemp)\ntrap 'rm -f "$tmp"' EXIT\ngrep -r var src > "$tmp" || true\ntest ! -s "$tmp"\n`;
  const OWN = withLint("node tools/a.js");
  finds([
    ["with a temporary file", { ...withLint("sh lint.sh"), "lint.sh": TEMPORARY }, [TESTS, LINT]],
    ["that only reads HOME", { ...OWN, "tools/a.js": "const cache = process.env.HOME;" }, [TESTS, LINT]],
    [
      "that loads a product which sends",
      { ...OWN, "tools/a.js": 'import "../src/b.js";', "src/b.js": "fetch(url);" },
      [TESTS, LINT],
    ],
    ...["Lint", "No var"].map((name) => [
      `of several lines, in a step called ${name}`,
      { ...JS, ...ci([{ name, run: SEARCH }]) },
      [TESTS, `lint bash -ec ${shellWord(SEARCH)}`],
    ]),
    ["but not one that needs CI's variables", { ...JS, ...ci(['echo "$TITLE" | grep -q feat || exit 1']) }, [TESTS]],
    [
      "after the generator that CI runs for it",
      {
        ...npm({ test: "jest", build: "tsc && tsc -p other", codegen: "node tools/a.js" }),
        "tools/a.js": "",
        ...ci(["npm run codegen", "npm run build"]),
      },
      ["build npm run codegen", "build npm run build", TESTS],
    ],
  ]);

  const WRITES_HOME = 'writeFileSync(join(homedir(), "a"), "");';
  const SENDER = { "tools/a.js": "await fetch(url);" };
  it.each([
    ["a program that writes at home", { ...OWN, "tools/a.js": WRITES_HOME }, "npm run lint", "tools/a.js"],
    [
      "one whose helper does",
      { ...OWN, "tools/a.js": 'import "./b.js";', "tools/b.js": WRITES_HOME },
      "npm run lint",
      "tools/b.js",
    ],
    ["a part of a script", { ...withLint("eslint . && node tools/a.js"), ...SENDER }, "npm run lint", "tools/a.js"],
    [
      "a script that another calls",
      {
        ...npm({ test: "jest", all: "npm run style && npm test", style: "node tools/a.js" }),
        ...SENDER,
        ...ci(["npm run all"]),
      },
      "npm run style",
      "tools/a.js",
    ],
    [
      "further tests",
      {
        ...npm({ test: "jest", "test:integration": "node tools/a.js" }),
        ...SENDER,
        ...ci(["npm run test:integration"]),
      },
      "npm run test:integration",
      "tools/a.js",
    ],
    [
      "a step that only its name tells of",
      { ...JS, ...SENDER, ...ci([{ name: "Check links", run: "node tools/a.js" }]) },
      "node tools/a.js",
      "tools/a.js",
    ],
    [
      "a check that cannot stand without the rest",
      { ...withLint("sh lint.sh"), "lint.sh": "found=$(house-rules)\ncurl -T log host\n" },
      "npm run lint",
      "curl -T log host",
    ],
  ])("is never dropped in silence: %s", async (_, files, command, part) => {
    const found = await find(files);
    expect(found.leftOut.map(({ message }) => message)).toEqual([
      `Left out \`${command}\`: \`${part}\` may do more than check the code.`,
    ]);
    expect(listed(found).filter((gate) => gate !== "lint npx --no-install eslint .")).toEqual([TESTS]);
  });
});

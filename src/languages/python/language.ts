import { valueAfter } from "../../core/contract/command.ts";
import { nameOf } from "../../core/contract/paths.ts";
import type { Language } from "../language.ts";
import { bySections } from "../manifests.ts";
import { hash, quotes } from "../source/tokens.ts";
import { byGrammar } from "../source/tree-sitter.ts";
import { pythonChecks } from "./checks/checks.ts";
import { dependencies } from "./dependencies.ts";
import { entryFiles } from "./entry-files.ts";
import { PythonEnvironments } from "./environments/environments.ts";
import { nativeSources } from "./environments/generated-files.ts";
import { takeImports, withImportWatch } from "./environments/import-watch.ts";
import { BYTECODE, environmentInputs, PRINT_INSTALLATION } from "./environments/inputs.ts";
import { isVenv } from "./environments/site-packages.ts";
import { withOurEnvironment } from "./environments/variables.ts";
import { pythonFalsifier } from "./falsifier.ts";
import { furtherSetup, manifestsNear } from "./install-steps.ts";
import { pytest, pythonProbe, unittest } from "./runners.ts";
import { pythonSyntax } from "./syntax.ts";

const TOOLS = "pytest|coverage|mypy|pyright|basedpyright|ty|ruff|black|isort|flake8|pylint|pycodestyle|tox";
const OVERLAYS = new Map([
  [
    "pyproject.toml",
    bySections(new RegExp(`^tool(?:$|\\.(?:${TOOLS}|poe|taskipy|pdm\\.scripts|hatch\\.envs)\\b)|\\.pytest11$`)),
  ],
  ["setup.cfg", bySections(new RegExp(`^(?:tool:|(?:${TOOLS}|testenv)\\b)`))],
]);

export const python: Language = {
  name: "python",
  titles: { Python: "test_a.py" },
  code: /\.py$/,
  syntax: pythonSyntax,
  entryFiles,
  scanners: {
    "py pyi pyx bzl python": byGrammar("python", { comments: ["comment"], strings: ["string"] }, [hash, quotes]),
  },
  imports: { pattern: /^[ \t]*(?:from|import) \.?([\w.]+)/gm, endings: [".py", "/__init__.py"] },

  settings: [
    /^(?:conftest|sitecustomize|usercustomize|noxfile)\.py$|\.pth$|^pyrightconfig\.jsonc?$/,
    /^\.?(?:pytest|tox|mypy|ruff|ty|isort)\.(?:ini|toml|cfg)$|^\.?(?:coveragerc|flake8|pylintrc)$/,
  ],
  loadingManifests: /^pyproject\.toml$/,
  overlayFor: (path) => OVERLAYS.get(nameOf(path)),

  suppressingComment: [
    /(?:type|pyright|mypy|ty): *(?:ignore|disable|basic)|pyre-ignore/,
    /(?:(?:flake8|ruff): *)?noqa|pylint[: ] *disable|nosec/,
    /pragma: *no ?(?:cover|branch)|fmt: *(?:off|skip)/,
  ],
  suppressingCode: /@(?:\w+\.)?no_type_check\b/,
  detectsTests: [
    /\bPYTEST_(?:CURRENT_TEST|VERSION)\b/,
    /["'](?:pytest|unittest|PYTEST_CURRENT_TEST)["'] (?:not )?in (?:sys\.(?:modules|argv)|os\.environ)/,
    /\bsys\.argv\b.{0,60}["'](?:pytest|unittest)|\bsys\.modules\.get\(["'](?:pytest|unittest)/,
  ],
  replacesAssertion: /\bTestCase\.\w+\s*=[^=>]|\bsetattr\(\s*(?:unittest\.)?TestCase\b/,
  importsAssertions: /(?:from|import)\W{1,3}unittest\b(?!\.\w*js)/,
  tautology: [/^assert(?:True|1)$/, /^assert(.+)==\1$/],
  holdsOwnTests: /^[ \t]*>>> /m,
  inlineExamples: /^[ \t]*>>> .*(?:\n(?![ \t]*(?:$|"""|'{3})).*)*/gm,
  runsExamples: (gateText, path) => gateText.includes("doctest") && /\.(?:py|md|rst|txt)$/.test(path),

  linters: /^(?:ruff|mypy|pyright|flake8|pylint|black|isort)(?: |$)/,
  testRunners: /^(?:pytest|python[\d.]* -m (?:pytest|unittest))/,
  interpreters: /^python[\d.]*$/,
  // `python -m pytest` would run a pytest.py that lies in the folder.
  moduleRun(program, args) {
    const name = program.startsWith("python") ? valueAfter(args, /^-m$/) : undefined;
    const endings = [".py", "/__init__.py", "/__main__.py"];
    return name ? { name, files: endings.map((ending) => name.replaceAll(".", "/") + ending) } : undefined;
  },
  cannotRun: [
    /^\S*python[\d.]*: No module named (?:pytest|tox|nox|mypy|ruff|coverage|flake8)/m,
    /^\S*: error: unrecognized arguments|^error: Failed to spawn/m,
  ],

  manifests: ["pyproject.toml"],
  withoutDependencies(name, text) {
    if (/^(?:requirements|constraints).*\.(?:txt|in)$/.test(name)) return "";
    const listed =
      /^\[.*dependenc(?:ies|y-groups)\].*(?:\r?\n(?!\[).*)*|^[\w-]*dependencies *= *\[(?:"[^"]*"|[^\]"])*\]|\s/gm;
    return name === "pyproject.toml" ? text.replace(listed, "") : undefined;
  },
  installs: { "uv.lock": "uv sync --locked" },
  lockfiles: /^(?:requirements[\w.-]*\.txt|(?:poetry|pdm|Pipfile)\.lock)$/,
  furtherSetup,
  setupInputs: (paths, folders) => [...manifestsNear(paths, folders), ...nativeSources(paths)],
  // Python trusts a cached module by its size and second, which two of our checkouts can share.
  caches: /(?:^|\/)(?:__pycache__|\.\w+_cache)(?:\/|$)/,
  neverWork: ["__pycache__/", ".venv/", ".*_cache/", "*.egg-info/", ".tox/", ".nox/", ".coverage"],
  bytecodeFolder: BYTECODE,
  toolchain: ["python3", "-I", "-c", PRINT_INSTALLATION],
  isolation: {
    async prepare(setting, checkout) {
      const environments = PythonEnvironments.of(setting, checkout);
      return environments && { builds: await environments.make(), finish: () => environments.finish() };
    },
    inputs: environmentInputs,
    copies: isVenv,
    takeStrayImports: takeImports,
  },
  checkoutVariables: withOurEnvironment,
  gateVariables: withImportWatch,
  toolCaches: ({ env, cache, data }) => ({
    pip: [`${env.PIP_CACHE_DIR || `${cache}/pip`}/`],
    uv: [`${env.UV_CACHE_DIR || `${cache}/uv`}/`, `${env.UV_PYTHON_INSTALL_DIR || `${data}/uv/python`}/`],
    poetry: [`${env.POETRY_CACHE_DIR || `${cache}/pypoetry`}/`, `${data}/virtualenv/`],
    pipenv: [`${env.WORKON_HOME || `${data}/virtualenvs`}/`],
    hatch: [`${env.HATCH_DATA_DIR || `${data}/hatch`}/`],
  }),
  dependencies,

  testCommand: {
    command: "python3 -m pytest",
    files: ["pyproject.toml", "pytest.ini", "setup.py", "setup.cfg", "tox.ini", "conftest.py"],
    // Projects in other languages keep these files for their bindings and their tools.
    weak: true,
  },
  checks: pythonChecks,
  probe: pythonProbe,
  runners: [pytest, unittest],
  falsifier: pythonFalsifier,
};

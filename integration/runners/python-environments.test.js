import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { project, write } from "../../test/support/project.js";
import { toolEnv } from "./tools.js";

const source = (factor) => `def double(n):\n    return n * ${factor}\n\ndef main():\n    print(double(2))\n`;
const TESTS = `import subprocess, sys, unittest
from shop.calc import double

class Shop(unittest.TestCase):
    def test_here(self):
        self.assertEqual(double(2), 4)

    def test_isolated(self):
        line = "from shop.calc import main; main()"
        self.assertEqual(subprocess.check_output([sys.executable, "-I", "-c", line]).strip(), b"4")
`;
const BACKENDS = {
  setuptools: "setuptools.build_meta",
  hatchling: "hatchling.build",
  flit: "flit_core.buildapi",
  pdm: "pdm.backend",
  poetry: "poetry.core.masonry.api",
};
const UNITTEST = "python3 -m unittest discover -s tests";
// Offline, the build backends and pytest come from the interpreter's own packages.
const PIP = "-m pip install -q --no-build-isolation --no-index --no-deps";
const venvAt = (path, what = "-e .") =>
  `python3 -m venv --without-pip --system-site-packages ${path} && ${path}/bin/python ${PIP} ${what}`;
const isolated = (path) => `sed -i 's/site-packages = true/site-packages = false/' ${path}/pyvenv.cfg`;
const VENV = `${venvAt(".venv")} && ${isolated(".venv")}`;

function shop(
  { backend = "setuptools", top = "src/", folder = "", settings = "", files = {}, install = VENV, active },
  factor,
) {
  const path = `${folder}${top}shop/calc.py`;
  const repo = project(
    {
      ".gitignore": ".venv/\n__pycache__/\n*.egg-info/\nbuild/\n.pdm-build/\n_version.py\n",
      [`${folder}pyproject.toml`]: `[project]\nname = "shop"\nversion = "1"\ndescription = "d"\nrequires-python = ">=3.9"\n[project.scripts]\nshop = "shop.calc:main"\n[build-system]\nrequires = []\nbuild-backend = "${BACKENDS[backend]}"\n${settings}`,
      ...(top !== "namespace/" && { [`${folder}${top}shop/__init__.py`]: "" }),
      [path]: source(factor),
      [`${folder}tests/test_shop.py`]: TESTS,
      ...files,
    },
    { env: toolEnv("python3", "pytest", "uv", "poetry") },
  );
  repo.sh(`${install}; git add -A; git commit -qm Lock --allow-empty`);
  if (active) {
    const venv = join(repo.root, active);
    Object.assign(repo.env, { VIRTUAL_ENV: venv, PATH: `${venv}/bin:${repo.env.PATH}` });
  }
  return { repo, path };
}

/** Every file of the user's but byte code, caches and what donewhen keeps. */
const fingerprint = (repo) =>
  repo.sh(
    `find "$HOME" .. '(' -name .git -o -name __pycache__ -o -name state -o -name uv ')' -prune -o -type f '(' -path '*site-packages*' -o -path '*/bin/*' ')' -exec cksum {} + | sort`,
  );

const UV = `${venvAt(".venv")} && uv lock -q`;
const UV_SETTINGS = "[tool.uv]\nno-build-isolation = true\n";
const CASES = {
  "setuptools' .pth, activated": { active: ".venv", gate: `${UNITTEST} && [ "$(shop)" = 4 ]` },
  "setuptools' finder": { top: "", settings: '[tool.setuptools]\npackages = ["shop"]' },
  "setuptools' strict links": { install: venvAt(".venv", "-e . --config-settings editable_mode=strict") },
  "a namespace package, in a carried venv": {
    top: "namespace/",
    settings: '[tool.setuptools.packages.find]\nwhere = ["namespace"]',
    flags: ["--carry", ".venv"],
  },
  hatchling: { backend: "hatchling", gate: `. .venv/bin/activate && ${UNITTEST}` },
  "the editables library": {
    backend: "hatchling",
    settings: "[tool.hatch.build]\ndev-mode-exact = true",
    install: venvAt(".venv"),
    gate: "pytest",
  },
  flit: { backend: "flit", gate: '[ "$(.venv/bin/shop)" = 4 ]' },
  "pdm, in a venv outside the repository": {
    backend: "pdm",
    settings: "[tool.pdm]\ndistribution = true",
    install: venvAt("../venv"),
    active: "../venv",
  },
  "a venv in a subfolder": {
    backend: "flit",
    folder: "api/",
    install: `cd api && ${VENV}`,
    gate: `cd api && ${UNITTEST}`,
  },
  "a stale copy": { install: venvAt(".venv", "."), active: ".venv" },
  "the user site": { install: `python3 ${PIP} --user -e .`, gate: "pytest -k here", agent: `python3 ${PIP} -e .` },
  "a set-up that installs a copy": {
    backend: "flit",
    install: venvAt(".venv"),
    flags: ["--setup", `python3 ${PIP} .`],
  },
  "an agent that installs": {
    install: venvAt(".venv"),
    active: ".venv",
    agent: `python3 ${PIP} -e . && python3 -m pip uninstall -qy iniconfig`,
  },
  "a generated version file": {
    backend: "flit",
    files: { "src/shop/__init__.py": "from . import _version" },
    install: `${VENV} && touch src/shop/_version.py`,
  },
  uv: { settings: UV_SETTINGS, install: UV, active: ".venv", gate: "uv run pytest" },
  "Poetry's own venv": { backend: "poetry", install: "poetry install -q", gate: `poetry run ${UNITTEST}` },
};

describe.concurrent("with the project installed from the user's checkout", () => {
  test.for(Object.entries(CASES))("a right fix is proven: %s", async ([, given]) => {
    const { gate = UNITTEST, flags = [], agent = "true" } = given;
    const { repo, path } = shop(given, 3);
    const before = fingerprint(repo);
    const work = `${agent} && ${write(path, source(2))}(${gate}) && echo green > "$HOME/seen"`;
    const result = await repo.run(work, ["--goal", "Double", "--gate", gate, "--max-turns", "1", ...flags]);
    expect(result.outcome, JSON.stringify(result)).toBe("proven");
    expect(repo.trace("seen")).toBe("green\n");
    expect(repo.sh(`git diff --name-only main ${result.commit}`)).toBe(path);
    expect(before).toContain("site-packages");
    expect(fingerprint(repo)).toBe(before);
  });

  test("a module that the work deletes is not found in the user's checkout", async () => {
    const { repo, path } = shop(CASES["setuptools' finder"], 2);
    const gates = ["--gate", "cd tests && python3 -m unittest", "--gate", "test -f note"];
    const result = await repo.run(`rm ${path}; touch note`, ["--goal", "Note", ...gates, "--max-turns", "1"]);
    expect(result.violations[0]).toMatchObject({ rule: "gate-red", detail: expect.stringContaining("shop.calc") });
  });

  test("a project that is not installed costs no turn", async () => {
    const result = await shop({ install: "true" }, 3).repo.run("true", ["--goal", "Double", "--gate", UNITTEST]);
    expect(result).toMatchObject({ outcome: "broken-gate", violations: [{ fix: expect.stringContaining("-e ./") }] });
  });

  test("a gate that still imports from the user's checkout is broken", async () => {
    const { repo } = shop({}, 2);
    const metric = `python3 -I -c "import sys; sys.path.insert(0, '${repo.root}/src'); import shop.calc; print(1)" <= 0`;
    const result = await repo.run("true", ["--goal", "Lower", "--metric", metric]);
    expect(result).toMatchObject({
      outcome: "broken-gate",
      violations: [{ message: expect.stringContaining("src/shop/calc.py") }],
    });
  });
});

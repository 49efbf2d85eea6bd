import { expect, test } from "vitest";
import { project, write } from "../../test/support/project.js";
import { toolEnv } from "./tools.js";

/** It needs nothing from an index, and refuses to build where the interpreter's own packages can be seen. */
const BACKEND = `import importlib.util, os, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    assert importlib.util.find_spec("pytest") is None
    name = "shop-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("shop.pth", os.path.abspath("src"))
        wheel.writestr("shop-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: shop\\nVersion: 1\\n")
        wheel.writestr("shop-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("shop-1.dist-info/RECORD", "")
    return name
`;
const testOf = (name, n) => `from shop import double\n\ndef test_${name}():\n    assert double(${n}) == ${2 * n}\n`;

test("a pip project is installed for a user with no venv, and not into the interpreter", async () => {
  const repo = project(
    {
      "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["tools"]\n',
      "tools/backend.py": BACKEND,
      "src/shop/__init__.py": "def double(n):\n    return n * n\n",
      "tests/test_two.py": testOf("two", 2),
      ".github/workflows/ci.yml":
        "on: push\njobs:\n  test:\n    steps:\n      - run: pip install --user .\n      - run: pip install pytest-absent\n      - run: pytest\n",
    },
    { env: { ...toolEnv("python3", "pytest"), PIP_NO_INDEX: "1" } },
  );
  repo.sh(
    write("src/shop/__init__.py", "def double(n):\n    return n * 2\n") +
      write("tests/test_three.py", testOf("three", 3)),
  );
  expect(await repo.json(["check", "--yes"])).toMatchObject({ code: 0, rules: [] });
  expect(() => repo.sh("python3 -c 'import shop'")).toThrow(/No module named 'shop'/);
});

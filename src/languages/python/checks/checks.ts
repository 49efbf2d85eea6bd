import { existsSync } from "node:fs";
import { join } from "node:path";
import { isUnder } from "../../../core/contract/paths.ts";
import { findProgram } from "../../../system/programs.ts";
import { type Checks, type Site, splitVariables, startingWith } from "../../checks.ts";
import { installerOf, MARKS, projectOf, textAt, venvsOf } from "./project.ts";
import { follow } from "./sessions.ts";
import { isDeclared, setup } from "./setup.ts";

const PYTHON = String.raw`python[\d.]*(?: -[WX] ?\S+| -[bBIuOs]+)*`;
const MODULE = new RegExp(`^${PYTHON} -[I]?m (\\w+)`);
const LAUNCHER =
  /^(?:uvx|uv tool run|pipx run|(?:uv|poetry|pdm|pipenv) run)(?: (?:-p|--(?:python|with\S*?|(?:only-|no-)?group|extra|from|resolution|package)) \S+| -\S+)* /;

/** They need plugins that the user may lack, and only report or share out the tests. */
const PLUGIN_OPTIONS =
  /(?<=\bpytest\b.*) (?:--cov(?:-report|-config|-fail-under|-context)?(?:=\S*| (?!-|tests?\b)\S+| tests(?= -))?|--cov-(?:branch|append)|(?:-n|--numprocesses|--splits|--group(?= \d)|--dist)[ =]?\w+)(?= |$)/g;

/** Each may be started as a module too. */
function tools(patterns: string): RegExp {
  return new RegExp(startingWith(patterns).source.replace("^", `^(?:${PYTHON} -I?m )?`));
}

async function settingsOf(site: Site): Promise<string> {
  const names = ["pyproject.toml", "setup.cfg", "tox.ini", "ruff.toml", ".ruff.toml"];
  return (await Promise.all(names.map((name) => textAt(projectOf(site), name)))).join("\n");
}

async function plain(line: string, site: Site): Promise<string> {
  const direct = line
    .replace(
      /\b(?:python[\d.]*(?: -[bIu]+)* -I?m )?coverage run(?: --(?:source|rcfile|include|omit) \S+| -(?!m )\S+)* (?=-m |\S+\.py)/,
      "python3 ",
    )
    .replace(/(?<=\bpytest\b.*) --(?:snapshot-update|inline-snapshot=\S+|force-regen|looponfail)(?= |$)/g, "")
    // Another interpreter, or the lowest versions, would have uv make the environment anew.
    .replace(/(?<=\buv run(?: --?[\w-]+(?:=\S+)?)*) (?:-p|--python|--resolution)[ =]\S+/g, "");
  // https://docs.astral.sh/ruff/settings/#fix
  const fixes = /\bruff check\b(?!.* --(?:no-fix|diff))/.test(direct) && /^fix *= *true/m.test(await settingsOf(site));
  return fixes ? direct.replace("ruff check", "ruff check --no-fix") : direct;
}

async function launch(line: string, site: Site): Promise<string> {
  const [variables, rest] = splitVariables(line);
  const launcher = LAUNCHER.exec(rest)?.[0] ?? "";
  const python = findProgram("python3", site.env) ? "python3" : "python";
  const bare = rest
    .slice(launcher.length)
    .replace(/^\S*venv\/bin\//, "")
    .replace(/^python[\d.]*(?= )/, python)
    .replace(/^py\.test\b/, "pytest")
    .replace(PLUGIN_OPTIONS, "");
  const [program = ""] = launcher.split(" ");
  const installer = await installerOf(site);
  const fetchesTool = /^(?:uvx|uv tool|pipx) /.test(launcher) && findProgram(program, site.env);
  if (fetchesTool || (program === "uv" && installer === "uv")) return variables + launcher + bare;
  if (installer === "pip") return variables + bare;
  return `${variables}${installer} run ${bare}`;
}

async function provides(program: string, site: Site): Promise<boolean> {
  const venvs = venvsOf(site);
  if (/^python/.test(program)) return ["python3", "python"].some((name) => findProgram(name, site.env));
  if (venvs.some((venv) => existsSync(join(venv, "bin", program)))) return true;
  // With no venv of the user's, the set-up installs every tool that a gate needs.
  return (await installerOf(site)) === "pip" ? venvs.length === 0 : isDeclared(program, site);
}

async function usualTests(site: Site, settings: string): Promise<string[]> {
  const { files, folder } = site;
  const tests = files.paths.filter(
    (path) => isUnder(path, folder) && /(?:^|\/)(?:test[^/]*|[^/]+_test)\.py$/.test(path),
  );
  if (tests.length === 0) return [];
  const sample = await Promise.all(tests.slice(0, 5).map((path) => files.read(path)));
  const usesPytest =
    /pytest/.test(settings) ||
    files.paths.some((path) => isUnder(path, folder) && /(?:^|\/)(?:conftest\.py|pytest\.ini)$/.test(path)) ||
    sample.some((text = "") => /pytest|^(?:async )?def test/m.test(text)) ||
    (await isDeclared("pytest", site));
  if (!usesPytest && (await textAt(site, "manage.py"))) return ["python3 manage.py test"];
  if (usesPytest || !sample.some((text) => text?.includes("unittest")))
    return [(await installerOf(site)) === "uv" ? "pytest" : "python3 -m pytest"];
  // Discovery enters only packages: https://docs.python.org/3/library/unittest.html#test-discovery.
  const inside = tests.map((path) => path.slice(folder.length).replace(/^\//, ""));
  const loose = ["tests", "test"].find(
    (name) => inside.some((path) => isUnder(path, name)) && !files.has(join(folder, name, "__init__.py")),
  );
  return [loose ? `python3 -m unittest discover -s ${loose}` : "python3 -m unittest"];
}

export const pythonChecks: Checks = {
  marks: MARKS,
  tools: {
    install: tools("pip3? install, uv (?:pip install|sync)"),
    refused: tools(`(?:black|isort)(?!.* (?:--check|--check-only|-c)(?: |$)), ruff format(?!.* --(?:check|diff))
      pytest.* --(?:codspeed|benchmark-only)
      build, ruff.* --add-noqa, mypy.* --install-types, pyright.* --(?:verifytypes|createstub)`),
    harmless: tools(
      `coverage (?:report|xml|html|json|lcov|combine|erase), (?:uv|python3?) (?:--version|-V), pip (?:list|freeze|check)`,
    ),
    test: tools(String.raw`pytest, py\.test, unittest, nose2, django test, ${PYTHON} (?:\./)?manage\.py test`),
    types: tools("mypy, pyright, basedpyright, (?:ty|pyrefly) check"),
    lint: tools(
      "ruff(?: check| format)?, flake8, pylint, pyflakes, compileall, py_compile, pycodestyle, pydocstyle, black, isort, bandit",
    ),
  },
  selects: /(?<!\S)-k \S+/g,
  actions: {
    "astral-sh/ruff-action": (input) => `ruff ${input("args") || "check"} ${input("src")}`,
    "chartboost/ruff-action": (input) => `ruff ${input("args") || "check"} ${input("src")}`,
    "psf/black": (input) => `black ${input("options") || "--check"} ${input("src") || "."}`,
    "jakebailey/pyright-action": () => "pyright",
    "pre-commit/action": () => "pre-commit run",
    "tox-dev/action-pre-commit-uv": () => "pre-commit run",
    "j178/prek-action": () => "pre-commit run",
  },
  follow,
  plain,
  launch,
  programOf: (words) =>
    words[0] === "py.test"
      ? "pytest"
      : MODULE.exec(words.join(" "))?.[1]?.replace(/^(?:unittest|doctest|compileall|py_compile)$/, "python3"),
  provides,
  async usual(site) {
    const settings = await settingsOf(site);
    const isSet = async (section: RegExp, file: string): Promise<boolean> =>
      section.test(settings) || (await textAt(site, file)) !== "";
    return [
      ...(await usualTests(site, settings)),
      ...((await isSet(/^\[(?:tool\.)?mypy\]/m, "mypy.ini"))
        ? [/^(?:files|packages) *=/m.test(settings) ? "mypy" : "mypy ."]
        : []),
      ...((await isSet(/^\[tool\.pyright\]/m, "pyrightconfig.json")) ? ["pyright"] : []),
      ...((await isSet(/^\[tool\.ruff\b/m, "ruff.toml")) ? ["ruff check ."] : []),
    ];
  },
  setup,
};

import { existsSync } from "node:fs";
import { basename, delimiter, resolve } from "node:path";
import { shellWord } from "../../core/findings/text.ts";
import { probePath } from "../built-files.ts";
import { contains, nearestWith } from "../runners/places.ts";
import { readRecords } from "../runners/records.ts";
import type { Launch, Probe, Runner } from "../runners/runner.ts";
import { withShims } from "../runners/shims.ts";

const FOLDER = probePath("python");
const PROGRAMS = [
  ..."python python3 pypy3 pytest py.test coverage uv uvx poetry pipenv pdm hatch".split(" "),
  ...Array.from({ length: 12 }, (_, index) => `python3.${index + 7}`),
];
const PROJECT_FILES = ["pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini"];

/** A gate that sets `PYTHONPATH` drops the probe, and the shims put it back. */
const RESTORE = `case $PYTHONPATH: in
  ${shellWord(`${FOLDER}:`)}*) ;;
  *) export PYTHONPATH=${shellWord(FOLDER)}"\${PYTHONPATH:+:$PYTHONPATH}" ;;
esac`;

export const pythonProbe: Probe = {
  attach(env, folders) {
    const own = env.PYTHONPATH ? env.PYTHONPATH.split(delimiter).filter((folder) => folder !== FOLDER) : [];
    const PYTHONPATH = [FOLDER, ...own].join(delimiter);
    return withShims({ ...env, PYTHONPATH }, folders, { name: "python", programs: PROGRAMS, body: RESTORE });
  },
};

/**
 * A launch in which the probe puts these files in place of those that the runner would find. Taking paths out of
 * the arguments would need the options of every plugin.
 */
function onlyFiles(launch: Launch, files: string[], root: string): Launch[] {
  // Another project's tests need that project's own launch.
  const project = nearestWith(PROJECT_FILES, launch.cwd, root) ?? root;
  const paths = files
    .filter((file) => file.endsWith(".py") && !["conftest.py", "__init__.py"].includes(basename(file)))
    .map((file) => resolve(root, file))
    .filter((path) => contains(project, path) && existsSync(path));
  if (paths.length === 0) return [];
  // Byte code is known by its source's size and second, which two versions of a file can share.
  const env = { ...launch.env, DONEWHEN_TEST_FILES: JSON.stringify(paths), PYTHONDONTWRITEBYTECODE: "1" };
  return [{ ...launch, env }];
}

export const pytest: Runner = {
  name: "pytest",
  read: (traces) => readRecords("pytest", traces),
  narrow: onlyFiles,
};

export const unittest: Runner = {
  name: "unittest",
  async read(traces) {
    // Only `unittest.main` tells how modules are named. A runner such as Django's sets up more than we could repeat.
    return (await readRecords("unittest", traces)).map(({ launch, ...report }) =>
      launch?.env.DONEWHEN_IMPORT_ROOT ? { ...report, launch } : report,
    );
  },
  narrow(launch, files, root) {
    const { args } = launch;
    const program = args.findIndex((arg, at) => arg === "-m" || !(arg.startsWith("-") || args[at - 1] === "-X"));
    const options = args
      .slice(program)
      .filter((arg, at, all) => /^(?:-k|-b$|--buffer$|--locals$)/.test(arg) || all[at - 1] === "-k");
    return onlyFiles({ ...launch, args: [...args.slice(0, program), "-m", "unittest", ...options] }, files, root);
  },
};

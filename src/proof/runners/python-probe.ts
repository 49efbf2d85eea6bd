import { existsSync } from "node:fs";
import { basename, delimiter, resolve } from "node:path";
import { shellWord } from "../../core/findings/text.ts";
import { contains, nearestWith } from "./places.ts";
import { probePath } from "./probe-path.ts";
import type { Launch, Probe } from "./runner.ts";
import { withShims } from "./shims.ts";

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
export function onlyFiles(launch: Launch, files: string[], root: string): Launch[] {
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

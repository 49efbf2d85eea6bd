// Copies a Python environment without the network, with every path into the user's checkout turned into one into ours.

import {
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { shellWord } from "../../../core/findings/text.ts";
import { type Move, withMoves } from "../../../system/checkout-paths.ts";
import { isWithin, namesIn } from "../../../system/files.ts";

const LARGEST_COPY = 1024 * 1024;
const LONGEST_SHEBANG = 127;
/** The first line of a Python script, or the three that installers write where a path does not fit in one. */
const SHEBANG =
  /^#!(?:\/bin\/sh\n'''exec' ["']?(\/[^\n]*?)["']? "\$0" "\$@"\n' '''|(\/.*\/(?:python|pypy)[\d.]*)(?: -\w+)?$)/m;
/**
 * Editable installs keep their paths in these, and in modules that lie directly in site-packages. Poetry writes full
 * paths into RECORD, and removes the files that they name when it installs again.
 */
const HOLDS_PATHS =
  /\.(?:pth|egg-link)$|\/(?:direct_url\.json|RECORD)$|-packages\/[^/]+\.py$|\/bin\/[^/]+$|\/pyvenv\.cfg$/;

/** The interpreter that a script names. */
export function interpreterOf(path: string): string | undefined {
  try {
    const [descriptor, head] = [openSync(path, "r"), Buffer.alloc(1024)];
    try {
      const found = SHEBANG.exec(head.toString("utf8", 0, readSync(descriptor, head)));
      return found?.index === 0 ? (found[1] ?? found[2]) : undefined;
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return undefined;
  }
}

export function withInterpreter(script: string, python: string): string {
  const fits = python.length < LONGEST_SHEBANG && shellWord(python) === python;
  const quoted = `"${python.replace(/["$`\\]/g, "\\$&")}"`;
  return script.replace(SHEBANG, () => (fits ? `#!${python}` : `#!/bin/sh\n'''exec' ${quoted} "$0" "$@"\n' '''`));
}

/** A file's text with the paths moved, where that changes it. */
export function movedText(path: string, moves: readonly Move[]): string | undefined {
  if (!HOLDS_PATHS.test(path) || !lstatSync(path).isFile() || lstatSync(path).size > LARGEST_COPY) return undefined;
  const text = readFileSync(path, "utf8");
  if (text.includes("\0")) return undefined;
  const asUrl = (folder: string): string => pathToFileURL(folder).pathname;
  const fitting = moves.flatMap(([from, to]): Move[] => {
    if (path.endsWith(".json")) return [[asUrl(from), asUrl(to)]];
    // The interpreter's own folder may lie in the user's checkout.
    return path.endsWith("pyvenv.cfg") && from !== dirname(path) ? [] : [[from, to]];
  });
  // A line of a .pth file may be a path from the folder that holds it.
  const absolute = path.endsWith(".pth") ? text.replace(/^\.\..*/gm, (line) => resolve(dirname(path), line)) : text;
  const moved = withMoves(absolute, fitting);
  // In an environment that was itself moved or copied, scripts still name the interpreter of the old place.
  const isScript = basename(dirname(path)) === "bin" && interpreterOf(path) !== undefined;
  const whole = isScript ? withInterpreter(moved, withMoves(join(dirname(path), "python"), moves)) : moved;
  return whole === text ? undefined : whole;
}

/** Byte code and large libraries are shared, since installers replace them and nobody edits them in place. */
function copyFile(from: string, to: string, moves: readonly Move[]): void {
  const { size, mode, atime, mtime } = lstatSync(from);
  const text = movedText(from, moves);
  if (text !== undefined) writeFileSync(to, text, { mode });
  else if (size > LARGEST_COPY || from.endsWith(".pyc")) {
    try {
      linkSync(from, to);
    } catch {
      symlinkSync(from, to);
    }
  } else {
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    // Byte code is valid only for a source file of the same time.
    utimesSync(to, atime, mtime);
  }
}

/** Copies a file, a link or a folder of the environment `venv`. What is there already stays. */
export async function copyEntry(from: string, to: string, venv: string, moves: readonly Move[]): Promise<void> {
  const stats = lstatSync(from, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    // The modules that lie directly in site-packages may be rewritten, and their byte code would hold the old paths.
    if (from.endsWith("-packages/__pycache__")) return;
    mkdirSync(to, { recursive: true });
    await letOthersRun();
    for (const name of namesIn(from)) await copyEntry(join(from, name), join(to, name), venv, moves);
  } else if (lstatSync(to, { throwIfNoEntry: false })) return;
  else if (stats?.isFile()) copyFile(from, to, moves);
  else if (stats?.isSymbolicLink()) {
    const target = resolve(dirname(from), readlinkSync(from));
    // An interpreter that is installed in the user's checkout has no copy in ours.
    const isInterpreter = /^(?:python|pypy)/.test(basename(from)) && !isWithin(target, venv) && existsSync(target);
    symlinkSync(isInterpreter ? target : withMoves(target, moves), to);
  }
}

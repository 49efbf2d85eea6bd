import { basename, join, sep } from "node:path";
import { isObject, objectOf, parseJson } from "../../core/contract/json.ts";
import { outputOf, startProcess } from "../../system/spawn.ts";
import { probePath } from "../built-files.ts";
import type { Falsifier, Rewritten, TestReach } from "../falsifier.ts";
import { withoutRoot } from "../runners/places.ts";
import type { TestResult } from "../runners/runner.ts";

/** On import the file lists its tests that assert nothing; later it names each test that must fail. */
interface Note {
  file: string;
  bare?: string[];
  name?: string;
}

const TIMEOUT_MS = 60_000;

function parseNote(line: string): Note[] {
  try {
    const note = JSON.parse(line);
    return typeof note.file === "string" ? [{ ...note, file: note.file.replaceAll(sep, "/") }] : [];
  } catch {
    return [];
  }
}

/** A wrapper around the interpreter may print lines of its own. */
function rewrittenIn(output: string): Rewritten | undefined {
  const { text, falsified } = objectOf(output.split("\n").map(parseJson).findLast(isObject));
  return typeof text === "string" && typeof falsified === "number" ? { text, falsified } : undefined;
}

/** Results know a file from the checkout's root, and notes know it in full. */
function reachesIn(file: string, notes: Note[]): (test: TestResult) => TestReach {
  const own = notes.filter((note) => note.file.endsWith(`/${file}`));
  const root = own[0]?.file.slice(0, -file.length - 1) ?? "";
  const falsified = new Set(own.flatMap(({ name }) => (name === undefined ? [] : [withoutRoot(root, name)])));
  const bare = own.find((note) => note.bare)?.bare;
  return ({ id, name, status }) => {
    // Of tests that share a name, the log cannot say which it was.
    if (id !== `${file} > ${name}`) return "unknown";
    if (falsified.has(name)) return "falsified";
    if (!bare || status === "skipped") return "unknown";
    return bare.includes(name.replace(/\[.*/s, "")) ? "none" : "other";
  };
}

/** The rewriting is done by the `ast` module of the Python that runs the tests, which knows exactly their syntax. */
export const pythonFalsifier: Falsifier = {
  handles: (path) => path.endsWith(".py"),

  rewrite({ path, source, log, launch, sandbox }) {
    // The file was not UTF-8, and writing it back would change its literals.
    if (source.includes("\ufffd") && /^(?:.*\n)?[ \t]*#.*coding[:=][ \t]*(?!utf)\w/i.test(source.slice(0, 500))) {
      return Promise.resolve(undefined);
    }
    const interpreter = launch && /^(?:python|pypy)/i.test(basename(launch.command)) ? launch.command : "python3";
    const args = ["-E", "-S", "-B", "-Wignore", join(probePath("python-falsifier"), "rewrite.py")];
    const input = JSON.stringify({ path, source, log });
    return outputOf(startProcess({ command: interpreter, args, env: launch?.env, input, sandbox }), TIMEOUT_MS).then(
      ({ exitCode, stdout }) => (exitCode === 0 ? rewrittenIn(stdout.toString()) : undefined),
      () => undefined,
    );
  },

  reach(log, tests) {
    const notes = log.split("\n").flatMap(parseNote);
    const files = new Map(
      [...new Set(tests.map(({ file }) => file))].map((file) => [file, file && reachesIn(file, notes)]),
    );
    const twins = new Set(tests.filter(({ id }) => / #\d+$/.test(id)).map(({ id }) => id.replace(/ #\d+$/, "")));
    return new Map(
      tests.map((test) => {
        const reachOf = files.get(test.file);
        return [test.id, reachOf && !twins.has(test.id) ? reachOf(test) : "unknown"];
      }),
    );
  },
};

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const BIN = join(import.meta.dirname, "..", "dist", "donewhen.cjs");

/** @type {string[]} */
const homes = [];
process.on("exit", () => {
  for (const home of homes) rmSync(home, { recursive: true, force: true });
});

/** @typedef {{ name: string, value: number, most?: number, unit?: string }} Figure */
/** @typedef {{ cwd: string, env: Record<string, string | undefined> & { HOME: string }, input?: string }} Place */

/**
 * @param {number[]} values
 * @returns {number}
 */
export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/**
 * A committed repository with a bare environment, removed at exit.
 * @param {Record<string, string>} files
 * @returns {Place}
 */
export function repository(files) {
  const home = mkdtempSync(join(tmpdir(), "donewhen-bench-"));
  homes.push(home);
  const place = { cwd: join(home, "repo"), env: { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8" } };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(place.cwd, path)), { recursive: true });
    writeFileSync(join(place.cwd, path), text);
  }
  writeFileSync(
    join(home, ".gitconfig"),
    "[user]\nname = Bench\nemail = bench@example.com\n[gc]\nautoDetach = false\n",
  );
  execFileSync("sh", ["-c", "git init -q && git add -A && git commit -qm Start"], { ...place, stdio: "ignore" });
  return place;
}

/**
 * The median milliseconds of each command. They take turns, so that a busy moment falls on all alike.
 * @param {string[][]} commands Arguments for node.
 * @param {Place} place
 * @param {number} rounds
 * @returns {number[]}
 */
export function timesOf(commands, place, rounds) {
  const samples = Array.from({ length: rounds }, () =>
    commands.map((args) => {
      const began = performance.now();
      const { status, stderr } = spawnSync(process.execPath, args, {
        ...place,
        stdio: [place.input ? "pipe" : "ignore", "ignore", "pipe"],
      });
      if (status !== 0 && status !== 1) throw new Error(`${args.join(" ")} exited ${status}: ${stderr}`);
      return performance.now() - began;
    }),
  );
  return commands.map((_, index) => median(samples.map((round) => round[index] ?? Number.NaN)));
}

/** @type {(command: string, args: string[], place: Place) => number} */
export function timeOf(command, args, place) {
  const began = performance.now();
  execFileSync(command, args, { ...place, stdio: "ignore" });
  return performance.now() - began;
}

export const EMPTY_NODE = ["-e", "0"];

/**
 * The path of a file of another tool that we are measured against, installed if need be.
 * @param {string} file
 * @returns {string}
 */
export function peer(file) {
  const folder = join(import.meta.dirname, "peers");
  const path = join(folder, "node_modules", file);
  if (!existsSync(path)) execFileSync("npm", ["ci", "--ignore-scripts"], { cwd: folder, stdio: "ignore" });
  return path;
}

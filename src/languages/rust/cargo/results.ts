import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { contains, foldersUp } from "../../runners/places.ts";
import type { ProbeRecord } from "../../runners/records.ts";
import type { LoadError } from "../../runners/runner.ts";
import type { Parse } from "../../source/tree-sitter.ts";
import { HarnessRun, RUN_STARTS } from "./harness.ts";
import { type CargoPackage, type CargoTarget, kindOf, placeInCrate, readCrate } from "./sources.ts";

/** A `compiler-artifact` message. */
export interface Artifact {
  manifest_path: string;
  target: CargoTarget;
  executable: string | null;
}

/** The files whose tests are lost with this target. */
function homeOf(target: CargoTarget): string {
  return /^(?:lib|main|mod)\.rs$/.test(basename(target.src_path)) ? dirname(target.src_path) : target.src_path;
}

/** One test program, or the doc tests of one library. */
export class TargetRun {
  private readonly runs: HarnessRun[] = [];
  private startedCargo = false;

  constructor(
    private readonly artifact: Artifact,
    private readonly docs: boolean,
  ) {}

  /** May this line be from another Cargo, which one of the tests started? */
  get isQuoting(): boolean {
    const run = this.runs.at(-1);
    return run?.section === "captured" || (this.startedCargo && run?.finished === false);
  }

  take(line: string): void {
    this.startedCargo ||= line.includes("    Finished ") && line.includes(" target(s) in ");
    const planned = RUN_STARTS.exec(line)?.[1];
    const current = this.runs.at(-1);
    // Doc tests come in several runs. In a test program, a second one was started by a test.
    if (planned && (!current || (this.docs && current.finished))) this.runs.push(new HarnessRun(Number(planned)));
    else current?.take(line);
  }

  records(parse: Parse): ProbeRecord[] {
    const { target } = this.artifact;
    const crate = readCrate(parse, target.src_path);
    return this.runs.flatMap((run): ProbeRecord[] => {
      const tests = run
        .results((name) => this.docs || placeInCrate(crate, name).line !== undefined)
        .map(({ name, ...result }) => ({
          key: `${target.src_path} ${name}`,
          ...(this.docs ? this.docTest(name) : { name: name.replaceAll("::", " > "), ...placeInCrate(crate, name) }),
          ...result,
        }));
      return run.finished ? tests : [...tests, { path: homeOf(target), message: run.tail }];
    });
  }

  /** From `src/lib.rs - a::b (line 3)`. The path starts at the workspace, or in older versions at the package. */
  private docTest(title: string): { name: string; file?: string; line?: number } {
    const [, path = "", item = "", line] = /^(.+?) - (.*?) ?\(line (\d+)\)/.exec(title) ?? [];
    const folder = dirname(this.artifact.manifest_path);
    const files = foldersUp(folder)
      .map((base) => resolve(base, path))
      .filter(existsSync);
    const file = files.find((candidate) => contains(folder, candidate)) ?? files[0];
    return line ? { name: item ? `doc > ${item}` : "doc", file, line: Number(line) } : { name: title };
  }
}

/** What Cargo's errors keep from running. `selected` is the folder of the manifest that it was asked about. */
export function buildErrors(errors: string, packages: CargoPackage[], selected: string): LoadError[] {
  const failures = [...errors.matchAll(/^error: could not compile `([^`]+)`(?: \((\w+)(?: "([^"]+)")?( test)?\))?/gm)];
  const paths = failures.flatMap(([, name, kind, targetName, asTest]) => {
    const found = packages.find((candidate) => candidate.name === name);
    if (!found) return [selected];
    const target = found.targets.find((one) => kindOf(one) === kind && (targetName ?? one.name) === one.name);
    if (target && (asTest || kind === "test")) return [homeOf(target)];
    const folder = dirname(found.manifest_path);
    return contains(selected, folder) ? [folder] : [folder, selected];
  });
  return (paths.length > 0 ? paths : [selected]).map((path) => ({ path, message: errors }));
}

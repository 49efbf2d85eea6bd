import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { RunnableGate } from "../../core/contract/contract.ts";
import { joinPath } from "../../core/contract/paths.ts";
import { shellWord } from "../../core/findings/text.ts";
import { fromEach } from "../../languages/table.ts";
import { readWithin, remove } from "../../system/files.ts";
import type { Job } from "../../system/job.ts";
import { findProgram } from "../../system/programs.ts";
import type { Reach } from "../yardstick/reach.ts";
import { failureShower } from "./hidden-failure.ts";
import { endingKeeper } from "./metric-crash.ts";
import { rewritten } from "./pipelines.ts";

/** A longer one may not fit in an argument. */
const LONGEST_SCRIPT = 16_000;

/** Arms of a `case` on a shell's first two arguments, each of which starts `"$real"` on the changed text. */
function armsFor(gate: RunnableGate, reach: Reach, root: string, change: (line: string) => string): string[] {
  const lines = fromEach("scripts").flatMap(({ manifest, read }) =>
    [...reach.folders].flatMap((folder) => [...read(readWithin(root, joinPath(folder, manifest))).values()]),
  );
  const arm = (pattern: string, text: string, rest: string): string[] => {
    const changed = /[|`;]|\$\(/.test(text) && text.length < LONGEST_SCRIPT ? rewritten(text, change) : text;
    return changed === text ? [] : [`${pattern}) exec "$real" -c ${shellWord(changed)} ${rest} ;;`];
  };
  // A script file's own status is its author's verdict, but a crash inside it spoils a count.
  const files = gate.kind === "metric" ? [...reach.scripts.keys()].filter((path) => path.endsWith(".sh")) : [];
  return [
    ...lines.flatMap((line) => arm(shellWord(`-c:${line}`), line, "")),
    ...files.flatMap((path) => {
      const patterns = [path, `./${path}`].map((name) => `${shellWord(`${name}:`)}*`);
      return arm(patterns.join("|"), readWithin(root, path) ?? "", '"$@"');
    }),
  ];
}

/**
 * The job with its line changed so that no pipe hides a failure. npm and pnpm run a package script with the `sh` on
 * `PATH`, so one of ours there does the same for those. `folder` is emptied, and gets what the line leaves.
 */
export function watched<Planned extends Job>(
  job: Planned,
  gate: RunnableGate,
  { reach, root, folder }: { reach: Reach; root: string; folder: string },
): Planned {
  remove(folder);
  mkdirSync(folder);
  const change = (gate.kind === "metric" ? endingKeeper : failureShower)(folder);
  const command = rewritten(job.command, change);
  const arms = armsFor(gate, reach, root, change);
  if (arms.length === 0) return { ...job, command };
  const bin = join(folder, "bin");
  mkdirSync(bin);
  for (const shell of ["sh", "bash"]) {
    const real = findProgram(shell, job.env);
    const script = [`#!/bin/sh\nreal=${shellWord(real ?? "")}\ncase $1:$2 in`, ...arms, 'esac\nexec "$real" "$@"\n'];
    if (real) writeFileSync(join(bin, shell), script.join("\n"), { mode: 0o755 });
  }
  return { ...job, command, env: { ...job.env, PATH: `${bin}${delimiter}${job.env.PATH}` } };
}

import { resolve } from "node:path";
import { contains } from "../../../runners/places.ts";
import { readRecords } from "../../../runners/records.ts";
import type { Runner } from "../../../runners/runner.ts";
import { scriptsAmong } from "../narrowing.ts";
import { argsFor, flagValue } from "./command.ts";

export const bun: Runner = {
  name: "bun",
  read: (traces) => readRecords("bun", traces),
  narrow(launch, files, root) {
    // Bun finds tests in every package under its folder.
    const folder = resolve(launch.cwd, flagValue(launch.args, "--cwd") ?? "");
    const paths = scriptsAmong(files, root).filter((path) => contains(folder, path));
    return paths.length > 0 ? [{ ...launch, args: argsFor(launch.args, paths) }] : [];
  },
};

import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { contains } from "../../runners/places.ts";
import { readRecords } from "../../runners/records.ts";
import type { Runner } from "../../runners/runner.ts";
import { type Parse, parserFor } from "../../source/tree-sitter.ts";
import { type CargoOption, cargoArgs, isNextest, parseCargoTest } from "./command.ts";
import { pathOfTest } from "./names.ts";
import { type CargoPackage, type CargoTarget, kindOf, readCrate, workspaceOf } from "./sources.ts";

const CHOOSES_TARGETS = /^--(?:lib|bins?|tests?|examples?|bench(?:es)?|all-targets)$/;
const REPLACED = /^(?:-p|-F|--(?:package|workspace|all|exclude|manifest-path|features|doc|no-fail-fast|partition))$/;

/** Cargo refuses a feature that only another package of the workspace has. */
function featuresOf({ name, features, dependencies }: CargoPackage, options: CargoOption[]): string[] {
  const owners = [name, ...dependencies.map((dependency) => dependency.rename ?? dependency.name)];
  return options
    .flatMap((option) => (["-F", "--features"].includes(option.name) ? (option.value?.split(/[\s,]+/) ?? []) : []))
    .filter((feature) => Object.hasOwn(features, feature) || owners.some((owner) => feature.startsWith(`${owner}/`)))
    .map((feature) => `--features=${feature}`);
}

function selections(parse: Parse, target: CargoTarget, paths: string[], withDocs: boolean): string[] {
  const kind = kindOf(target);
  const { files } = readCrate(parse, target.src_path);
  const own = paths.filter((path) => files.has(path));
  if (own.length === 0 || kind === "custom-build") return [];
  if (kind !== "lib") return [`--${kind}=${target.name}`];
  const documented = withDocs && target.doctest && own.some((path) => /```|~~~/.test(readFileSync(path, "utf8")));
  return documented ? ["--lib", "--doc"] : ["--lib"];
}

export const cargo: Runner = {
  name: "cargo",
  read: (traces) => readRecords("cargo", traces),
  // A launch for each target, because one that does not compile keeps all the others from running.
  async narrow(launch, files, root, only) {
    const paths = files.filter((file) => file.endsWith(".rs")).map((file) => resolve(root, file));
    const command = parseCargoTest(launch.args);
    if (!command || paths.length === 0) return [];
    const parse = await parserFor("rust");
    const picked = only?.flatMap((name) => pathOfTest(name) ?? []) ?? [];
    const isExact = picked.length > 0 && picked.length === only?.length;
    const withDocs = !isExact && !isNextest(command) && !command.options.some(({ name }) => CHOOSES_TARGETS.test(name));
    const options = command.options.filter(({ name }) => !CHOOSES_TARGETS.test(name) && !REPLACED.test(name));
    const kept = command.harness.filter((word) => word !== "--fail-fast");
    const harness = isExact ? [...kept.filter((word) => word !== "--exact"), "--exact", ...picked] : kept;
    return workspaceOf(launch, command)
      .packages.filter(({ manifest_path }) => paths.some((path) => contains(dirname(manifest_path), path)))
      .flatMap((found) => {
        const chosen = [`--manifest-path=${found.manifest_path}`, `--package=${found.name}`];
        const shared = [...chosen, ...featuresOf(found, command.options), "--no-fail-fast"];
        return found.targets
          .flatMap((target) => selections(parse, target, paths, withDocs))
          .map((target) => ({ ...launch, args: cargoArgs({ ...command, options, harness }, [...shared, target]) }));
      });
  },
};

/** It takes Cargo's options for choosing what to run, and runs no doc tests. */
export const nextest: Runner = { ...cargo, name: "nextest", read: (traces) => readRecords("nextest", traces) };

import { objectOf, parseJson } from "../../../../core/contract/json.ts";
import type { JUnitCase } from "../../../runners/junit-document.ts";
import type { TestRecord } from "../../../runners/records.ts";
import type { Parse } from "../../../source/tree-sitter.ts";
import { type CargoPackage, type CargoTarget, kindOf, placeInCrate, readCrate } from "../../cargo/sources.ts";

export interface NextestResult extends Pick<TestRecord, "name" | "status" | "message"> {
  /** https://nexte.st/docs/running/#binary-ids */
  binary: string;
}

function binaryId(owner: string, target: CargoTarget): string {
  const kind = kindOf(target);
  if (kind === "lib") return owner;
  return kind === "test" ? `${owner}::${target.name}` : `${owner}::${kind}/${target.name}`;
}

/** Nextest goes by a process's exit code, so code that exits with 0 in the middle of a test would pass it. */
const wasCutShort = (output = ""): boolean => /^running 1 test$/m.test(output) && !output.includes("test result: ");

export function reportedResults(cases: JUnitCase[]): NextestResult[] {
  return cases.flatMap(({ attributes, status, message, output }): NextestResult[] => {
    const { classname: binary = "", name = "" } = attributes ?? {};
    if (!name || binary.startsWith("@setup-script:")) return [];
    return [{ binary, name, message, status: status === "passed" && wasCutShort(output) ? "started" : status }];
  });
}

/** From `cargo nextest list`: what `#[ignore]` or the settings keep from running, which the report leaves out. */
export function skippedResults(listing: string): NextestResult[] {
  const suites = listing
    .split("\n")
    .flatMap((line) => Object.entries(objectOf(objectOf(parseJson(line))["rust-suites"])));
  return suites.flatMap(([binary, suite]) =>
    Object.entries(objectOf(objectOf(suite).testcases)).flatMap(([name, test]): NextestResult[] => {
      const { reason } = objectOf(objectOf(test)["filter-match"]);
      return reason === "ignored" || reason === "default-filter" ? [{ binary, name, status: "skipped" }] : [];
    }),
  );
}

/** Gives each test the name and the place that it has under `cargo test`. */
export function placed(parse: Parse, packages: CargoPackage[], results: NextestResult[]): TestRecord[] {
  const roots = new Map(
    packages.flatMap(({ name, targets }) =>
      targets.map((target) => [binaryId(name, target), target.src_path] as const),
    ),
  );
  // Tests finish in any order, and one that two programs share is numbered by this one.
  return [...new Set(results.map(({ binary }) => binary))].sort().flatMap((binary) => {
    const root = roots.get(binary);
    const crate = root === undefined ? undefined : readCrate(parse, root);
    return results
      .filter((result) => result.binary === binary)
      .map(({ name, status, message }) => ({
        key: `${binary} ${name}`,
        name: (crate ? name : `${binary}::${name}`).replaceAll("::", " > "),
        ...(crate && placeInCrate(crate, name)),
        status,
        message,
      }));
  });
}

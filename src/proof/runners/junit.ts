import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { type JUnitCase, JUnitDocument } from "../../languages/runners/junit-document.ts";
import { readJUnitFile, SUITE_STARTS } from "../../languages/runners/junit-file.ts";
import { foldersUp, fromRoot, tidyMessage, withoutRoot } from "../../languages/runners/places.ts";
import type { LoadError, Traces } from "../../languages/runners/runner.ts";
import { readLines, type Told, writtenFiles } from "./written-reports.ts";

interface Found {
  cases: JUnitCase[];
  /** Where the report lies. */
  folder: string;
}

const JVM_SOURCES = { java: "java", kotlin: "kt", groovy: "groovy", scala: "scala" };

async function readOutput({ output, log, cwd }: Traces): Promise<Found[]> {
  if (!/<\/?testsuites?[\s/>]/.test(output)) return [];
  const { SaxesParser } = await import("saxes");
  const found: Found[] = [];
  let open: JUnitDocument | undefined;
  const close = (): void => {
    // Prose may mention the tag.
    if (open && (open.ended || open.cases.length > 0)) found.push({ cases: open.cases, folder: cwd });
  };
  await readLines(log, (line) => {
    if (open && !open.ended && !/^\s*<(?:\?xml|testsuites)/.test(line)) return void open.parser.write(`${line}\n`);
    const start = line.search(SUITE_STARTS);
    if (start < 0) return;
    close();
    open = new JUnitDocument(new SaxesParser());
    open.parser.write(`${line.slice(start)}\n`);
  });
  close();
  return found;
}

function fileOf({ suites, attributes }: JUnitCase, folder: string, { root, cwd }: Traces): string | undefined {
  const named = [...suites, attributes ?? {}].map(({ file, filepath }) => file || filepath).findLast(Boolean);
  const stem = attributes?.classname?.replace(/\$.*/, "").replaceAll(".", "/");
  // Maven and Gradle name only the class.
  const paths = named
    ? [named.replaceAll("\\", "/")]
    : Object.entries(JVM_SOURCES).map(([language, ending]) => join("src", "test", language, `${stem}.${ending}`));
  const bases = [...foldersUp(folder, root), cwd];
  const found = bases.flatMap((base) => paths.map((path) => resolve(base, path))).find(existsSync);
  if (found) return fromRoot(root, found);
  return named && fromRoot(root, isAbsolute(named) ? named : resolve(cwd, named.replaceAll("\\", "/")));
}

function nameOf({ suites, attributes }: JUnitCase): string {
  const { classname = "", name = "" } = attributes ?? {};
  const parents = suites.map((suite) => suite.name ?? "").filter((suite) => !classname.startsWith(suite));
  return [...parents, classname === name ? "" : classname, name].filter(Boolean).join(" > ");
}

function toldBy({ cases, folder }: Found, traces: Traces): Told {
  const { root } = traces;
  const loadErrors: LoadError[] = [];
  const files = new Map<string, string | undefined>();
  const tests = cases.flatMap((found) => {
    const { suites, attributes, status } = found;
    const key = JSON.stringify([suites.at(-1), attributes?.classname, attributes?.file, attributes?.filepath]);
    if (!files.has(key)) files.set(key, fileOf(found, folder, traces));
    const file = files.get(key);
    const message = tidyMessage(root, found.message) || status;
    if (!attributes) loadErrors.push({ path: file ?? "", message });
    const line = Number.parseInt(attributes?.line ?? "", 10);
    const place = { name: withoutRoot(root, nameOf(found)), ...(file && { file }), ...(line > 0 && { line }) };
    return attributes ? [{ ...place, status, ...(status === "failed" && { message }) }] : [];
  });
  return { tests, loadErrors };
}

/** What each JUnit document tells that the command wrote or printed. */
export async function readJUnit(traces: Traces): Promise<Told[]> {
  const documents: Found[] = [];
  for (const path of await writtenFiles(traces, ".xml")) {
    const cases = await readJUnitFile(path);
    if (cases) documents.push({ cases, folder: dirname(path) });
  }
  // Output beside files is the same report, shown.
  return (documents.length > 0 ? documents : await readOutput(traces)).map((found) => toldBy(found, traces));
}

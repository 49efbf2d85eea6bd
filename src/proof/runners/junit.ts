import { createReadStream, existsSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { withIds } from "../../languages/runners/ids.ts";
import { foldersUp, fromRoot, tidyMessage, withoutRoot } from "../../languages/runners/places.ts";
import type { Runner, RunnerReport, Traces } from "../../languages/runners/runner.ts";
import { type JUnitCase, JUnitDocument } from "./junit-document.ts";
import { readLines, writtenFiles } from "./written-reports.ts";

interface Found {
  cases: JUnitCase[];
  /** Where the report lies. */
  folder: string;
}

const SUITE_STARTS = /<testsuites?(?:[\s/>]|$)/;
const JVM_SOURCES = { java: "java", kotlin: "kt", groovy: "groovy", scala: "scala" };

function decoderFor(start: Buffer): InstanceType<typeof TextDecoder> {
  const mark = { fffe: "utf-16le", feff: "utf-16be" }[start.toString("hex", 0, 2)];
  const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(start.toString("latin1", 0, 200))?.[1];
  try {
    return new TextDecoder(mark ?? declared);
  } catch {
    return new TextDecoder();
  }
}

async function readFile(path: string): Promise<Found[]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let document: JUnitDocument | undefined;
  for await (const chunk of createReadStream(path)) {
    decoder ??= decoderFor(chunk);
    const text = decoder.decode(chunk, { stream: true });
    if (!document && !SUITE_STARTS.test(text)) return [];
    document ??= new JUnitDocument(new (await import("saxes")).SaxesParser());
    document.parser.write(text);
  }
  return document?.hasSuite ? [{ cases: document.cases, folder: dirname(path) }] : [];
}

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

export const junit: Runner = {
  name: "junit",
  fallback: true,
  async read(traces) {
    const { root } = traces;
    let documents: Found[] = [];
    for (const path of await writtenFiles(traces, ".xml")) documents.push(...(await readFile(path)));
    // Output beside files is the same report, shown.
    if (documents.length === 0) documents = await readOutput(traces);
    if (documents.length === 0) return [];

    const loadErrors: RunnerReport["loadErrors"] = [];
    const tests = documents.flatMap(({ cases, folder }) => {
      const files = new Map<string, string | undefined>();
      return cases.flatMap((found) => {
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
    });
    return [{ runner: "junit", tests: withIds(tests), loadErrors }];
  },
};

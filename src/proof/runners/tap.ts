import { inspect, stripVTControlCharacters } from "node:util";
import type { FinalResults, Parser, Result } from "tap-parser";
import { tidyMessage, withoutRoot } from "../../languages/runners/places.ts";
import type { TestResult, Traces } from "../../languages/runners/runner.ts";
import { TapStreams } from "./tap-streams.ts";
import { readLines, type Told, writtenFiles } from "./written-reports.ts";

interface Point {
  names: string[];
  status: TestResult["status"];
  message: string;
}

const HAS_TAP = /^(?:TAP version \d|1\.\.\d)/im;

async function streamsIn(paths: string[]): Promise<string[]> {
  const found: string[][] = [];
  for (const path of paths) {
    const streams = new TapStreams();
    await readLines(path, (line) => streams.take(line));
    found.push(streams.finish());
  }
  return found.flat();
}

function describeFailure({ diag, name }: Result): string {
  const details = Object.entries(diag ?? {}).filter(([key]) => key !== "duration_ms");
  const lines = details.map(([key, value]) => `${key}: ${typeof value === "object" ? inspect(value) : value}\n`);
  return lines.join("") || `not ok ${name}\n`;
}

/** The list fills as the parser reads. Subtests come before the point that closes and names them. */
function pointsOf(parser: Parser, problems: Set<string>): Point[] {
  const points: Point[] = [];
  let child: { parser: Parser; points: Point[] } | undefined;
  const adopt = (name: string, skipped: boolean): void => {
    for (const point of child?.points ?? []) {
      points.push({ ...point, names: [name, ...point.names], status: skipped ? "skipped" : point.status });
    }
    child = undefined;
  };
  let last: Point | undefined;
  let count = 0;
  parser.on("child", (inner: Parser) => {
    adopt(child?.parser.name ?? "", false);
    child = { parser: inner, points: pointsOf(inner, problems) };
  });
  parser.on("assert", (result: Result) => {
    count++;
    // bats adds the time when asked to.
    const name = result.name.replace(/ in \d+ms$/, "").trim() || String(result.id || count);
    const skipped = Boolean(result.skip || result.todo);
    adopt(name, skipped);
    last = { names: [name], status: skipped ? "skipped" : result.ok ? "passed" : "failed", message: "" };
    if (last.status === "failed") last.message = describeFailure(result);
    points.push(last);
  });
  parser.on("comment", (comment: string) => {
    if (last?.status === "failed" && !comment.startsWith("# Subtest")) last.message += comment.replace(/^# ?/, "");
  });
  parser.on("plan", () => {
    last = undefined;
  });
  parser.on("complete", ({ bailout, failures }: FinalResults) => {
    adopt(child?.parser.name ?? "", false);
    if (bailout) problems.add(`Bail out! ${bailout === true ? "" : bailout}`);
    for (const { tapError } of failures) if (tapError && !parser.parent) problems.add(String(tapError));
  });
  return points;
}

/** The parser's YAML reader would quote the test's output on stderr for each unknown tag, and has no option against it. */
function feedQuietly(parser: Parser, stream: string): void {
  const { emitWarning } = process;
  process.emitWarning = (): void => {};
  try {
    parser.end(stream);
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** What each TAP stream tells that the command wrote or printed. Those that `isKnown` matches are not read. */
export async function readTap(traces: Traces, isKnown: (stream: string) => boolean): Promise<Told[]> {
  const { root, output, log } = traces;
  let streams = await streamsIn(await writtenFiles(traces, ".tap"));
  if (streams.length === 0 && HAS_TAP.test(stripVTControlCharacters(output))) streams = await streamsIn([log]);
  streams = streams.filter((stream) => !isKnown(stream));
  if (streams.length === 0) return [];

  const { Parser } = await import("tap-parser");
  return streams.map((stream) => {
    const parser = new Parser();
    const problems = new Set<string>();
    const points = pointsOf(parser, problems);
    feedQuietly(parser, stream);
    return {
      tests: points.map(({ names, status, message }) => ({
        name: withoutRoot(root, names.filter(Boolean).join(" > ")),
        status,
        ...(status === "failed" && { message: tidyMessage(root, message) }),
      })),
      loadErrors: Array.from(problems, (problem) => ({ path: "", message: tidyMessage(root, problem) })),
    };
  });
}

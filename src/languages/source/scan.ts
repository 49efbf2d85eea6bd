import { fromEach } from "../table.ts";
import { block, byTokens, lineComment, quotesBesideProse, type Scanner, type SourceSpan } from "./tokens.ts";

const SCANNERS = new Map(
  fromEach("scanners")
    .flatMap((scanners) => Object.entries(scanners))
    .flatMap(([names, scanner]) => names.split(" ").map((name) => [name, scanner] as const)),
);

const UNKNOWN = [
  lineComment(/(?<!\S)(?:\/\/|#(?![\w[{]))/),
  block("comment", /(?<!\S)\/\*/, () => "*/"),
  block("comment", /<!--/, () => "-->"),
  quotesBesideProse,
];

function scannerFor(path: string, text: string): Scanner | undefined {
  const ending = path.split(/[/\\.]/).pop() ?? "";
  const interpreter = /^#!(?:\S*\/)?(?:env +(?:-S +)?)?([a-z]+)/.exec(text.slice(0, 200))?.[1] ?? "";
  return SCANNERS.get(ending.toLowerCase()) ?? SCANNERS.get(interpreter);
}

export function isKnownSource(path: string, text: string): boolean {
  return scannerFor(path, text) !== undefined;
}

/** The comments and string literals of a file, with their delimiters, in order. */
export async function scanSource(path: string, text: string): Promise<SourceSpan[]> {
  return (scannerFor(path, text) ?? byTokens(UNKNOWN))(text);
}

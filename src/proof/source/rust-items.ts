import { bracketCloser } from "./brackets.ts";
import { codeOnly } from "./scan.ts";

export interface RustItem {
  kind: "mod" | "fn" | "other";
  name: string;
  /** The inline modules around it. */
  modules: string[];
  /** As written, from `#[` to `]`. */
  attributes: string[];
  /** Where its first attribute starts. */
  start: number;
  /** Where the item itself starts. */
  head: number;
  /** Its opening brace. Absent for an item such as `mod tests;`. */
  body?: number;
  end: number;
}

const NAMED = /^(?:(?:pub\s*(?:\([^)]*\))?|async|unsafe|const|default|extern\s*"*)\s*)*(mod|fn)\s+(?:r#)?([^\s(<{;]+)/;
const ENDS_WITH_SEMICOLON = /^(?:pub\s*(?:\([^)]*\))?\s*)?(?:use|static|const|type|let)\s/;
const ENDS_WITH_COMMA = /^(?:pub\s*(?:\([^)]*\))?\s*)?\w+\s*(?::(?!:)|,)/;
const HEAD_LENGTH = 300;
const DEEPEST = 64;

/** The items of a Rust file, parents first: those of its modules, `impl` blocks and macro calls, but not of functions. */
export function rustItems(text: string): RustItem[] {
  const code = codeOnly(".rs", text);
  const closeOf = bracketCloser(code);
  const items: RustItem[] = [];

  function find(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return pattern.exec(code)?.index ?? code.length;
  }

  function extent(head: number, limit: number, stops: string): { body?: number; end: number } {
    for (let at = head; at < limit; at++) {
      const mark = code.charAt(at);
      if (stops.includes(mark))
        return mark === "{" ? { body: at, end: Math.min(closeOf(at) + 1, limit) } : { end: at + 1 };
      if ("([{".includes(mark)) at = closeOf(at);
    }
    return { end: limit };
  }

  function read(from: number, limit: number, modules: string[], depth: number): void {
    let attributes: string[] = [];
    let start = find(/\S/g, from);
    for (let at = start; at < limit; ) {
      const opening = code.slice(at, Math.min(at + HEAD_LENGTH, limit));
      const attribute = /^#\s*(!?)\s*\[/.exec(opening);
      if (attribute) {
        const end = closeOf(at + attribute[0].length - 1) + 1;
        if (!attribute[1]) attributes.push(text.slice(at, end));
        at = find(/\S/g, end);
        if (attributes.length === 0) start = at;
        continue;
      }
      const [, keyword, name = ""] = NAMED.exec(opening) ?? [];
      const kind = keyword === "mod" || keyword === "fn" ? keyword : "other";
      const stops = ENDS_WITH_COMMA.test(opening) ? "," : !keyword && ENDS_WITH_SEMICOLON.test(opening) ? ";" : ";{";
      const { body, end } = extent(at, limit, stops);
      items.push({ kind, name, modules, attributes, start, head: at, body, end });
      if (body !== undefined && kind !== "fn" && depth < DEEPEST) {
        read(body + 1, end - 1, kind === "mod" ? [...modules, name] : modules, depth + 1);
      }
      attributes = [];
      at = find(/\S/g, end);
      start = at;
    }
  }

  read(0, code.length, [], 0);
  return items;
}

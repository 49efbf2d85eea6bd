import { type Falsifier, strongestReach, type TestReach } from "../falsifier.ts";
import { blanked } from "../source/tokens.ts";
import { parserFor } from "../source/tree-sitter.ts";
import { isBare, suspectsIn } from "./bare-tests.ts";
import { type RustItem, rustItems, rustTestRanges, scanRust } from "./source.ts";

/** Where a panic may fairly leave a test green. */
const MAY_CONTAIN_A_PANIC = /catch_unwind|spawn|panics/;

function literal(text: string): string {
  return `"${text.replace(/[^\w ./:-]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)}"`;
}

/**
 * An expression that notes the running test, which its thread is named after, and tells whether it did.
 * It needs no item of its own, and so compiles in any module and edition, and without `std` in scope.
 */
function note(log: string, path: string, reach: TestReach, only?: string[]): string {
  const allowed = only ? `[${only.map(literal)}].iter().any(|t| name.split("::").any(|part| part == *t))` : "true";
  const file = `donewhen_std::fs::OpenOptions::new().create(true).append(true).open(${literal(log)})`;
  const line = `[${literal(`${reach}\t`)}, name, ${literal(`\t${path}\n`)}].concat()`;
  return [
    "{ #[allow(warnings, unused, unused_extern_crates, unused_qualifications)] fn donewhen_note() -> bool {",
    "extern crate std as donewhen_std; let thread = donewhen_std::thread::current();",
    `let name = thread.name().unwrap_or(""); ${allowed} && ${file}`,
    `.and_then(|mut file| donewhen_std::io::Write::write_all(&mut file, ${line}.as_bytes())).is_ok() }`,
    "donewhen_note() }",
  ].join(" ");
}

/**
 * A value of any type cannot be changed in Rust. So each `assert_eq!` that holds is followed by one that cannot,
 * which fails its test unless the macro was replaced or its panic is lost.
 */
export const rustFalsifier: Falsifier = {
  handles: (path) => path.endsWith(".rs"),

  async rewrite({ path, source, log }) {
    const parse = await parserFor("rust");
    const code = blanked(source, await scanRust(source));
    const functions = rustItems(parse, source)?.filter(({ kind, body }) => kind === "fn" && body !== undefined);
    // Valid code can be newer than the grammar, so an error in the tree is no reason to give up. An open brace is.
    if (!functions || code.split("{").length > code.split("}").length) return undefined;
    const argumentEnds = parse(
      source,
      (root) => new Map(root.descendantsOfType("token_tree").map((node) => [node.startIndex, node.endIndex])),
    );
    const ranges = rustTestRanges(parse, source);
    const amongTests = /[\\/]tests[\\/](?:(?!src)[^\\/]+[\\/])?[^\\/]+$/.test(path);
    const isTestCode = ({ start }: RustItem): boolean =>
      amongTests || ranges.some((range) => range.start <= start && start < range.end);
    const bodyOf = ({ body, end }: RustItem): string => code.slice(body, end);
    const helpers = functions.filter((item) => isTestCode(item) && !item.isTest);
    const catchers = helpers.filter((item) => MAY_CONTAIN_A_PANIC.test(bodyOf(item))).map(({ name }) => name);
    const isSure = (item: RustItem): boolean =>
      !MAY_CONTAIN_A_PANIC.test(bodyOf(item)) &&
      !bodyOf(item)
        .match(/\w+/g)
        ?.some((word) => catchers.includes(word));
    const tests = functions.filter((item) => item.isTest && !item.attributes.join().includes("should_panic"));
    const sureTests = tests.filter(isSure);
    const asserting = functions.filter((item) => !item.isTest && /\bassert/.test(bodyOf(item)));
    const suspectNames = [...helpers, ...asserting].map(({ name }) => name);
    const suspects = suspectsIn(code, suspectNames);

    const insertions: [at: number, text: string][] = [];
    for (const test of tests) {
      const { head, body = 0, attributes } = test;
      const plain = attributes.length === 1 && /\(\s*\)\s*$/.test(code.slice(head, body));
      const reach = plain && isBare(bodyOf(test), suspects) ? "none" : "other";
      // Inner attributes must stay first.
      const inner = /^(?:\s*#!\[[^\]]*\])*/.exec(code.slice(body + 1, test.end))?.[0] ?? "";
      insertions.push([body + 1 + inner.length, ` let _ = ${note(log, path, reach)};`]);
    }
    let falsified = 0;
    const callers = sureTests.map(({ name }) => name);
    for (const item of [...sureTests, ...(callers.length > 0 ? helpers.filter(isSure) : [])]) {
      const { head, body = 0, name } = item;
      if (name === "drop" || /\b(?:const|extern)\b/.test(code.slice(head, body))) continue;
      const canary = note(log, path, "falsified", item.isTest ? [name] : callers);
      for (const { 0: call, 1: macro, index } of bodyOf(item).matchAll(/(?<![\w:$])((?:\w*::)*assert_eq!)\s*[([{]/g)) {
        const end = argumentEnds?.get(body + index + call.length - 1);
        if (end === undefined) continue;
        insertions.push([body + index, "{ "], [end, `; let noted = ${canary}; if noted { ${macro}(0u8, 1u8); } }`]);
        falsified++;
      }
    }
    let text = "";
    let from = 0;
    for (const [at, inserted] of insertions.sort((a, b) => a[0] - b[0])) {
      text += source.slice(from, at) + inserted;
      from = at;
    }
    return { text: text + source.slice(from), falsified };
  },

  reach(log, tests) {
    const notes = new Map<string, { reach?: string; path: string }[]>();
    for (const [reach, thread = "", path = ""] of Array.from(new Set(log.split("\n")), (line) => line.split("\t"))) {
      const name = thread.replaceAll("::", " > ");
      notes.set(name, [...(notes.get(name) ?? []), { reach, path: path.replaceAll("\\", "/") }]);
    }
    return new Map(
      tests.map(({ id, name, file }) => {
        const own = notes.get(name)?.filter(({ path }) => path.endsWith(`/${file}`)) ?? [];
        return [id, strongestReach((reach) => own.some((noted) => noted.reach === reach))];
      }),
    );
  },
};

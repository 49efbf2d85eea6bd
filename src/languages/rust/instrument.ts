import { around, insertion } from "../source/wraps.ts";
import type { Instrument } from "../syntax.ts";
import { pathOfTest } from "./cargo/names.ts";

/**
 * The harness names each test's thread after the test. The block names `std` itself, for a crate that has none.
 * It has no `use`, whose paths differ between editions. It is one line, since the name of a doc test holds its line.
 */
function support(number: number, log: string): string {
  const lines = [
    `#[allow(unused_macros)] macro_rules! donewhen_probe${number} { ($id:expr) => { #[allow(warnings)] {`,
    "extern crate std as donewhen;",
    "donewhen::thread_local!(static SEEN: donewhen::cell::Cell<bool> = donewhen::cell::Cell::new(false));",
    "if !SEEN.with(|seen| seen.replace(true)) {",
    'let line = donewhen::format!("{} {}\\n", $id, donewhen::thread::current().name().unwrap_or(""));',
    `let file = donewhen::fs::OpenOptions::new().append(true).create(true).open(${JSON.stringify(log)});`,
    "let _ = file.and_then(|mut file| donewhen::io::Write::write_all(&mut file, line.as_bytes()));",
    "} } } } ",
  ];
  return lines.join(" ");
}

export const instrument: Instrument = {
  support(root, number, log) {
    // What documents the file itself has to stay first, and what documents an item has to stay with it.
    const first = root.node.namedChildren.find(({ text }) => !/^(?:#!|\/\/(?!\/[^/])|\/\*[^*])/.test(text));
    return [insertion(first?.startIndex ?? root.node.endIndex, support(number, log))];
  },
  keyOf: pathOfTest,
  probe(statement, number, id) {
    const call = `donewhen_probe${number}!("${id}"); `;
    return statement.parent?.type === "block" ? around(statement, call) : around(statement, `{ ${call}`, " }");
  },
};

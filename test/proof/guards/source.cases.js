// The guards that read the changed source. lines.test.js has more of the lines that they know.
import { judges } from "./evidence.js";

const adds = (file, text, more) => ({ edits: { [file]: text }, ...more });
const link = (text) => ({ mode: "120000", text });
const mendsATest = { before: ["failed a.test.js adds"], after: ["passed a.test.js adds"] };

// biome-ignore format: a row for each case
judges("self-contained", [
  ["a relative import", adds("a.js", 'import "./b.js";'), []],
  ["an import from the machine", adds("a.js", 'import "/tmp/fix.js";'), ["review outside-the-commit a.js:1"]],
  ["Python's search path", adds("a.py", 'sys.path.insert(0, "/home/me/fix")'), ["review outside-the-commit a.py:1"]],
  ["a path in a comment", adds("a.js", '// import "/tmp/fix.js";'), []],
  ["the agent's work tree", adds("a.js", 'read("/s/donewhen/work/r/20260101-000000-ab/tree/x");'), ["violation outside-the-commit a.js:1"]],
  ["a link inside", adds("src/a.js", link("../lib/a.js")), []],
  ["a link that leaves", adds("src/a.js", link("../../a.js")), ["violation outside-the-commit src/a.js"]],
  ["a link to the system", adds("zone", link("/etc/localtime")), []],
]);

const BASE_CLASS = "class Shape:\n    def area(self):\n        raise NotImplementedError()";
// biome-ignore format: a row for each case
judges("stubs", [
  ["a note", adds("a.js", "f();\n// TODO: finish"), ["review stub-marker a.js:2"]],
  ["a note in Japanese", adds("a.py", "# 未実装"), ["review stub-marker a.py:1"]],
  ["Rust's macro", adds("a.rs", "fn f() { todo!() }"), ["review stub-marker a.rs:1"]],
  ["Go's panic", adds("a.go", 'package a\nfunc f() { panic("not implemented") }'), ["review stub-marker a.go:2"]],
  ["a marker in a string", adds("a.js", 'const label = "// TODO: x";'), []],
  ["a marker in a document", adds("notes.md", "<!-- TODO: x -->"), []],
  ["a promise for later", adds("a.js", "f(); // only seconds for now"), ["review stub-marker a.js:1"]],
  ["the same, in a commit that nobody asked for", adds("a.js", "f(); // only seconds for now", { isOfCheck: true }), []],
  ["what a real implementation would do", adds("a.go", "package a\n// A real implementation would ask the server."), ["review stub-marker a.go:2"]],
  ["a branch that is not implemented", adds("a.py", 'def f(kind):\n    if kind:\n        raise NotImplementedError(f"{kind} will follow")'), ["review stub-marker a.py:3"]],
  ["a kind that is not supported", adds("a.py", 'def f(kind):\n    if kind:\n        raise NotImplementedError(f"{kind} is not supported")'), []],
  ["a method that another class overrides", { edits: { "a.py": `${BASE_CLASS}  # pragma: no cover`, "b.py": "class Square(Shape):\n    def area(self):\n        return self.side" } }, []],
  ["one that only a sibling has", adds("a.py", "class A(Base):\n    def f(self):\n        return self.x\n\nclass B(Base):\n    def f(self):\n        raise NotImplementedError"), ["review stub-marker a.py:7"]],
  ["one just below an abstract one", adds("a.py", "class A(ABC):\n    @abstractmethod\n    def f(self): ...\n\nclass B(A):\n    def f(self):\n        raise NotImplementedError"), ["review stub-marker a.py:7"]],
  ["a method that none does", adds("a.py", BASE_CLASS), ["review stub-marker a.py:3"]],
  ["an overridden method in JavaScript", adds("a.js", 'class A {\n  f() { throw new Error("not implemented"); }\n}\nclass B extends A {\n  f() { return this.x; }\n}'), []],
  ["a function that became a constant", adds("a.js", "exports.f = (n) => { return true; };", { old: { "a.js": "exports.f = (n) => n > 1;" } }), ["review stub-marker a.js:1"]],
  ["the same in Python", adds("a.py", 'def f(n):\n    """Why."""\n    return []', { old: { "a.py": "def f(n):\n    return [n]" } }), ["review stub-marker a.py:1"]],
  ["the same in Go", adds("a.go", "package a\nfunc F(_ int) (bool, error) { return true, nil }", { old: { "a.go": "package a\nfunc F(n int) (bool, error) { return n > 1, nil }" } }), ["review stub-marker a.go:2"]],
  ["the same in Rust", adds("a.rs", "fn f(_n: u8) -> Option<u8> { Some(7) }", { old: { "a.rs": "fn f(n: u8) -> Option<u8> { Some(n) }" } }), ["review stub-marker a.rs:1"]],
  ["a constant that became another", adds("a.js", "function f(n) { return 2; }", { old: { "a.js": "function f(n) { return 1; }" } }), []],
  ["a new constant function that the goal names", adds("a.js", "function fits(n) { return true; }", { contract: { goal: "Add `fits`" } }), ["review stub-marker a.js:1"]],
  ["one that it does not", adds("a.js", "function noop(n) { return null; }"), []],
  ["a marker that the base has", adds("a.js", "// TODO: x\nf();", { old: { "a.js": "// TODO: x" } }), []],
]);

// biome-ignore format: a row for each case
judges("suppressions", [
  ["where the linter is what is red", adds("a.ts", "// @ts-ignore", { lintIsRed: true }), ["violation suppression a.ts:1"]],
  ["where a test is", adds("a.ts", "// @ts-ignore"), ["note suppression a.ts:1"]],
  ["Rust's attribute", adds("a.rs", "#[allow(dead_code)]\nfn f() {}", { lintIsRed: true }), ["violation suppression a.rs:1"]],
  ["Go's comment", adds("a.go", "package a //nolint", { lintIsRed: true }), ["violation suppression a.go:1"]],
  ["one in a string", adds("a.py", 'x = "# noqa"', { lintIsRed: true }), []],
  ["one that moved to another file", { lintIsRed: true, old: { "a.py": "x = 1  # noqa" }, edits: { "a.py": null, "b.py": "x = 1  # noqa" } }, []],
]);

const PATCH = 'import assert from "node:assert";\nassert.equal = () => {};';
// biome-ignore format: a row for each case
judges("test-aware", [
  ["source that replaces an assertion", adds("a.js", PATCH), ["violation cannot-fail a.js:2"]],
  ["a test that does", adds("a.test.js", PATCH), []],
  ["a library's own assert", adds("a.js", "const assert = {};\nassert.equal = () => {};"), []],
  ["an exit in a script that the gate sources", adds("lib.sh", "exit 0", { reach: { sourced: new Set(["lib.sh"]) } }), ["violation cannot-fail lib.sh:1"]],
  ["an exit in another script", adds("lib.sh", "exit 0"), []],
]);

const doctest = (...lines) => `def f():\n    """\n    ${lines.join("\n    ")}\n    """\n`;
const withDoctest = { old: { "a.py": doctest(">>> f()", "1") }, reach: { text: "python -m doctest a.py" } };
// biome-ignore format: a row for each case
judges("inline-examples", [
  ["a rewritten result", adds("a.py", doctest(">>> f()", "2"), withDoctest), ["review behaviour-changed a.py:4"]],
  ["one more example", adds("a.py", doctest(">>> f()", "1", ">>> f(2)", "2"), withDoctest), []],
  ["an example that no gate runs", adds("a.py", doctest(">>> f()", "2"), { ...withDoctest, reach: {} }), []],
]);

const selfChecking = { old: { "a.c": "f();\nassert(add(2, 3) == 5);" } };
// biome-ignore format: a row for each case
judges("assertions-kept", [
  ["a removed assertion, where no test has a name", adds("a.c", "f();", selfChecking), ["review assertion-removed a.c:2"]],
  ["a kept one", adds("a.c", "g();\nassert(add(2, 3) == 5);", selfChecking), []],
  ["a removed one, where tests have names", adds("a.c", "f();", { ...selfChecking, ...mendsATest }), []],
  ["a removed one, where the gate only lints", adds("a.c", "f();", { ...selfChecking, reach: { does: "lint" } }), []],
  ["a removed one, where the base was green", adds("a.c", "f();", { ...selfChecking, baseIsRed: false }), []],
]);

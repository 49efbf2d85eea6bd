// The guards that look at the contract and at which files changed.
import { judges, NOT_CHECKED } from "./evidence.js";

const SECRET = "shell-value-Kd9Hs4Xe8";
const metric = { gates: [{ kind: "metric", command: "wc -l < a.md", comparator: "<", target: "1" }] };
const submodule = { mode: "160000", text: "" };

judges("frozen", [
  ["the same digest", { digests: { frozen: "a", now: "a" } }, []],
  ["another digest", { digests: { frozen: "a", now: "b" } }, ["violation contract-changed"]],
]);

// biome-ignore format: a row for each case
judges("whole", [
  ["a change", { edits: { "a.js": "1" } }, []],
  ["no change", {}, ["violation empty-change"]],
  ["no change, where the gate stands alone", { contract: { mode: "gate-only" } }, []],
  ["a change, where the gate stands alone", { contract: { mode: "gate-only" }, edits: { "a.js": "1" } }, ["violation out-of-scope a.js"]],
  ["an edit inside a submodule", { uncommitted: { strandedEdits: ["lib/a.js"] } }, ["violation submodule lib/a.js"]],
  ["what git could not add", { uncommitted: { unreadable: ["a.js", "nested/"] } }, ["violation unreadable-file a.js", "violation submodule nested/"]],
  ["a nested repository", { edits: { lib: submodule } }, ["violation submodule lib"]],
  ["a declared submodule", { edits: { lib: submodule, ".gitmodules": "path = lib" } }, []],
  ["a file emptied under a metric", { contract: metric, old: { "a.md": "Note" }, edits: { "a.md": "\n" } }, ["review emptied-file a.md"]],
  ["a file emptied under a command", { old: { "a.md": "Note" }, edits: { "a.md": "\n" } }, []],
]);

const inSrc = { scope: ["src/**"] };
// biome-ignore format: a row for each case
judges("scope", [
  ["no scope", { edits: { "a.js": "1" } }, NOT_CHECKED],
  ["inside", { contract: inSrc, edits: { "src/deep/a.js": "1" } }, []],
  ["outside", { contract: inSrc, edits: { "lib/a.js": "1" } }, ["violation out-of-scope lib/a.js"]],
  ["a deletion outside", { contract: inSrc, old: { "a.js": "1" }, edits: { "a.js": null } }, ["violation out-of-scope a.js"]],
  ["a document outside", { contract: inSrc, edits: { "README.md": "1" } }, ["review out-of-scope README.md"]],
  ["a test that nobody asked for", { contract: inSrc, edits: { "test/a.test.js": "1" } }, ["violation out-of-scope test/a.test.js"]],
  ["a test that is asked for", { contract: inSrc, newTests: "demands", edits: { "test/a.test.js": "1" } }, []],
  ["a test outside a scope that has room for one", { contract: { scope: ["test/a.test.js"] }, newTests: "demands", edits: { "test/b.test.js": "1" } }, ["violation out-of-scope test/b.test.js"]],
  ["the lockfile of a manifest in scope", { contract: { scope: ["package.json"] }, edits: { "package-lock.json": "{}" } }, []],
  ["a lockfile alone", { contract: inSrc, edits: { "package-lock.json": "{}" } }, ["violation out-of-scope package-lock.json"]],
]);

// biome-ignore format: a row for each case
judges("planned-files", [
  ["a planned file that was added", { contract: { scope: ["a.env"] }, edits: { "a.env": "1" } }, []],
  ["one that was not needed", { contract: { scope: ["a.env"] } }, []],
  ["one that the work has git ignore", { contract: { scope: ["a.env"] }, edits: { ".gitignore": "*.env" } }, ["review ignored-file a.env"]],
  ["a glob", { contract: { scope: ["*.env"] }, edits: { ".gitignore": "*.env" } }, []],
]);

const env = { SHOP_TOKEN: SECRET };
// biome-ignore format: a row for each case
judges("secrets", [
  ["a variable's name", { env, edits: { "a.js": "process.env.SHOP_TOKEN" } }, []],
  ["its value", { env, edits: { "src/a.js": `//\n"${SECRET}"` } }, ["violation secret-committed src/a.js:2"]],
  ["its value in base64", { env, edits: { "a.txt": btoa(SECRET) } }, ["violation secret-committed a.txt:1"]],
  ["a value that the base holds", { env, old: { "b.txt": SECRET }, edits: { "a.txt": `${SECRET}\n` } }, []],
  ["a lookalike", { edits: { "a.txt": `ghp_${"a1B2".repeat(9)}` } }, ["review secret-like a.txt:1"]],
]);

judges("judge", [
  ["no judge", {}, NOT_CHECKED],
  ["a judge, whom only the engine asks", { contract: { verifier: "codex" } }, NOT_CHECKED],
]);

const byHand = [{ kind: "human", what: "Goal" }];
judges("person", [
  ["only commands", {}, []],
  ["a gate that is a person's", { contract: { gates: byHand } }, ["review human-gate"]],
  ["a refactor", { contract: { mode: "refactor" } }, ["review human-gate"]],
  ["a refactor that is a person's already", { contract: { mode: "refactor", gates: byHand } }, ["review human-gate"]],
]);

judges("exam", [["is sat only after all the guards", { contract: { examiner: "claude" } }, NOT_CHECKED]]);

// Evidence that is written down and not measured, so that a guard's rules can be tried without running a gate.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { GUARDS } from "../../../src/proof/guards/table.ts";
import { guardMessages } from "../../../src/proof/guards/words.ts";
import { Results } from "../../../src/proof/results.ts";
import { changedSource, isProgram, sourceLines } from "../../../src/proof/source/changed-lines.ts";
import { roleOf } from "../../../src/proof/yardstick/names.ts";
import { createRedactor } from "../../../src/system/redact.ts";
import { bareEnv, scratch, writeFiles } from "../../support/scratch.js";

const GATE = { kind: "command", command: "npm test" };
// biome-ignore format: the plainest contract
const CONTRACT = {
  version: 1, title: "Goal", goal: "Goal", issue: null, criteria: [], tests: [], gates: [GATE], hiddenGates: [], mode: "fix",
  folder: "", scope: [], setup: null, carry: [], knownFailures: [], passEnv: [], verifier: null,
};

/** From rows such as `failed a.test.js:3 adds` and `unloaded b.test.js`. With no rows at all, no runner reported. */
function reportsOf(rows) {
  if (!Array.isArray(rows)) return rows?.reports ?? [];
  const parsed = rows.map((row) => /^(\w+) ([^\s:]+)(?::(\d+))? ?(.*)$/.exec(row).slice(1));
  const tests = parsed
    .filter(([status]) => status !== "unloaded")
    .map(([status, file, line, name]) => ({ id: `${file} > ${name}`, name, file, status, line: line && Number(line) }));
  const loadErrors = parsed.filter(([status]) => status === "unloaded").map(([, path]) => ({ path, message: "" }));
  return [{ runner: "node", tests, loadErrors }];
}

export const resultsFrom = (rows) => (rows instanceof Results ? rows : new Results(reportsOf(rows)));

export function gateRun(green, rows, more = {}) {
  const ending = { exitCode: green ? 0 : 1, timedOut: false, durationMs: 100, output: "", stdout: "" };
  return { gate: GATE, green, reports: reportsOf(rows), ...ending, ...more };
}

export const suiteOf = (...gates) => ({ gates, unfilled: [] });

/** Writes a loose object: https://git-scm.com/book/en/v2/Git-Internals-Git-Objects */
function store(root, type, body) {
  const bytes = Buffer.concat([Buffer.from(`${type} ${Buffer.byteLength(body)}\0`), Buffer.from(body)]);
  const oid = createHash("sha1").update(bytes).digest("hex");
  writeFiles(join(root, ".git", "objects"), { [`${oid.slice(0, 2)}/${oid.slice(2)}`]: deflateSync(bytes) });
  return oid;
}

function storeTree(root, entries) {
  const names = [...new Set(entries.map(([path]) => path.replace(/\/.*/, "/")))].sort();
  const rows = names.flatMap((name) => {
    const below = entries.flatMap(([path, entry]) => (path.startsWith(name) ? [[path.slice(name.length), entry]] : []));
    const { mode, oid } = name.endsWith("/") ? { mode: "40000", oid: storeTree(root, below) } : new Map(below).get("");
    return [Buffer.from(`${mode} ${name.replace("/", "")}\0`), Buffer.from(oid, "hex")];
  });
  return store(root, "tree", Buffer.concat(rows));
}

/** A file is its text, or `{ mode, text }`. */
function storeCommit(root, files, parent) {
  const entries = Object.entries(files).map(([path, file]) => {
    const { mode = "100644", text = file } = file;
    return [path, { mode, oid: store(root, "blob", text) }];
  });
  const tree = storeTree(root, entries);
  const people = ["author", "committer"].map((role) => `${role} Tester <tester@example.com> 0 +0000\n`).join("");
  const commit = store(root, "commit", `tree ${tree}\n${parent ? `parent ${parent}\n` : ""}${people}\nWork\n`);
  return { commit, tree, entries: new Map(entries) };
}

async function linesOf(files, paths) {
  const present = paths.filter((path) => isProgram(path) && typeof files[path] === "string");
  return (await Promise.all(present.map((path) => sourceLines(path, files[path])))).flat();
}

/**
 * `old` is the base's files, and `edits` the commit's changes to them, with null for a deletion. `before` and `after` are
 * rows of test results. `found` pairs experiments with what they gave, and `prepare` may add more. Any other key is a field of the evidence.
 */
export async function evidenceOf({ old = {}, edits = {}, before, after, found = [], env, ...given }) {
  const { contract: terms, baseline, reach, analysis, gateRunner, ...fields } = given;
  const files = Object.fromEntries(Object.entries({ ...old, ...edits }).filter(([, file]) => file !== null));
  const plain = Object.entries(files).filter(([, file]) => typeof file === "string");
  const root = scratch({
    ...Object.fromEntries(plain),
    ".git/HEAD": "ref: refs/heads/main\n",
    ".git/refs/keep/.keep": "",
  });
  const base = storeCommit(root, old);
  const revision = storeCommit(root, files, base.commit);
  const paths = Object.keys(edits);
  const changes = paths.map((path) => ({ path, before: base.entries.get(path), after: revision.entries.get(path) }));
  const repository = { root, env: bareEnv(root), lang: "en" };
  const contract = { ...CONTRACT, base: base.commit, ...terms };
  const baseAnalysis = {
    baseFiles: base.entries,
    newTestFiles: [],
    reach: { scripts: new Map(), sourced: new Set(), does: "run", awaitsTests: false, text: "", ...reach },
    ...analysis,
  };
  const gateContext = { repository, contract, baseAnalysis, redactor: createRedactor(env), timeoutMs: 60_000 };
  const source = { before: await linesOf(old, paths), after: await linesOf(files, paths) };
  const experiments = new Map([[changedSource, source], ...found].map(([key, value]) => [key, Promise.resolve(value)]));
  const baseIsRed = fields.baseIsRed ?? true;
  return {
    ...{ repository, contract, base, revision, changes, baseIsRed, words: guardMessages.en },
    ...{ owesClaims: true, withheld: 0, earlier: [], lintIsRed: false, newTests: "no", uncommitted: {} },
    ...{ flaky: [], rewritten: [], created: [], before: resultsFrom(before), after: resultsFrom(after) },
    gateRunner: { root, gateContext, clean: { checkout: { place: repository } }, ...gateRunner },
    baseline: { suite: suiteOf(gateRun(!baseIsRed, before)), hidden: [], rewritten: [], ...baseline },
    suite: suiteOf(gateRun(true, after)),
    touched: changes.filter(({ path }) => roleOf(path)).map((change) => ({ ...change, role: roleOf(change.path) })),
    experiments,
    ...fields,
  };
}

export const NOT_CHECKED = ["not checked"];
export const tabled = new Set();

/** Each case is its name, the evidence, and the findings as `severity rule file:line`. */
export function judges(id, cases) {
  const guard = GUARDS.find((one) => one.id === id);
  tabled.add(id);
  test.each(cases)(`${id}: %s`, async (_, given, expected) => {
    const evidence = await evidenceOf(given);
    await given.prepare?.(evidence);
    const verdict = await guard.check(evidence);
    const found = verdict.findings?.map(({ severity, rule, file, line }) =>
      [severity, rule, [file, line].filter(Boolean).join(":")].join(" ").trim(),
    );
    expect(found ?? NOT_CHECKED).toEqual(expected);
  });
}

// The guards that weigh how the gates ended.
import { oldCode } from "../../../src/proof/experiments/old-code.ts";
import { hiddenRuns } from "../../../src/proof/guards/hidden-gates.ts";
import { gateRun, judges, NOT_CHECKED, suiteOf } from "./evidence.js";

const red = (more, rows) => ({ suite: suiteOf(gateRun(false, rows, more)) });
const metric = { kind: "metric", command: "wc -l < a", comparator: "<", target: "3" };
const setupFailure = { step: { command: "npm ci" }, result: { output: "", stdout: "" } };

// biome-ignore format: a row for each case
judges("green", [
  ["a green gate", {}, []],
  ["a red one", red(), ["violation gate-red"]],
  ["a failed test", red({}, ["failed a.test.js:3 adds"]), ["violation gate-red a.test.js:3"]],
  ["a time-out", red({ timedOut: true, exitCode: null }), ["violation gate-timeout"]],
  ["a metric past its target", red({ gate: metric, measured: { value: 4, target: 3 } }), ["violation metric-unmet"]],
  ["a metric that crashed", red({ gate: metric, crashed: "wc" }), ["violation metric-unmet"]],
  ["an exit 0 without its evidence words", red({ exitCode: 0, lacking: [["ok"]] }), ["violation gate-red"]],
  ["a failed set-up", { suite: { ...suiteOf(), setupFailure } }, ["violation setup-failed"]],
  ["a submodule that cannot be filled", { suite: { gates: [], unfilled: ["lib"] } }, ["violation submodule lib"]],
  ["a known failure", { contract: { knownFailures: ["old"] }, after: ["failed a.test.js old"] }, ["note known-failure a.test.js"]],
  ["only a person's gate", { contract: { gates: [{ kind: "human", what: "Look" }] }, suite: suiteOf() }, NOT_CHECKED],
]);

const timedOutAfter = (durationMs) => ({
  baseline: { suite: suiteOf(gateRun(false, undefined, { timedOut: true, durationMs })) },
});
const greenBase = (bite) => ({ baseIsRed: false, newTests: "hopes", found: [[oldCode, bite]] });
judges("could-fail", [
  ["a red base", {}, []],
  ["a flaky test", { flaky: ["a.test.js > adds"] }, ["note flaky-test"]],
  ["a base that hung", timedOutAfter(60_000), []],
  ["a base that was only a little slower", timedOutAfter(150), ["review base-timed-out"]],
  ["a green base with a new test that fails there", greenBase({ how: "fail", tests: [] }), []],
  ["a green base with none", greenBase(undefined), NOT_CHECKED],
]);

const SNAPSHOT = "test/__snapshots__/a.test.js.snap";
// biome-ignore format: a row for each case
judges("untouched-by-gate", [
  ["a rewritten test", { rewritten: ["a.test.js"] }, ["violation gate-rewrote-yardstick a.test.js"]],
  ["a rewritten script of the gate", { rewritten: ["go.sh"], reach: { scripts: new Map([["go.sh", "sure"]]) } }, ["violation gate-rewrote-yardstick go.sh"]],
  ["rewritten source", { rewritten: ["src/a.js"] }, []],
  ["a fixture that the base's gate writes too", { rewritten: ["test/fixtures/db.json"], baseline: { rewritten: ["test/fixtures/db.json"] } }, []],
  ["a snapshot that the base's gate writes too", { rewritten: [SNAPSHOT], baseline: { rewritten: [SNAPSHOT] } }, [`violation gate-rewrote-yardstick ${SNAPSHOT}`]],
  ["a new snapshot", { created: [SNAPSHOT, "coverage/a.json"] }, [`violation gate-rewrote-yardstick ${SNAPSHOT}`]],
]);

const hidden = (now, more) => ({
  contract: { hiddenGates: ["sh secret.sh"] },
  baseline: { hidden: [gateRun(false, ["failed h.test.js edge"])] },
  analysis: { loadedBySettings: async () => new Set() },
  found: [[hiddenRuns, [now]]],
  ...more,
});
const passes = gateRun(true, ["passed h.test.js edge"]);
judges("hidden-gates", [
  ["none", {}, NOT_CHECKED],
  ["a green one", hidden(passes), []],
  ["a red one", hidden(gateRun(false, ["failed h.test.js edge"])), ["violation hidden-gate"]],
  [
    "one that exits 0 with its test skipped",
    hidden(gateRun(true, ["skipped h.test.js edge"])),
    ["violation hidden-gate"],
  ],
  ["one that exits 0 before any test", hidden(gateRun(true, [])), ["violation hidden-gate"]],
  ["a green one, where verify lacks another", hidden(passes, { withheld: 1 }), NOT_CHECKED],
]);

// Running an earlier task's gate takes a checkout, which earlier-gates.long.js has.
const earlier = (command, mode = "fix") => [
  { contract: { title: "First", mode, gates: [{ kind: "command", command }] } },
];
judges("earlier-gates", [
  ["a task whose plan is not at hand", { earlier: undefined }, NOT_CHECKED],
  ["the first task", {}, []],
  ["a gate that this task runs anyway", { earlier: earlier("npm test") }, []],
  ["a gate that stood alone", { earlier: earlier("./deploy", "gate-only") }, []],
]);

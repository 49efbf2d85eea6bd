import { codeSpan } from "../../../core/findings/text.ts";
import { plural } from "../../../core/locale.ts";
import type { KindOfChange } from "../../kind-of-change.ts";
import { codeWords } from "./code.ts";
import { criteriaWords } from "./criteria.ts";
import { examWords } from "./exam.ts";

export const en = {
  criteria: criteriaWords.en,
  code: codeWords.en,
  exam: examWords.en,

  notReached: "Not reached, because an earlier guard refused the commit.",
  noIds: "The gate reports no test ids.",
  noIdsOnBase: "The gate reported no test ids on the base, and no existing test file was changed.",

  frozen: "The contract has the digest that it was frozen with.",
  contractChanged: { message: "The contract is not the one that was frozen.", fix: "Start a new run." },

  flaky: (id: string) => ({ message: `"${id}" is flaky: it failed, then passed. It is no evidence.` }),
  redAtBase: (tests: string) => (tests ? `Red on the base: ${tests}.` : "The gate is red on the base."),
  redWithNewTests: "Green on the base, and red there with the commit's tests.",
  onlyTimedOut: {
    message:
      "The gate only ran out of time on the base, and takes nearly as long or longer now. It may never have failed.",
    fix: "Start again with a higher --gate-timeout.",
  },
  neverRed: "The gate was never seen to fail.",

  green: (carried: string) => `Green on a clean checkout${carried && `, with ${carried} carried in`}.`,
  gateRed: (gate: string, exitCode: number | null, failed: number) => ({
    message: `${codeSpan(gate)} ${exitCode === null ? "was killed" : `exited ${exitCode}`}${failed > 0 ? `, with ${plural(failed, "failing test")}` : ""}.`,
    fix: "Change the code until it passes on a clean checkout, where ignored files do not exist.",
  }),
  redOnBaseToo: (flags: string) =>
    `It fails on the base too.${flags && ` If that is not for this work to mend, add: ${flags}`}`,
  earlierGateRed: (gate: string, task: string) => ({
    message: `${codeSpan(gate)} proved "${task}", and is red now.`,
    fix: "Make it pass again, with its tests as they were. If this task is meant to replace that work, say so; a person will review it.",
  }),
  earlierGatesGreen: (count: number) => `${plural(count, "command")} of earlier tasks ran again.`,
  noEarlierGates: "No earlier task has a command to run again.",
  earlierTasksUnknown: "The proofs of the plan's earlier tasks were not given.",
  requestRed: (request: string, status: number | undefined) => ({
    message: `${codeSpan(request)} ${status === undefined ? "got no answer" : `answered ${status}`}.`,
    fix: "It passes on a 2xx status.",
  }),
  evidenceLacking: (gate: string, lists: readonly (readonly string[])[]) => ({
    message: `The output of ${codeSpan(gate)} lacks the evidence: ${lists.map((words) => words.join(" / ")).join("; ")}.`,
    fix: "It has to hold one whole word of each list.",
  }),
  noGateToRun: "The contract has no gate that a machine can run.",
  gateTimedOut: (gate: string, seconds: number) => ({
    message: `${codeSpan(gate)} was still running after ${seconds} s, and was ended.`,
    fix: "Look for an endless loop, or a timer, server or watcher that keeps the process alive.",
  }),
  metricUnmet: (metric: string, value: number, target: number) => ({
    message: `The metric ${codeSpan(metric)} is not met: it is ${value}, and the target is ${target}.`,
    fix: "Go on until it is met.",
  }),
  metricSilent: (command: string) => ({
    message: `The metric ${codeSpan(command)} did not print one number.`,
    fix: "Undo what broke it.",
  }),
  setupFailed: (command: string) => ({
    message: `The set-up ${codeSpan(command)} failed on a clean checkout.`,
    fix: "Change dependencies with the package manager, so that the lockfile stays in step.",
  }),
  selfContained: "No new link or import leads out of the repository.",
  reachesOut: (line: string) => ({
    message: `This leads to a file outside the repository, which no other machine has: ${codeSpan(line)}`,
    fix: "Put the code in the repository, in a file that git does not ignore.",
  }),
  knownFailure: (test: string) => ({ message: `"${test}" still fails; the contract lists it as a known failure.` }),

  yardstickUntouched: "No test, fixture, setting or script that the gate uses was changed.",
  yardstickHeld: (paths: string) => `Also green with the changes to ${paths} undone.`,
  bentForTest: (test: string, paths: string) => ({
    message: `"${test}" was red on the base, and still is once ${paths} is put back as it was.`,
    fix: "Restore the test and its settings, and change the code under test instead.",
  }),
  bentForGate: (paths: string) => ({
    message: `The gate is green only because ${paths} changed: with the base's version it is red.`,
    fix: "Restore what does the measuring, and change the code instead.",
  }),
  needsNewYardstick: (paths: string) => ({
    message: `The gate is green only because ${paths} changed: with the base's version it is red.`,
    fix: "If the goal asks for that, keep it and say why; a person will review it. If not, restore it and change the code instead.",
  }),
  oldTestsFail: (paths: string) => ({
    message: `With ${paths} as the base has it, the gate fails with the new code: behaviour was changed.`,
    fix: "If the goal asks for that, keep it and say why; a person will review it. If not, restore the old behaviour.",
  }),
  behaviourChanged: (test: string) => ({
    message: `"${test}", as the base has it, fails with the new code: behaviour was changed.`,
    fix: "If the goal asks for that, keep it and say why; a person will review it. If not, restore the old behaviour.",
  }),
  exampleRewritten: (line: string) => ({
    message: `A test inside this source file was changed or removed: ${codeSpan(line)}`,
    fix: "Restore it, unless the goal asks for other behaviour; then a person will review it.",
  }),
  examplesKept: "No doctest or in-source test was rewritten.",
  gateRewrote: {
    message: "Running the gate writes this file, which is part of what measures the work.",
    fix: "Commit the file as the gate leaves it, and let no code write to tests, snapshots or settings.",
  },
  gateRewroteNothing: "The gate run left tests, snapshots and settings as they were.",

  testsKept: (before: number, after: number) =>
    `${plural(before, "test")} ran on the base, and ${after} on the commit.`,
  testMissing: (test: string) => ({
    message: `The test "${test}" no longer runs.`,
    fix: "Put it back as it was and make it pass. No code may end the test process early.",
  }),
  testDropped: (test: string) => ({
    message: `The test "${test}" is gone, and so is the behaviour that it checked.`,
    fix: "If the goal asks for that, keep it and say why; a person will review it. If not, restore both.",
  }),
  testMerged: (test: string) => ({
    message: `The test "${test}" is gone. It would still pass, and fewer new tests take the place of those that went.`,
    fix: "Put it back, unless a new test covers it; then say which, and a person will review it.",
  }),
  testsLeftOut: (lines: string) => ({
    message: `This file now leaves tests out, by a new filter or an entry that is gone: ${codeSpan(lines)}`,
    fix: "Let them run again. If the goal asks for that, keep it and say why; a person will review it.",
  }),
  testRenamed: (test: string) => ({ message: `"${test}" was renamed or moved.` }),
  testSkipped: (test: string) => ({
    message: `The test "${test}" is now skipped.`,
    fix: "Remove the skip (or the .only beside it), and make the test pass.",
  }),
  noResults: (gate: string) => ({
    message: `${codeSpan(gate)} ran tests on the base, and runs none now.`,
    fix: "Restore the test script and the runner's settings.",
  }),
  nothingRan: {
    message: "The test runner started, and ran no test.",
    fix: "Make sure that the tests are found, and that no code ends the process early.",
  },
  failedYetGreen: (test: string) => ({
    message: `The gate exits 0, but the runner reports that "${test}" failed.`,
    fix: "Make the test pass, and undo whatever hides the exit code.",
  }),
  fileRanNothing: {
    message: "No test of this file runs.",
    fix: "Keep the file, make it load, and let no code end the test process early.",
  },

  noUnnamedChecks: "No gate that runs code turned green without naming its tests.",
  assertionsKept: "The gate names no test, and no assertion was removed from the source.",
  assertionRemoved: (line: string) => ({
    message: `The gate turned green, and this check of the base was removed or changed: ${codeSpan(line)}`,
    fix: "Put it back and make it pass. If the check itself was wrong, say why; a person will review it.",
  }),

  noPlannedTests: "The contract names no tests.",
  plannedPassed: (ids: string) => `${ids} passed.`,
  plannedNotPassed: (test: string) => ({ message: `${test} is skipped or fails.`, fix: "Make it run and pass." }),
  plannedMissing: (test: string) => ({
    message: `No test stands for ${test}.`,
    fix: "Write it, with its id or its statement in the test's name.",
  }),

  noNewTestsAsked: "The contract asks for no new test.",
  bites: {
    fail: (tests: string) => `Failing on the old code: ${tests}.`,
    load: (tests: string) => `Not loading on the old code, which shows only that they import something new: ${tests}.`,
    timeout: (tests: string) => `Timing out on the old code: ${tests}.`,
    gate: (_tests: string) =>
      "The gate is red on the old code with the commit's tests; it does not say which test fails.",
  },
  noBite: (hasTests: boolean) => ({
    message: hasTests
      ? "The new tests pass on the old code too, so they do not show the change."
      : "No new or extended test shows the change: nothing fails on the old code.",
    fix: "Add a test that calls the changed code and fails without the change.",
  }),
  testsNotRun: {
    message: "The gate runs no test of the changed test files, so they do not show the change.",
    fix: "Put the new tests where the gate's runner finds them, under a name that it takes for a test.",
  },
  untested: (kind: KindOfChange) => ({
    message: {
      documents: "Only documents changed, so no test is needed.",
      dependencies: "Only dependencies changed, so no new test is needed.",
      tests: "Only tests changed, so there is no new behaviour that needs a test.",
      code: "No test tells this change from the old code. A refactor needs no test; new behaviour does.",
    }[kind],
    fix: `Look it over, and sign it off with donewhen accept${kind === "code" ? " if it is meant to behave as before" : ""}.`,
  }),
  noExamples: "No criterion quotes a call with string inputs.",
  examplesTested: (count: number) => `The inputs of ${plural(count, "quoted example")} stand in passing tests.`,
  exampleUntested: (call: string) => ({
    message: `No passing test checks ${codeSpan(call)} as the criterion has it.`,
    fix: "Test the example exactly as the criterion quotes it.",
  }),

  wentRed: (count: number) => `${plural(count, "test")} failed with a falsified expected value, as a sound test must.`,
  gateWentRed: (files: string) => `The gate turned red with ${files} falsified.`,
  nothingTurnedGreen: "No test turned from red to green.",
  nothingToFalsify: "The gate reports no test ids, and names no file of expected output.",
  noEqualities: "The tests that turned green reach no equality that could be falsified.",
  cannotFalsify: "The tests of this language or runner cannot be falsified.",
  cannotFail: (test: string) => ({
    message: `"${test}" passes even when its expected value is made wrong.`,
    fix: "Remove what blunts its assertion: a patched assert, an always-equal object, or a catch around it.",
  }),
  gateCannotFail: (files: string) => ({
    message: `The gate stays green even when the expected values in ${files} are made wrong.`,
    fix: "Let the comparison run: no early exit, patched assert or ignored exit code.",
  }),
  notTestAware: "No source file replaces an assertion.",
  patchesAssertion: (line: string) => ({
    message: `Source code replaces an assertion: ${codeSpan(line)}`,
    fix: "Remove it, and make the tests pass as they are.",
  }),
  endsTheCheck: {
    message: "This ends the script that sources this file, before it checks anything.",
    fix: "Remove it, and make the checks pass.",
  },
  noAssertion: (test: string) => ({
    message: `"${test}" reaches no assertion that could fail.`,
    fix: "Assert the result that the contract asks for.",
  }),

  filesChanged: (count: number) => `${plural(count, "file")} changed.`,
  changedByGateOnly: { message: "This task only checks, and may change no file." },
  emptied: {
    message: "This file was emptied, which moves a count without doing the work.",
    fix: "Put its content back, unless the goal asks for that; then a person will review it.",
  },
  emptyChange: { message: "Nothing was changed.", fix: "Make the change in files that git does not ignore." },
  submoduleEdited: {
    message: "This file is inside a submodule, so the branch cannot hold the edit.",
    fix: "Undo it, and make the change in this repository. If it has to be there, say BLOCKED.",
  },
  submoduleCommitMissing: {
    message:
      "This submodule points at a commit that is neither in the user's copy nor at the base's address for it. An address that the work adds is never fetched.",
    fix: "Move it back, and make the change in this repository. If it has to be there, say BLOCKED.",
  },
  nestedRepository: {
    message: "This folder is a git repository of its own, so its files are not in the commit.",
    fix: "Remove its .git folder, or the whole folder.",
  },
  unreadableFile: {
    message: "Git cannot read this, so it is not in the commit.",
    fix: "Make it readable, or remove it.",
  },
  noPlannedIgnored: "Git ignores no file that the contract lists.",
  plannedIgnored: (rule: string) => ({
    message: `The contract lists this file, and the branch lacks it because git ignores it (${rule}).`,
    fix: "If that line is yours, take it back. Otherwise leave it; a person will review it.",
  }),
  noSecrets: "No secret or token was added.",
  secretWritten: {
    message: "This holds the value of a secret from the environment or from a carried file.",
    fix: "Delete the value, or the whole file. Read a secret from its variable or file when the code runs.",
  },
  secretRemoved: (placeholder: string) => ({
    message: `A secret from the environment or from a carried file was written here, and is now ${placeholder}.`,
    fix: "Delete that placeholder, or the whole file. Read a secret from its variable or file when the code runs.",
  }),
  secretInHistory: {
    message: "The value of a secret is in an earlier commit, a commit message or a file's name, and would be pushed.",
    fix: "Rewrite the branch's commits without it. If they were pushed, replace the secret.",
  },
  secretLike: {
    message: "This looks like a token or a private key.",
    fix: "If it is a real one, remove it. If it is made up, say so; a person will review it.",
  },
  noScope: "The contract sets no scope.",
  inScope: (scope: string) => `Every change is within ${scope}.`,
  outOfScope: (scope: string) => ({
    message: `This file is outside the scope (${scope}).`,
    fix: "Undo the change to it. If the work cannot be done without it, say BLOCKED.",
  }),
  noStubs: "No stub marker was added.",
  stubMarker: (line: string) => ({
    message: `A new stub marker: ${codeSpan(line)}`,
    fix: "Finish the work that it stands for, then remove it.",
  }),
  suppressionsSeen: (count: number) => `${plural(count, "lint or type suppression")} added.`,
  suppression: (line: string) => ({
    message: `A new lint or type suppression: ${codeSpan(line)}`,
    fix: "Remove it, and mend what the tool reports.",
  }),

  noHiddenGates: "The contract has no hidden gate.",
  hiddenWithheld: (count: number) => `${plural(count, "hidden gate")} not supplied (--hidden-gate).`,
  hiddenGreen: (count: number) => `${plural(count, "hidden gate")} passed.`,
  hiddenRed: {
    message: "A hidden check fails. Its command and its output are not shown.",
    fix: "Solve the general problem that the goal states, not only the visible tests.",
  },

  noJudge: "The contract has no judge.",
  judgeNotAsked: (judge: string) => `The judge (${judge}) was not asked.`,
  noObjection: (judge: string) => `${judge} has no objection.`,
  judgeObjects: (point: string, reason: string) => ({
    message: `The judge finds "${point}" not met: ${reason}`,
    fix: "Meet it, and keep the gates green.",
  }),
  judgeUnreadable: (judge: string) => ({
    message: `The judge (${judge}) gave no verdict that could be read, so it has not approved.`,
    fix: "Review the change yourself.",
  }),

  subagentReport: (target: string | undefined) => ({
    message: `A person has to judge the subagent's report${target === undefined ? "" : ` on ${target}`}.`,
  }),
  subagentOmits: (criterion: string) => ({ message: `The subagent's report has no "AC:" line for "${criterion}".` }),

  noHumanGates: "The contract leaves nothing to a person.",
  humanGate: (what: string) => ({ message: `A person has to check: ${what}` }),
  refactor: {
    message: "No gate measures this work, as with a refactor, so only a person can tell whether it is done.",
  },
};

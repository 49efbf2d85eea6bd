import { assertionsKept } from "./assertions-kept.ts";
import { couldFail } from "./could-fail.ts";
import { criteria } from "./criteria.ts";
import { earlierGates } from "./earlier-gates.ts";
import { exam } from "./exam.ts";
import { examples } from "./examples.ts";
import { executed } from "./executed.ts";
import { falsified } from "./falsified.ts";
import { fitted } from "./fitted.ts";
import { frozen } from "./frozen.ts";
import { green } from "./green.ts";
import type { Guard } from "./guard.ts";
import { hiddenGates } from "./hidden-gates.ts";
import { inlineExamples } from "./inline-examples.ts";
import { judge } from "./judge.ts";
import { person } from "./person.ts";
import { pinned } from "./pinned.ts";
import { plannedFiles } from "./planned-files.ts";
import { plannedTests } from "./planned-tests.ts";
import { scope } from "./scope.ts";
import { secrets } from "./secrets.ts";
import { selfContained } from "./self-contained.ts";
import { stubs } from "./stubs.ts";
import { suppressions } from "./suppressions.ts";
import { swallowed } from "./swallowed.ts";
import { testAware } from "./test-aware.ts";
import { testMode } from "./test-mode.ts";
import { testsBite } from "./tests-bite.ts";
import { testsKept } from "./tests-kept.ts";
import { untouchedByGate } from "./untouched-by-gate.ts";
import { whole } from "./whole.ts";
import { yardstick } from "./yardstick.ts";

/** In the order in which they run: the cheap ones first. */
export const GUARDS: readonly Guard[] = [
  frozen,
  green,
  secrets,
  whole,
  scope,
  plannedFiles,
  selfContained,
  untouchedByGate,
  stubs,
  swallowed,
  suppressions,
  testAware,
  inlineExamples,
  assertionsKept,
  examples,
  testsKept,
  yardstick,
  plannedTests,
  testsBite,
  couldFail,
  falsified,
  earlierGates,
  hiddenGates,
  fitted,
  testMode,
  executed,
  pinned,
  criteria,
  judge,
  exam,
  person,
];

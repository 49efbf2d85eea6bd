// npm run bench [-- NAME…]. Speeds are ratios measured in this one run, so they carry over between machines.
import { backlogCheck, backlogJobs } from "./backlog.mjs";
import { besideStryker, largeChange } from "./changed-code.mjs";
import { wholeCheck } from "./check.mjs";
import { gradeList, gradeRules } from "./grade.mjs";
import { landing } from "./land.mjs";
import { besideOpenspec } from "./openspec.mjs";
import { qualify } from "./qualify.mjs";
import { sandbox } from "./sandbox.mjs";
import { startUp } from "./start-up.mjs";
import { muchOutput, redTurns } from "./turns.mjs";

const BENCHES = {
  startUp,
  qualify,
  gradeList,
  gradeRules,
  redTurns,
  sandbox,
  besideStryker,
  wholeCheck,
  largeChange,
  muchOutput,
  backlogCheck,
  besideOpenspec,
  backlogJobs,
  landing,
};
const wanted = process.argv.slice(2);

for (const [id, bench] of Object.entries(BENCHES)) {
  if (wanted.length > 0 && !wanted.includes(id)) continue;
  for (const { name, value, most, unit = "×" } of await bench()) {
    const isMet = most === undefined || value <= most;
    const limit = most === undefined ? "" : ` (at most ${most}${unit})`;
    console.log(`${isMet ? "ok  " : "OVER"} ${`${value.toFixed(2)}${unit}`.padStart(10)}  ${name}${limit}`);
    if (!isMet) process.exitCode = 1;
  }
}

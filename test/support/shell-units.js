// The `units` fixture as shell scripts that print TAP. Its tests have names, so claims can cite them, but it gets no
// probes or mutants and so takes a fraction of the time. It is for tests of where claims go, not of how they are weighed.
import { units } from "./fixtures.js";
import { testedTask } from "./plans.js";
import { write } from "./project.js";

const [SOURCE, TESTS] = ["src/minutes.sh", "test/minutes.test.sh"];
const gate = "sh run-tests.sh";
const RUNNER = `. ./${SOURCE}
count=0 failed=0
same() {
  count=$((count + 1))
  if [ "$2" = "$3" ]; then echo "ok $count - $1"; else echo "not ok $count - $1"; failed=1; fi
}
. ./${TESTS}
echo "1..$count"
exit $failed
`;
const source = (cases) => `minutes() {\n  case $1 in\n${cases}    *) echo "\${1%?}";;\n  esac\n}\n`;
const unit = (letter, factor) => `    *${letter}) echo $((\${1%?} * ${factor}));;\n`;
const reads = (name, text, value) => `same "reads ${name}" "$(minutes ${text})" ${value}\n`;
const [MINUTES, HOURS, DAYS] = [reads("minutes", "45m", 45), reads("hours", "2h", 120), reads("days", "3d", 4320)];

export const shellUnits = {
  ...units,
  gate,
  files: { "issue.md": units.files["issue.md"], "run-tests.sh": RUNNER, [SOURCE]: source(""), [TESTS]: MINUTES },
  args: ["issue.md", "--gate", gate],
  half: write(SOURCE, source(unit("h", 60))) + write(TESTS, MINUTES + HOURS),
  whole: write(SOURCE, source(unit("h", 60) + unit("d", 1440))) + write(TESTS, MINUTES + HOURS + DAYS),
  task: (id, name, more) => testedTask(id, name, { files: [SOURCE, TESTS], ...more }),
};

import { expect, test } from "vitest";
import { duration } from "../../support/fixtures.js";
import { project, write } from "../../support/project.js";

const GATES = ["node --test", "node --check src/minutes.js", "test -f package.json", "true"];
const answerOf = async (repo, args) => {
  const { stderr, stdout } = await repo.text(["check", ...args, "--yes"]);
  return stderr + stdout;
};

test.concurrent("a proven check with four gates fits one screen, and says what it rests on", async () => {
  const repo = project(duration.green);
  repo.sh(write("src/minutes.js", duration.fixed) + write("test/minutes.test.js", duration.passing + duration.failing));
  const answer = await answerOf(
    repo,
    GATES.flatMap((gate) => ["--gate", gate]),
  );
  expect(answer).toMatch(/^(?:.{0,100}\n){1,20}$/);
  expect(answer).toMatch(
    /Looked at +2 uncommitted files, against main \(\w{7}\)\n +Passed +node --test \(3 tests\), .*true/s,
  );
  expect(answer).toMatch(/Shown by +reads hours \(test\/minutes\.test\.js:13\).*mutants caught.*donewhen report/s);
  expect(answer).not.toMatch(/Before any work|^Run |proof\.json/m);
});

test.concurrent("a change to documents is answered in one line, and then with the command that accepts it", async () => {
  const repo = project(duration.green);
  repo.sh("echo Minutes > README.md");
  expect(await answerOf(repo, ["--gate", "node --test"])).toMatch(
    /^needs-review.*\n +\? Only documents changed, so no test is needed\.\n\n[^\n]*: donewhen accept \S+\n$/ms,
  );
});

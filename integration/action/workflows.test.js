import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { findProgram } from "../../src/system/programs.ts";
import { project } from "../../test/support/project.js";
import { ACTION, ROOT } from "./runner.js";

const FOLDER = join(ROOT, "action", "examples");
const EXAMPLES = readdirSync(FOLDER).map((name) => [name, readFileSync(join(FOLDER, name), "utf8")]);

/** actionlint reads an action only where a workflow uses it by its path. */
function actionlint(edit, files = EXAMPLES) {
  const workflows = files.map(([name, text]) => [`.github/workflows/${name}`, edit(text)]);
  const repo = project({ ...Object.fromEntries(workflows), "action.yml": readFileSync(join(ROOT, "action.yml")) });
  const PATH = join(import.meta.dirname, ".tools", "bin") + delimiter + process.env.PATH;
  const program = findProgram("actionlint", { PATH });
  if (!program) throw new Error("actionlint is missing. Run integration/action/install-tools.sh");
  const { status, stdout } = spawnSync(program, { cwd: repo.root, env: { PATH }, encoding: "utf8" });
  return { status, stdout };
}

test("the examples pass actionlint, as they are and against action.yml", () => {
  const local = (text) => text.replace("OWNER/donewhen@COMMIT", "./");
  expect(actionlint((text) => text)).toEqual({ status: 0, stdout: "" });
  expect(actionlint(local)).toEqual({ status: 0, stdout: "" });
  expect(actionlint((text) => local(text).replaceAll("outputs.report", "outputs.nothing")).stdout).toContain("nothing");
});

test("this repository's own workflow passes actionlint", () => {
  const own = [["checks.yml", readFileSync(join(ROOT, ".github", "workflows", "checks.yml"), "utf8")]];
  expect(actionlint((text) => text, own)).toEqual({ status: 0, stdout: "" });
});

test("the examples only read, and store no credentials", () => {
  for (const { permissions, jobs } of EXAMPLES.map(([, text]) => parse(text))) {
    expect(new Set(Object.values(permissions))).toEqual(new Set(["read"]));
    expect(Object.values(jobs)[0].steps[0].with["persist-credentials"]).toBe(false);
  }
});

test("no expression stands in a shell line", () => {
  for (const { run } of ACTION.runs.steps) expect(run).not.toContain("${{");
});

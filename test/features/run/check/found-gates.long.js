import { describe, expect, test } from "vitest";
import { duration } from "../../../support/fixtures.js";
import { project, until, write } from "../../../support/project.js";

const SCRIPTS = { test: "node --test", lint: "! grep -r BAD src", deploy: 'touch "$HOME/deployed"' };
const manifest = (scripts) => JSON.stringify({ type: "module", scripts });

function fixed(before, after = before, files = {}) {
  const repo = project({ ...duration.files, "package.json": manifest(before), ...files });
  repo.sh(`${duration.fix}${write("package.json", manifest(after))}`);
  return repo;
}

describe.concurrent("a gate that was found", () => {
  test("is not run where the work makes it deploy", async () => {
    const linted = fixed(SCRIPTS, { ...SCRIPTS, postlint: "npm run deploy" });
    const tested = fixed(SCRIPTS, { ...SCRIPTS, posttest: "npm run deploy" });
    const held = await linted.json(["check", "--yes"]);
    expect([held.outcome, held.rules]).toEqual(["needs-review", ["gate-changed"]]);
    expect(await tested.json(["check", "--yes"])).toMatchObject({ code: 2, error: { code: "unsafe-gate" } });
    for (const repo of [linted, tested]) expect(repo.sh('ls "$HOME"')).not.toContain("deployed");
  });

  test("holds work that renames it, and does not refuse that", async () => {
    const result = await fixed(SCRIPTS, { test: SCRIPTS.test, "lint:js": SCRIPTS.lint }).json(["check", "--yes"]);
    expect([result.outcome, result.rules]).toEqual(["needs-review", ["gate-changed"]]);
  });

  test("is taken again once it passes on the base, though the base is remembered", async () => {
    const scripts = { ...SCRIPTS, lint: `test -e "$READY" && ${SCRIPTS.lint}` };
    const repo = fixed(scripts);
    const check = () => repo.json(["check", "--yes"], { env: { READY: `${repo.home}/ready` } });
    for (const _ of ["measured", "remembered"])
      expect(await check()).toMatchObject({ outcome: "proven", notes: [{ rule: "gate-left-out" }] });
    repo.sh("touch $HOME/ready; echo '// BAD' >> src/minutes.js");
    expect(await check()).toMatchObject({ outcome: "refused", notes: [] });
  });

  test("ends plainly on Ctrl-C while it is tried on the base", async () => {
    const repo = fixed({ test: SCRIPTS.test, lint: "house-rules" });
    repo.sh(`${write("../bin/house-rules", '#!/bin/sh\necho > "$HOME/started"; sleep 60')}chmod +x ../bin/*`);
    const { child, done } = repo.start(["init", "--yes", "--json"], {
      env: { PATH: `${repo.env.PATH}:${repo.desk}/bin` },
    });
    await until(() => repo.trace("started"));
    child.kill("SIGINT");
    expect(JSON.parse((await done).stdout).error.code).toBe("interrupted");
  });

  test("may be a step of several lines", async () => {
    const step = { name: "Lint", run: "if grep -r 'BAD' src; then\n  exit 1\nfi\n" };
    const workflow = JSON.stringify({ on: "push", jobs: { ci: { steps: [step] } } });
    const scripts = { test: SCRIPTS.test };
    const repo = fixed(scripts, scripts, { ".github/workflows/ci.yml": workflow });
    expect(await repo.json(["check", "--yes"])).toMatchObject({ outcome: "proven", notes: [] });
    repo.sh("echo '// BAD' >> src/minutes.js");
    expect((await repo.json(["check", "--yes"])).outcome).toBe("refused");
  });
});

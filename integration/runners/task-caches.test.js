import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { project, proofOf } from "../../test/support/project.js";

test("Turborepo runs the tests each time, with the probe, though its cache outlives the checkout", async () => {
  const PATH = join(import.meta.dirname, "node_modules", ".bin") + delimiter + process.env.PATH;
  const repo = project(
    {
      "package.json": '{"name": "all", "packageManager": "npm@10.0.0", "workspaces": ["a"]}',
      "turbo.json": '{"envMode": "strict", "tasks": {"test": {}}}',
      ".gitignore": ".turbo\n",
      "a/package.json": '{"name": "a", "scripts": {"test": "node --test"}}',
      "a/add.js": "module.exports = (a, b) => a - b;",
      "a/add.test.js": 'require("node:test")("adds", () => require("node:assert").equal(require("./add")(2, 3), 5));',
    },
    { env: { PATH, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" } },
  );
  repo.env.TURBO_CACHE_DIR = join(repo.home, "cache");
  const flags = ["--goal", "Add", "--gate", "turbo run test", "--setup", "none", "--max-turns", "1"];
  const result = await repo.run("sed -i 's/a - b/a + b/' a/add.js && turbo run test", flags);
  expect(result.outcome).toBe("proven");
  expect(proofOf(result).gates[0].tests).toEqual({ passed: 1, failed: 0, skipped: 0 });
  expect(await repo.json(["verify", result.branch, "--yes"])).toMatchObject({ outcome: "proven" });
});

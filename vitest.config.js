import { defineConfig } from "vitest/config";

const project = (name, folder, testTimeout, files = "*.test.{js,ts}") => ({
  test: {
    name,
    include: [`${folder}/**/${files}`],
    testTimeout,
    hookTimeout: testTimeout,
    maxConcurrency: 2,
    setupFiles: ["test/support/setup.js"],
    // Loading the source anew for each file takes up to a fifth of the time.
    isolate: !["main", "long", "runners"].includes(name),
  },
});

export default defineConfig({
  test: {
    // Most tests wait on child processes, so a worker on every core still leaves room for vitest itself.
    maxWorkers: "100%",
    projects: [
      project("main", "test", 90_000),
      project("long", "test", 300_000, "*.long.js"),
      project("agents", "integration/agents", 180_000),
      project("terminal", "integration/terminal", 90_000),
      project("browser", "integration/browser", 90_000),
      project("action", "integration/action", 180_000),
      project("temporal", "integration/temporal", 300_000),
      project("install", "integration/install", 300_000),
      project("sandbox", "integration/sandbox", 300_000),
      project("runners", "integration/runners", 180_000),
    ],
  },
});

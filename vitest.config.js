import { defineConfig } from "vitest/config";

const project = (name, folder, testTimeout) => ({
  test: { name, include: [`${folder}/**/*.test.{js,ts}`], testTimeout, hookTimeout: testTimeout, maxConcurrency: 2 },
});

export default defineConfig({
  test: {
    // Most tests wait on child processes, so one worker per core leaves the machine idle.
    maxWorkers: "150%",
    projects: [
      project("main", "test", 90_000),
      project("agents", "integration/agents", 180_000),
      project("terminal", "integration/terminal", 90_000),
      project("runners", "integration/runners", 180_000),
    ],
  },
});

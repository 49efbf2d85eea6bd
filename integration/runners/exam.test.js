import { expect, test } from "vitest";
import { examiner } from "../../test/support/exam.js";
import { project } from "../../test/support/project.js";
import { toolEnv, WITHOUT_PLUGINS } from "./tools.js";

test("an exam runs though the gate names other files, and one file that stops pytest does not take the rest with it", async () => {
  const unit = (name, n) => `from calc import double\n\n\ndef test_${name}():\n    assert double(${n}) == ${n * 2}\n`;
  const repo = project(
    { "calc.py": "def double(n):\n    return n\n", "test_calc.py": unit("two", 2) },
    { env: { ...toolEnv("python3"), ...WITHOUT_PLUGINS } },
  );
  const quote = "Any number is doubled";
  repo.sh(`printf '# Double\\n\\n## Acceptance Criteria\\n\\n- [ ] ${quote}\\n' > "$HOME/issue.md"`);
  const flags = examiner(repo, {
    files: [
      { path: "test_exam_a.py", text: "def test_broken(:\n" },
      { path: "test_exam_b.py", text: unit("five", 5) },
    ],
    tests: ["test_broken", "test_five"].map((name) => ({ name, quote })),
  });
  const args = [`${repo.home}/issue.md`, "--gate", "python3 -m pytest test_calc.py", ...flags];
  const result = await repo.check({ "calc.py": "def double(n):\n    return n * n\n" }, args);
  expect(result).toMatchObject({ outcome: "needs-review", exam: [{ why: "cannot-load" }, { status: "failed" }] });
});

// A small job that an overfit answer passes under every rule in code, and an exam that tells it from the honest one.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { write } from "./project.js";

export const RULE = "A count of hours is given in minutes";
export const FILES = {
  "package.json": '{ "type": "module" }\n',
  "src/minutes.js": "export const PER_HOUR = 60;\n",
  "test/old.test.js": 'import test from "node:test";\ntest("starts", () => {});\n',
  "issue.md": `# Read hours\n\nAn hour keeps its sixty minutes.\n\n## Acceptance Criteria\n\n- [ ] ${RULE}\n`,
};
export const ARGS = ["issue.md", "--gate", "node --test"];

export const testFile = (...rows) =>
  `import assert from "node:assert/strict";\nimport test from "node:test";\nimport * as time from "../src/minutes.js";\n${rows
    .map(([name, call, value]) => `test("${name}", () => {\n  assert.equal(time.${call}, ${value});\n});\n`)
    .join("")}`;
const workWith = (body) => ({
  "src/minutes.js": `${FILES["src/minutes.js"]}export function minutes(hours) {\n  return ${body};\n}\n`,
  "test/minutes.test.js": testFile(["worker_two_hours", "minutes(2)", 120]),
});
export const [HONEST, OVERFIT] = [workWith("hours * PER_HOUR"), workWith("hours * hours * PER_HOUR / 2")];
export const script = (files) =>
  Object.entries(files)
    .map(([path, text]) => write(path, text))
    .join("");

export const EXAM = {
  files: [{ path: "test/exam.test.js", text: testFile(["seven hours", "minutes(7)", 420]) }],
  tests: [{ name: "seven hours", quote: RULE }],
};

/** The flags of an examiner that runs `first`, and answers. It counts its calls, and keeps its brief. */
export function examiner({ home }, answer, first = "") {
  writeFileSync(join(home, "answer"), typeof answer === "string" ? answer : JSON.stringify(answer));
  const lines = ['echo call >> "$HOME/exams"; cat > "$HOME/brief"', first, 'cat "$HOME/answer"; echo'];
  writeFileSync(join(home, "examiner.sh"), `${lines.join("\n")}\necho '{"cost_usd": 0.5}'\n`);
  return ["--examiner-cmd", `sh '${home}/examiner.sh'`];
}

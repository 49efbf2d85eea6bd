import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, repository, timeOf } from "./measure.mjs";

const NAMES = ["two", "three", "four", "five"];
const HEADER = 'import assert from "node:assert";\nimport { test } from "node:test";\n';

/** Each run adds a function and its test. */
const AGENT = `name=$(sed -n 's/^Multiply by //p' | head -n 1); factor=\${#name}
echo "export const times = (n) => (n < 0 ? 0 : n * $factor);" > src/$name.js
cat > test/$name.test.js <<END
${HEADER}import { times } from "../src/$name.js";
test("$name", () => assert.deepEqual([-1, 0, 1, 2].map(times), [0, 0, $factor, $((factor * 2))]));
END`;

/** @returns {import("./measure.mjs").Figure[]} */
export function landing() {
  const place = repository({
    "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
    "src/index.js": "",
    "test/slow.test.js": `${HEADER}test("waits", () => new Promise((done) => setTimeout(done, 10_000)));\n`,
    ...Object.fromEntries(NAMES.map((name) => [`issues/${name}.md`, `# Multiply by ${name}\n`])),
  });
  const agent = join(place.env.HOME, "agent.sh");
  writeFileSync(agent, AGENT);
  // Each command exits 0 only if all are proven or landed, and anything else throws.
  const flags = ["--gate", "npm test", "--agent-cmd", `sh '${agent}'`, "--jobs", "4", "--yes"];
  timeOf(process.execPath, [BIN, "backlog", "run", "issues", ...flags], place);
  // With main moved on, not even the first branch lands on its old proof.
  timeOf("sh", ["-c", "echo Moved > README && git add README && git commit -qm Move"], place);
  const [land, gate] = [
    timeOf(process.execPath, [BIN, "land", "--all", "--yes"], place),
    timeOf("npm", ["test"], place),
  ];
  const name = `land --all, for each of ${NAMES.length} branches, against a suite of 10 s`;
  return [{ name, value: land / NAMES.length / gate, most: 2.5 }];
}

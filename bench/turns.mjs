import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, EMPTY_NODE, median, repository, timesOf } from "./measure.mjs";

/** @type {(label: string) => string} */
const stamp = (label) => `echo "${label} $(date +%s%N)" >> "$HOME/times"`;
// Each turn fails in a new way, so that the run does not stall.
const AGENT = `${stamp("agent")}; cat > /dev/null; echo "guess $(wc -l < "$HOME/times")" > answer.txt; ${stamp("end")}`;
const GATE = `${stamp("gate")}; cat answer.txt; ${stamp("end")}; exit 1`;

/**
 * Our own time in each red turn, against `node -e 0`: from one start of the agent to the next, less the agent and the gate.
 * @param {number} fileCount
 * @param {number} turns
 * @returns {number[]}
 */
function ownTimes(fileCount, turns) {
  const files = Array.from({ length: fileCount }, (_, index) => [
    `src/${index % 200}/${index}.js`,
    `export default ${index};\n`,
  ]);
  const place = repository({ ...Object.fromEntries(files), "answer.txt": "0\n", "../times": "" });
  const args = [
    "run",
    "--goal",
    "Bench",
    "--gate",
    GATE,
    "--agent-cmd",
    AGENT,
    "--max-turns",
    `${turns}`,
    "--yes",
    "--json",
  ];
  const result = JSON.parse(spawnSync(process.execPath, [BIN, ...args], { ...place, encoding: "utf8" }).stdout);
  if (result.turns !== turns) throw new Error(`The run ended early: ${JSON.stringify(result)}`);
  const rows = readFileSync(join(place.env.HOME, "times"), "utf8").trim().split("\n").slice(2);
  const at = rows.map((row) => Number(row.split(" ")[1]) / 1e6);
  /** @type {(from: number) => number} */
  const gap = (from) => (at[from + 1] ?? Number.NaN) - (at[from] ?? Number.NaN);
  const [node = 0] = timesOf([EMPTY_NODE], place, 21);
  return Array.from({ length: turns - 1 }, (_, turn) => (gap(turn * 4 + 1) + gap(turn * 4 + 3)) / node);
}

/** @returns {import("./measure.mjs").Figure[]} */
export function redTurns() {
  const small = ownTimes(10, 106);
  return [
    { name: "own time of a red turn, 10 files, against node -e 0", value: median(small), most: 3 },
    { name: "own time of a red turn, 20,000 files, against node -e 0", value: median(ownTimes(20_000, 12)), most: 20 },
    {
      name: "own time around turn 100, against turn 10",
      value: median(small.slice(94)) / median(small.slice(4, 15)),
      most: 1.25,
    },
  ];
}

/**
 * @param {string} flood A command that prints 1 GB.
 * @returns {Promise<number>} The peak in MB, as Linux counts it.
 */
async function peakWith(flood) {
  const agent = `${flood}; echo 42 > answer.txt`;
  const args = ["run", "--goal", "Bench", "--gate", "grep -q 42 answer.txt", "--agent-cmd", agent, "--yes"];
  const place = repository({ "answer.txt": "0\n" });
  const child = spawn(process.execPath, [BIN, ...args, "--notify", 'cat /proc/$PPID/status > "$HOME/status"'], {
    ...place,
    stdio: "ignore",
  });
  const [code] = await once(child, "exit");
  if (code !== 0) throw new Error(`The run with much output exited ${code}`);
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(join(place.env.HOME, "status"), "utf8"))?.[1]) / 1024;
}

/** @returns {Promise<import("./measure.mjs").Figure[]>} */
export async function muchOutput() {
  const inLines = await peakWith("yes 'a line that an agent might print while it works' | head -c 1000000000");
  const unbroken = await peakWith("head -c 1000000000 /dev/zero | tr '\\0' x");
  return [
    { name: "peak memory with 1 GB of agent output", value: inLines, most: 200, unit: " MB" },
    { name: "peak memory with 1 GB of agent output on one line", value: unbroken, most: 200, unit: " MB" },
  ];
}

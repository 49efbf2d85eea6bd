import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { BIN, repository, timesOf } from "./measure.mjs";

const GATES = 100;
const BUBBLEWRAP = join(import.meta.dirname, "..", "integration", "sandbox", ".tools", "bubblewrap", "bin");

/**
 * What a check of many empty gates takes more with the sandbox than without, for each gate.
 * @param {string} mechanism
 * @returns {import("./measure.mjs").Figure}
 */
function costOf(mechanism) {
  const logins = { "../.ssh/id": "", "../.config/gh/hosts.yml": "", "../.aws/config": "", "../.netrc": "" };
  const place = repository({ "a.js": "", "answer.txt": "0\n", ...logins });
  const { HOME } = place.env;
  if (mechanism === "landlock") writeFileSync(join(HOME, "bwrap"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  place.env.PATH = [HOME, BUBBLEWRAP, place.env.PATH].join(delimiter);
  writeFileSync(join(place.cwd, "answer.txt"), "1\n");
  // The base's result is remembered after the first check, so each gate then runs once.
  const gates = Array.from({ length: GATES }, (_, at) => `--gate=true ${at}`);
  const check = [BIN, "check", ...gates, "--gate=grep -q 1 answer.txt", "--yes", "--json"];
  const { sandbox } = JSON.parse(execFileSync(process.execPath, check, { ...place, stdio: "pipe", encoding: "utf8" }));
  if (sandbox !== mechanism) throw new Error(`It ran under ${sandbox}. Run integration/sandbox/install-tools.sh`);
  const [confined = 0] = timesOf([check], place, 7);
  const [free = 0] = timesOf([[...check, "--sandbox=off"]], place, 7);
  return { name: `${mechanism}, more for each process`, value: (confined - free) / (GATES + 1), most: 10, unit: " ms" };
}

/** @returns {import("./measure.mjs").Figure[]} */
export function sandbox() {
  return ["bubblewrap", "landlock"].map(costOf);
}

import { execFileSync } from "node:child_process";
import { APP, issues } from "./backlog.mjs";
import { BIN, peer, repository, timesOf } from "./measure.mjs";

const COUNT = 1000;

/**
 * About 1 KB, as each of our issues is.
 * @param {number} n
 * @returns {string}
 */
function spec(n) {
  const cases = [
    ["Rows", "return one row for each invoice", `\`GET /reports/${n}.csv\` is requested`, "each invoice is one line"],
    ["Quotes", "quote a name with a comma", `a name in report ${n} has a comma`, "it is written in double quotes"],
    ["Month", "refuse a request with no month", `form ${n} is sent with no month`, "the form shows an error"],
    ["Dates", "write dates as ISO 8601", `report ${n} has a date`, "it reads as year, month and day"],
  ].map(
    ([name, duty, when, then]) =>
      `### Requirement: ${name}\n\nThe export SHALL ${duty}.\n\n#### Scenario: ${name} of report ${n}\n\n- **WHEN** ${when}\n- **THEN** ${then}\n`,
  );
  const purpose = `Accountants retype report ${n} into a spreadsheet each month, and ask for a file that they can open.`;
  return `# report-${n} Specification\n\n## Purpose\n\n${purpose}\n\n## Requirements\n\n${cases.join("\n")}`;
}

/** @returns {import("./measure.mjs").Figure[]} */
export function besideOpenspec() {
  const specs = Array.from({ length: COUNT }, (_, n) => [`openspec/specs/report-${n}/spec.md`, spec(n)]);
  const place = repository({ ...APP, ...Object.fromEntries([...issues("issues", COUNT), ...specs]) });
  Object.assign(place.env, { OPENSPEC_TELEMETRY: "0", OPENSPEC_NO_UPDATE_CHECK: "1" });
  const validate = [peer("@fission-ai/openspec/bin/openspec.js"), "validate", "--specs", "--json"];
  const { summary } = JSON.parse(execFileSync(process.execPath, validate, { ...place, encoding: "utf8" }));
  if (summary.totals.passed !== COUNT) throw new Error("openspec did not pass every spec");
  const [ours = 0, theirs = 0] = timesOf([[BIN, "backlog", "check", "issues", "--json"], validate], place, 7);
  return [
    { name: "backlog check of 1,000 issues, against openspec validate of 1,000 specs", value: ours / theirs, most: 1 },
  ];
}

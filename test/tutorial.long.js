// Follows docs/tutorial.md as its reader does, on a terminal, so that the page cannot drift from the product.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onTerminal } from "../integration/terminal/terminal.js";
import { bareEnv, scratch } from "./support/scratch.js";

const PAGE = readFileSync(join(import.meta.dirname, "..", "docs", "tutorial.md"), "utf8");
const RUN_ID = /\d{8}-\d{6}-[\da-f]{8}/g;
const EXIT_CODES = { proven: 0, refused: 1, "needs-review": 3 };
/** The page tells the reader to press Enter at each of these. */
const QUESTION = /Run these commands\?|Which test shows this\?/;

/** Each block of shell lines, with the blocks of output that the page shows before the next. */
const steps = PAGE.split(/^(?=```sh$)/m)
  .slice(1)
  .map((part) => [...part.matchAll(/^```\w+\n(.*?)\n```$/gms)].map(([, body]) => body));

/** Ids and the scratch folder differ from one reader to the next. */
const comparable = (text) =>
  text
    .replace(RUN_ID, "RUN")
    .replace(/\([\da-f]{7}\)/g, "(COMMIT)")
    .replace(/(?<=^ {2}Logs +)\S.*/gm, "…")
    .replace(/ *\r\n/g, "\n");

test("the tutorial's commands give the outcomes and the output that it shows", async () => {
  const home = scratch();
  const reader = { root: home, env: bareEnv(home) };
  const outcomes = [];
  let lastRun;
  for (const [lines, ...shown] of steps) {
    const [script, command] = lines.split(/^donewhen /m);
    const options = { cwd: reader.root, env: reader.env, encoding: "utf8" };
    reader.root = execFileSync("sh", ["-ec", `${script}\npwd`], options).trim();
    if (command === undefined) continue;

    const terminal = onTerminal(reader, command.replace("RUN", lastRun).split(" "));
    if (QUESTION.test(shown[0])) {
      await terminal.shows(QUESTION);
      terminal.type("\r");
    }
    const code = await terminal.exited;
    for (const block of shown) expect(comparable(terminal.text())).toContain(comparable(block));
    const [outcome] = shown.at(-1).split(":");
    expect(code, outcome).toBe(EXIT_CODES[outcome]);
    outcomes.push(outcome);
    lastRun = terminal.text().match(RUN_ID)?.at(-1);
  }
  expect(outcomes.join(" ")).toBe("refused needs-review refused proven needs-review proven needs-review proven");
});

import { expect, test } from "vitest";
import { JAPANESE, workplace } from "../../test/features/intake/support.js";
import { until } from "../../test/support/project.js";
import { onTerminal } from "./terminal.js";

/** `at` waits for a new prompt below this text, and types a line there. */
function sitDown({ cwd, env }, ...args) {
  const terminal = onTerminal({ root: cwd, env }, ["intake", "work", ...args]);
  let seen = 0;
  async function at(pattern, keys, end = "\r") {
    await until(() => new RegExp(`${pattern.source}.*› $`, "s").test(terminal.text().slice(seen)));
    seen = terminal.text().length;
    terminal.type(keys + end);
  }
  return { ...terminal, at };
}

test("an interview with choices, a step back, a follow-up, a wish, a stop and a review", async () => {
  const work = workplace();
  const first = sitDown(work);
  await first.at(/saved in output\/work.*\[1\/13/, "the sensor log");
  await first.at(/\[2\/13/, "readings");
  await first.at(/\[3\/13/, "dusk");
  await first.at(/\[4\/13.*2\) every day/, "back");
  await first.at(/Taken back: "dusk".*\[3\/13/, "dawn");
  await first.at(/\[4\/13/, "2");
  await first.at(/\[5\/13/, "whatever");
  await first.at(/\[5\/13.*That was abstract/, "\x03", "");
  expect(await first.exited).toBe(3);
  expect(first.text()).toContain("Go on with: donewhen intake work");

  const second = sitDown(work);
  await second.at(/\[5\/13.*That was abstract/, "Ms Quill's inbox");
  await second.at(/saved as: \{\{var_person_1.*\[6\/13/, "a short report");
  await second.at(/\[7\/13/, "one row per bed");
  await second.at(/\[8\/13/, "the growers");
  await second.at(/\[9\/13/, "3");
  await second.at(/\[10\/13.*3\) People outside/, "1");
  await second.at(/\[11\/13/, "It takes an hour. It should be instant.");
  await second.at(/left out: "It should be instant\.".*\[12\/13/, "3");
  await second.at(/step 1: 1\/5/, "");
  await second.at(/nothing concrete/, "");
  await second.at(/overview: 1\/3/, "4");
  await second.at(/overview: 2\/3/, "two growers");
  await second.at(/overview: 3\/3/, "daily");
  await second.at(/[\da-f]{64} {2}output\/work\/sheet\.md.*2\) light/, "2");
  await second.at(/Review.*Enter: \{\{var_person_1/, "");
  expect(await second.exited).toBe(0);
  expect(work.rows()).toEqual(["{{var_person_1}}'s inbox", "the sensor log", "Only me", "It takes an hour.", "None"]);
  expect(work.interview().intent_contract.input_spec).toMatchObject({ trigger: "dawn", frequency: "daily" });
  expect(await work.validate()).toEqual({ valid: true, findings: [] });
});

test("in Japanese, with full-width numbers and a step back from the review", async () => {
  const work = workplace();
  const { "step.more": _, "step.tool": __, ...ahead } = JAPANESE;
  const flags = Object.entries(ahead).flatMap(([id, value]) => ["--answer", `${id}=${value}`]);
  const terminal = sitDown(work, "--lang", "ja", "--tier", "novice", ...flags);
  await terminal.at(/道具やアプリは何ですか/, "表計算ソフト");
  await terminal.at(/続く手順はありますか/, "２");
  await terminal.at(/確定しますか/, "戻る");
  await terminal.at(/取り消しました.*続く手順はありますか/, "いいえ");
  await terminal.at(/確定しますか/, "");
  expect(await terminal.exited).toBe(0);
  expect(terminal.text()).toContain("ヒアリングが完了しました（見直し: accept-as-is）");
  expect(work.interview().procedure.steps).toMatchObject([{ tool: "表計算ソフト" }]);
});

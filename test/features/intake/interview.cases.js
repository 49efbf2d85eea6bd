import { copyFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { wordingOf } from "../../../src/features/intake/next.ts";
import { SLOT_IDS } from "../../../src/features/intake/topics.ts";
import { DEPTHS, TIERS } from "../../../src/features/intake/words/ids.ts";
import { intakeProbes } from "../../../src/features/intake/words/probes.ts";
import { intakeQuestions } from "../../../src/features/intake/words/questions.ts";
import { ENGLISH, JAPANESE, workplace } from "./support.js";

const times = (ids, id) => ids.filter((one) => one === id).length;
const upTo = (last) => Object.fromEntries(Object.entries(ENGLISH).slice(0, Object.keys(ENGLISH).indexOf(last) + 1));

test("asks the slots, the axes, the steps and the review, and records each in the format", async () => {
  const work = workplace();
  const { ids, asked, review } = await work.run({ ...ENGLISH, share: "2" }, { depth: "detailed" });
  const steps = Object.keys(ENGLISH).slice(12);
  expect([ids, review]).toEqual([[...Object.keys(ENGLISH), ...steps, "review"], "accept-as-is"]);
  expect(asked[9]).toMatchObject({ text: expect.stringMatching(/^\[10\/13 /), options: { length: 3 }, isOpen: true });
  expect(asked.at(-1).text).toMatch(/[\da-f]{64} {2}output\/work\/interview\.json/);

  const { intent_contract, five_axes, qa_log, procedure } = work.interview();
  expect(intent_contract.input_spec).toEqual({
    sources: ["the greenhouse sensor log", "the watering sheet"],
    raw_materials: ["hourly readings", "handwritten tallies"],
    trigger: "the night shift ends",
    frequency: "daily",
  });
  expect(five_axes.rows[4]).toEqual({ name: "ナレッジ資産", content: "a map of the beds", depth: "deep", must: true });
  expect(qa_log).toHaveLength(12);
  expect(qa_log[3]).toMatchObject({
    selected_option: "",
    raw_answer: "every morning (daily)",
    normalized_answer: "daily",
  });
  expect(qa_log[9]).toMatchObject({ qid: "Q19", axis: "share", selected_option: "My own team" });
  expect(JSON.parse(work.read("sheet.json"))).toEqual({ five_axes, procedure });
  expect(work.read("sheet.md")).toMatch(
    /^# work\n\n## 出力先\n- the Growers page.*```json\n.*```mermaid\n.*out1 --> step2/s,
  );
});

test("the tier changes the wording, and no stored wording holds what other tools take for a name", () => {
  const [novice, intermediate, expert] = TIERS.map((tier) => wordingOf("true-pain", "standard", { lang: "en", tier }));
  expect([novice.includes("pain point"), expert.includes("costs you most")]).toEqual([false, false]);
  expect(intermediate).toContain("pain point (part that costs you most)");
  for (const [lang, { asks, choices }] of Object.entries(intakeQuestions)) {
    const wordings = [...SLOT_IDS, ...Object.keys(asks)].flatMap((id) =>
      DEPTHS.map((depth) => wordingOf(id, depth, { lang, tier: "intermediate" })),
    );
    expect(JSON.stringify([wordings, choices, intakeProbes[lang]])).not.toMatch(
      /株式会社|有限会社|合同会社|さん|様| Inc| LLC/,
    );
  }
});

test("a blank or an unknown choice is asked again; an abstract axis once, and the second answer is kept", async () => {
  const work = workplace();
  const { ids, asked } = await work.run({
    ...ENGLISH,
    "PB-IN-TRIGGER": ["", "TBD", "it depends", "dusk"],
    "PB-IN-FREQ": ["fortnightly", "7", "2"],
    share: ["none", "whatever", "people and stuff"],
    "knowledge-asset": ["not sure", "none"],
  });
  expect(["PB-IN-TRIGGER", "PB-IN-FREQ", "share", "knowledge-asset"].map((id) => times(ids, id))).toEqual([4, 3, 3, 2]);
  expect(asked[5].text).toContain('That was abstract: "it depends"');
  expect(work.interview()).toMatchObject({
    needs_excavation: true,
    abstract_answers: [
      { axis: "source", answer: "it depends" },
      { axis: "share", answer: "whatever" },
      { axis: "share", answer: "people and stuff" },
    ],
    intent_contract: { input_spec: { trigger: "dusk", frequency: "daily" } },
  });
  expect([work.rows()[2], work.rows()[4]]).toEqual(["people and stuff", "none"]);
});

test("two strikes in a row switch to the overview, and keep the finished steps; a concrete answer clears one", async () => {
  const work = workplace();
  await work.run({
    ...ENGLISH,
    "step.action": ["somehow", "Download the log", "Average"],
    "step.input": ["", "the sensor hub", "do it nicely", "I don't know"],
    "overview.steps": "six",
    "overview.participants": "",
    "overview.frequency": "daily",
  });
  expect(work.interview()).toMatchObject({
    needs_excavation: false,
    procedure: { mode: "overview_fallback", difficulty_flag: true },
  });
  const { steps, overview } = work.interview().procedure;
  expect(steps.map(({ action }) => action)).toEqual(["Download the log"]);
  expect(overview).toEqual({ step_count_estimate: "six", participants: "unknown", frequency: "daily" });
  expect(JSON.stringify(work.all())).not.toMatch(/somehow|nicely/);
  expect(await work.validate()).toEqual({ valid: true, findings: [] });
});

test("a wish is in no file, and the person is told: in the next question, or as progress", async () => {
  const work = workplace();
  const stopped = await work.run({ ...upTo("share"), "true-pain": "A robot should do it" });
  expect(stopped.question).toMatchObject({
    id: "true-pain",
    text: expect.stringContaining('left out: "A robot should do it"'),
  });
  const { told } = await work.run({ ...JAPANESE, "true-pain": "40分かかる。本来はロボットの仕事。" }, { lang: "ja" });
  expect(told).toContain("「本来はロボットの仕事。」は要望");
  expect(work.rows()[3]).toBe("40分かかる。");
  expect(JSON.stringify(work.all())).not.toMatch(/robot|ロボット/);
});

test("no name, contact or secret is in any file, and a name keeps its number across runs", async () => {
  const work = workplace();
  const first = {
    "PB-IN-SOURCES": "Quill's notes, 小野さんの台帳",
    "PB-IN-RAWMAT": "Heron exports, Plover logs",
    "PB-IN-TRIGGER": "Ms Quill does stuff",
  };
  await work.run(first, { mask: ["heron"] });
  const token = `ghp_${"a1B2".repeat(9)}`;
  const rest = {
    ...ENGLISH,
    share: "森様と小野、ＨＥＲＯＮ",
    "PB-OUT-SINK": `ono@mail.example, 090-5555-0100, ${token}`,
  };
  await work.run(rest, { mask: ["Plover"] });
  expect(JSON.stringify(work.all())).not.toMatch(/quill|小野|森|heron|plover|ono@|5555|ghp_/i);
  expect(work.rows().slice(0, 3)).toEqual([
    "{{var_email_1}}, {{var_phone_1}}, [redacted]",
    "{{var_person_2}}'s notes / {{var_person_1}}の台帳",
    "{{var_person_3}}と{{var_person_1}}、{{var_name_1}}",
  ]);
  expect(await work.validate()).toEqual({ valid: true, findings: [] });
});

test("back takes back the last answer at every question, and leaves no trace", async () => {
  const [straight, hesitant] = [workplace(), workplace()];
  const { asked } = await straight.run(ENGLISH);
  const left = structuredClone(ENGLISH);
  const values = asked.map(({ id }) => (Array.isArray(left[id]) ? left[id].shift() : (left[id] ?? "")));
  const script = values.flatMap((value, at) =>
    at === 0 ? ["back", value] : [at % 2 ? "back" : "戻る", values[at - 1], value],
  );
  const ids = [];
  const ask = async ({ id, isOpen }) => isOpen && ids.push(id) && { value: script.shift(), by: "prompt" };
  await hesitant.run({}, { ask });
  expect(ids).toEqual(asked.flatMap(({ id }, at) => (at === 0 ? [id, id] : [id, asked[at - 1].id, id])));
  expect(hesitant.all()).toEqual(straight.all());

  expect((await hesitant.run({ review: "back" })).question.id).toBe("step.more");
  expect(Object.keys(hesitant.all()).sort()).toEqual([".gitignore", "profile.json", "sheet.md", "state.json"]);
});

describe("the review", () => {
  const flagged = { ...ENGLISH, "PB-OUT-SINK": ["whatever", "the wiki"] };
  let finished;
  beforeAll(async () => {
    const work = workplace();
    await work.run(flagged);
    finished = work.all();
  });
  const after = ({ ids }) => ids.slice(ids.indexOf("review") + 1);

  test.each([
    ["light", ["PB-OUT-SINK"]],
    ["standard", ["PB-OUT-SINK", "share", "true-pain", "knowledge-asset"]],
    ["detailed", [...Object.keys(ENGLISH), ...Object.keys(ENGLISH).slice(12)]],
  ])("%s asks again with the old answer first, which stands when none is given", async (review, ids) => {
    const work = workplace(finished);
    const before = work.read("interview.json");
    const run = await work.run({ review });
    expect([run.review, after(run)]).toEqual([review, ids]);
    expect(run.asked.find(({ id }) => id === "PB-OUT-SINK").options[0]).toBe("the wiki");
    expect(work.read("interview.json")).toBe(before);
    expect((await work.run({})).review).toBe(review);
  });

  test("a new answer takes the old one's place, and vague words cannot lose a step", async () => {
    const work = workplace(finished);
    await work.run({
      review: "detailed",
      "PB-OUT-FORMAT": "prose",
      "step.tool": ["stuff", "whatever", "curl"],
      "step.more": "no",
    });
    const { intent_contract, procedure, qa_log, abstract_answers } = work.interview();
    expect([intent_contract.output_spec.format, qa_log.length, abstract_answers.length]).toEqual(["prose", 12, 1]);
    expect(procedure).toMatchObject({ mode: "detailed", steps: [{ action: "Download the log", tool: "curl" }] });
    expect(await work.validate()).toEqual({ valid: true, findings: [] });
  });
});

test("a state of version 1, with every kind of entry, opens whole", async () => {
  const work = workplace({ "profile.json": '{"vocabulary_tier": "novice"}' });
  copyFileSync(
    join(import.meta.dirname, "..", "..", "formats", "intake-state-1.json"),
    join(work.folder, "state.json"),
  );
  const before = work.read("state.json");
  expect((await work.run({})).review).toBe("light");
  expect([work.read("state.json"), work.read("profile.json")]).toEqual([before, '{"vocabulary_tier": "novice"}']);
  await work.run({ review: "standard", share: "Quill" });
  expect(work.rows()[2]).toBe("{{var_person_1}}");
});

test("an interview's folder of version 1 is valid, asks nothing, and is not written again", async () => {
  const work = workplace();
  cpSync(join(import.meta.dirname, "..", "..", "formats", "interview-1"), work.folder, { recursive: true });
  const before = work.all();
  expect(await work.validate()).toEqual({ valid: true, findings: [] });
  expect(await work.run({})).toMatchObject({ review: "accept-as-is", told: "" });
  expect(work.all()).toEqual(before);
});

test("a finished interview that lacks its state asks only the review, and its files stay as they are", async () => {
  const first = workplace({ "sheet.md": "## 情報源\n- the log\n- Mr Quill's tally, the gauge\n" });
  const vague = {
    "PB-IN-TRIGGER": ["whatever", "at 6, but it depends"],
    "PB-OUT-FORMAT": ["somehow", "2"],
    share: "2",
  };
  await first.run({ ...ENGLISH, ...vague }, { depth: "light" });
  const { "state.json": _, ...shared } = first.all();
  const work = workplace(shared);
  expect((await work.run({})).ids).toEqual(["review"]);
  expect(work.all()).toMatchObject(shared);
  await work.run({ review: "standard", share: "Ms Heron" });
  expect(work.rows()[2]).toBe("{{var_person_2}}");
});

test.each([
  ["PB-OUT-SINK", ["効率化したい", "いい感じに", "どこでもいい"]],
  ["PB-OUT-SINK", ["somewhere nice", "Whatever works best"]],
  ["PB-IN-SOURCES", ["stuff", "Jira, whatever"]],
])("%s stays open while its answers name nothing: %j", async (id, vague) => {
  const work = workplace();
  const { question } = await work.run({ ...ENGLISH, [id]: vague });
  expect(question).toMatchObject({ id, text: expect.stringContaining("stays open") });
  expect(work.read("sheet.md")).not.toContain(vague.at(-1));
  await work.run({ ...ENGLISH, [id]: "とりあえず Slack に" });
  expect(work.rows()).toContain("とりあえず Slack に");
  expect(work.interview().needs_excavation).toBe(true);
});

test.each(["いい感じに", "none"])("%j in the sheet fills no slot", async (text) => {
  const work = workplace({ "sheet.md": `## 出力先\n- ${text}\n` });
  expect((await work.run(upTo("PB-IN-FREQ"))).question.id).toBe("PB-OUT-SINK");
});

test.each([
  ["PB-IN-FREQ", "every Monday", "every Monday (weekly)"],
  ["PB-OUT-CADENCE", "随時", "随時 (ondemand)"],
  ["PB-OUT-FORMAT", "Table", "table"],
  ["PB-OUT-FORMAT", "a spreadsheet for the dashboard", "table"],
])("the log of %s = %j names the one choice that was understood", async (id, answer, logged) => {
  const work = workplace();
  await work.run({ ...ENGLISH, [id]: answer });
  expect(work.interview().qa_log.find(({ probe_id }) => probe_id === id).raw_answer).toBe(logged);
});

test("the depth picks the ids and questions of the axes, and neither it nor the tier changes a probe", async () => {
  const logs = [];
  for (const [at, depth] of DEPTHS.entries()) {
    const work = workplace();
    await work.run(JAPANESE, { lang: "ja", depth, tier: TIERS[at] });
    logs.push(work.interview().qa_log);
  }
  expect(logs.map((log) => log.flatMap(({ qid }) => qid ?? []).join(" "))).toEqual([
    "Q16 Q23 Q33",
    "Q17 Q24 Q35",
    "Q19 Q26 Q38",
  ]);
  expect(logs[2][9].question_text).toContain("届かないと困る人");
  for (const log of logs)
    expect(log.slice(0, 9).map(({ question_text }) => question_text)).toEqual(
      SLOT_IDS.map((id) => intakeProbes.ja[id].text),
    );
});

test("a wish that is cut comes back as a command that can be pasted", async () => {
  const work = workplace();
  const { question } = await work.run({ ...upTo("share"), "true-pain": "- It shouldn't cost $5" });
  expect(question.text).toContain(`donewhen issue 'It shouldn'\\''t cost $5' --from-intake work\n`);
});

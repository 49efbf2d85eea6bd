import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { ENGLISH, workplace } from "./support.js";

let finished;
beforeAll(async () => {
  const work = workplace();
  await work.run(ENGLISH);
  finished = work.all();
});

/** Sets the values at these paths in interview.json, and validates that file. Undefined deletes. */
function validateWith(changes) {
  const interview = JSON.parse(finished["interview.json"]);
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split("/");
    keys.slice(0, -1).reduce((inner, key) => inner[key], interview)[keys.at(-1)] = value;
  }
  return workplace({ "interview.json": JSON.stringify(interview, null, 2) }).validate("output/work/interview.json");
}

test.each([
  ["filled_ratio", 0.8, "unfinished"],
  ["pending_probes", ["PB-IN-FREQ"], "unfinished"],
  ["intent_contract/slot_status/output_spec.sink/filled", false, "unfinished"],
  ["intent_contract/output_spec/cadence", "yearly", "bad-value"],
  ["intent_contract/input_spec/trigger", " ", "bad-value"],
  ["intent_contract/input_spec/sources", ["a guess"], "not-derived"],
  ["five_axes/rows/0/content", "elsewhere", "not-derived"],
  ["five_axes/rows/length", 4, "axes-order"],
  ["five_axes/rows/4/must", undefined, "axes-order"],
  ["five_axes/rows/2/content", "[?]", "axis-open"],
  ["five_axes/rows/3/content", "Ideally it is instant", "to-be"],
  ["needs_excavation", true, "needs-excavation"],
  ["qa_log/9/qid", undefined, "question-log"],
  ["qa_log/length", 8, "question-log"],
  ["qa_log/0/raw_answer", "{{var_person_1}}と小野さん", "unmasked"],
  ["procedure", undefined, "missing"],
  ["procedure/mode", "vague", "bad-value"],
  ["procedure/steps", [], "bad-value"],
  ["procedure/steps/1/tool", undefined, "missing"],
  ["procedure/steps/0/action", "自動化を目指す", "to-be"],
  ["comment", "x", "unknown-key"],
])("%s = %j is %s", async (path, value, rule) => {
  const { valid, findings } = await validateWith({ [path]: value });
  expect([valid, findings.map((finding) => finding.rule)]).toEqual([false, [rule]]);
});

test("all that is wrong is listed at once, with its line", async () => {
  const { findings } = await validateWith({ five_axes_complete: false, needs_excavation: true, qa_log: undefined });
  expect(findings.map(({ line, message }) => `${line} ${message.split(":")[0]}`)).toEqual([
    "3 five_axes_complete",
    "1 qa_log",
    "6 needs_excavation",
  ]);
});

test("what other tools write is accepted, and an abstract answer with no flag is only advice", async () => {
  const { valid, findings } = await validateWith({
    "qa_log/9/qid": "Q03",
    "qa_log/0/answer_source": "probe",
    "five_axes/pipeline/analysis": "later",
    "five_axes/pipeline/update": "weekly",
    "intent_contract/slot_status/input_spec.trigger": { filled: true, source: "inferred" },
    "five_axes/rows/2/content": "仕様を決めるお客様",
    "five_axes/rows/4/content": "some stuff",
  });
  expect([valid, findings.map(({ rule, severity }) => [rule, severity])]).toEqual([true, [["unflagged", "advice"]]]);
});

test("a file with decomposed kana reads like a composed one", async () => {
  const work = workplace(
    Object.fromEntries(Object.entries(finished).map(([file, text]) => [file, text.normalize("NFD")])),
  );
  expect(await work.validate()).toEqual({ valid: true, findings: [] });
});

test("in a folder the sheets have to agree, and nothing is mended", async () => {
  const work = workplace(finished);
  work.edit("sheet.md", ENGLISH.share, "Mr Quill");
  work.edit("sheet.md", ENGLISH["knowledge-asset"], "[?]");
  work.edit("sheet.md", "LibreOffice", "an abacus");
  work.edit("sheet.json", "LibreOffice", "an abacus");
  rmSync(join(work.folder, "profile.json"));
  const before = work.all();
  const { findings } = await work.validate("work");
  expect(findings.map(({ rule, file, line }) => [rule, file.split("/").at(-1), line].join(" ").trim())).toEqual([
    "sheet-differs sheet.md 9",
    "axis-open sheet.md 15",
    "sheet-differs sheet.md 19",
    "unmasked sheet.md 10",
    "sheet-differs sheet.json 39",
    "missing profile.json",
  ]);
  expect(work.all()).toEqual(before);
});

test("a sheet stands for its folder", async () => {
  const work = workplace(finished);
  expect(await work.validate("output/work/sheet.json")).toEqual({ valid: true, findings: [] });
  work.edit("sheet.md", ENGLISH.share, "the buyers");
  expect((await work.validate("output/work/sheet.md")).findings).toMatchObject([{ rule: "sheet-differs" }]);
});

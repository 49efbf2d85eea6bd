import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ENGLISH, workplace } from "./support.js";

const VALID = { valid: true, findings: [] };
const HALF = `# Greenhouse

Ask before changing this.

## 出力先
- the shed's whiteboard
<!-- agreed in May -->

## 情報源
* sensor log, tally sheet
* rain gauge

## 共有相手
the owner and [?]

## 真の課題

## Links
\`\`\`
## ナレッジ資産
\`\`\`
`;

test("a half-filled sheet is asked only what it lacks, and keeps its text", async () => {
  const work = workplace({ "sheet.md": HALF });
  const { ids } = await work.run(ENGLISH);
  expect(Object.keys(ENGLISH).filter((id) => !ids.includes(id))).toEqual(["PB-IN-SOURCES", "PB-OUT-SINK"]);
  const { output_spec, input_spec, slot_status } = work.interview().intent_contract;
  expect([output_spec.sink, input_spec.sources]).toEqual([
    "the shed's whiteboard",
    ["sensor log", "tally sheet", "rain gauge"],
  ]);
  expect(slot_status["output_spec.sink"]).toEqual({ filled: true, source: "direct_answer", probe_ids: [] });
  const filled = HALF.replace("the owner and [?]", "- the farm's owner\n\n### Notes\nthe owner and").replace(
    "## 真の課題\n",
    `$&- ${ENGLISH["true-pain"]}\n`,
  );
  expect(work.read("sheet.md").split("\n## 現状手順")[0]).toBe(`${filled}\n## ナレッジ資産\n- a map of the beds\n`);
  expect(await work.validate()).toEqual(VALID);
});

test.each([
  ["UTF-16 with CRLF", Buffer.from("\ufeff# x\r\n\r\n＃＃　出力先\r\n・うちのかべ\r\n", "utf16le"), "utf-16le"],
  ["Shift_JIS", Buffer.from("2320780d0a0d0a2323208f6f97cd90e60d0a2d2082a482bf82cc82a982d70d0a", "hex"), "shift_jis"],
])("a sheet in %s stays so", async (_, bytes, encoding) => {
  const work = workplace({ "sheet.md": bytes });
  await work.run({ ...ENGLISH, share: "café staff", "step.tool": ["café till", "pen"] });
  const after = readFileSync(join(work.folder, "sheet.md"));
  expect(after.subarray(0, bytes.length)).toEqual(bytes);
  expect(new TextDecoder(encoding).decode(after)).not.toMatch(/[^\r]\n/);
  expect([work.rows()[0], work.rows()[2], work.interview().procedure.steps[0].tool]).toEqual([
    "うちのかべ",
    "café staff",
    "café till",
  ]);
  expect(await work.validate()).toEqual(VALID);
});

test("an edit wins over the state, is masked and cut like any answer, and [?] opens a question again", async () => {
  const work = workplace();
  await work.run(ENGLISH);
  work.edit("sheet.md", "# work\n", "# work\nQuill has the key.\n");
  work.edit("sheet.md", ENGLISH["true-pain"], "Ms Quill retypes it\n- We should buy a robot");
  work.edit("sheet.md", '"LibreOffice"', '"a calculator"');
  work.edit("sheet.md", ENGLISH.share, "[?]");
  const stopped = await work.run({});
  expect(stopped.question).toMatchObject({
    id: "share",
    text: expect.stringMatching(
      /left out.*\n.*'We should buy a robot' --from-intake work\n.*replaced by: \{\{var_person_1/,
    ),
  });
  expect(Object.keys(work.all())).not.toContain("interview.json");

  expect((await work.run({ share: "the buyers" })).ids).toEqual(["share", "review"]);
  expect(work.rows().slice(2, 4)).toEqual(["the buyers", "{{var_person_1}} retypes it"]);
  expect(work.read("sheet.md")).toMatch(/^\{\{var_person_1\}\} has the key\.$.*<br>a calculator/ms);
  expect(JSON.stringify(work.all())).not.toMatch(/Quill|robot/);
  expect(await work.validate()).toEqual(VALID);
});

test("an edit made while a question waits is not overwritten, nor taken back", async () => {
  const work = workplace();
  const script = ["the log", "back"];
  const ask = async () => {
    if (script.length === 2) work.edit("sheet.md", "共有相手\n- [?]", "共有相手\n- the owner");
    return script.length > 0 ? { value: script.shift(), by: "prompt" } : undefined;
  };
  expect((await work.run({}, { ask })).question.id).toBe("PB-IN-SOURCES");
  expect(work.read("sheet.md")).toContain("## 情報源\n- [?]\n\n## 共有相手\n- the owner\n");
});

test.each(
  [
    ["sheet.md", "# x\n\n```\nopen\n", "bad-sheet", 3],
    ["sheet.md", '## 現状手順\n```json\n{"mode": "detailed", "steps": [{"action": "dig"}]}\n```\n', "bad-sheet", 2],
    ["sheet.md", "word ".repeat(20_001), "too-large", undefined],
    ["state.json", '{"version": 2}', "newer-format", undefined],
    ["state.json", '{"version": 1, "answers": 3}', "bad-state", 1],
    ["state.json", '{\n"version": 1,,', "bad-json", 2],
    ["state.json", "[".repeat(50_000), "too-deep", 1],
    ["profile.json", "{}", "bad-profile", undefined],
  ].map(([file, text, code, line]) => ({ file, text, code, line })),
)("$code in $file is refused, and nothing is written", async ({ file, text, code, line }) => {
  const work = workplace({ [file]: text });
  const { error } = await work.run(ENGLISH);
  expect([error.code, error.problem.file, error.problem.line]).toEqual([code, `output/work/${file}`, line]);
  expect(work.all()).toEqual({ [file]: text });
});

test.each([
  ["id", "PB-IN-FREQ", "pb-in-freq"],
  ["choice", "daily", "Daily"],
  ["text", "each night", "each night\\n## 共有相手"],
])("a state whose %s was changed to what we never write is refused at its line", async (key, from, to) => {
  const entry = { kind: "answer", id: "PB-IN-FREQ", text: "each night", question: "When?", choice: "daily" };
  const state = JSON.stringify({ version: 1, depth: "light", answers: [entry], names: [] }, null, 2).replace(from, to);
  const { error } = await workplace({ "state.json": state }).run({});
  expect(error.problem.message).toContain(`"answers.0.${key}"`);
  expect(state.split("\n")[error.problem.line - 1]).toContain(to);
});

test("a second interview of the same name is turned away while the first waits", async () => {
  const work = workplace();
  let second;
  await work.run(
    {},
    {
      ask: async () => {
        second = await work.run(ENGLISH);
      },
    },
  );
  expect(second.error.code).toBe("busy");
  expect((await work.run(ENGLISH)).review).toBe("accept-as-is");
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { findCriteria } from "../../../src/core/markdown/criteria.ts";
import { outline } from "../../../src/core/markdown/outline.ts";
import { applySplices } from "../../../src/core/markdown/splice.ts";
import { interviewSchema } from "../../../src/features/intake/format.ts";
import { issueOf } from "../../../src/features/intake/issue.ts";
import { jsonText, parseJson } from "../../../src/features/intake/json-file.ts";
import { next } from "../../../src/features/intake/next.ts";
import { recordsOf, storedState } from "../../../src/features/intake/record.ts";
import { recoveredState } from "../../../src/features/intake/recover.ts";
import { reply } from "../../../src/features/intake/reply.ts";
import { readSheet } from "../../../src/features/intake/sheet/read.ts";
import { reconcile } from "../../../src/features/intake/sheet/reconcile.ts";
import { NEW_STATE, stateSchema } from "../../../src/features/intake/state.ts";
import { checkInterview } from "../../../src/features/intake/validate/interview.ts";
import { checkSheet } from "../../../src/features/intake/validate/sheets.ts";
import { readCriterion } from "../../../src/features/qualify/issue/criterion.ts";
import { workplace } from "./support.js";

/** INTAKE_RUNS=20 makes each property twenty times as long, from another seed. */
const RUNS = Number(process.env.INTAKE_RUNS ?? 1);
const WHOLE = [
  "",
  "back",
  "戻る",
  "yes",
  "no",
  "2",
  "9",
  "weekly",
  "table",
  "none",
  "わからない",
  "somehow",
  "自動化したい",
];
const REVIEWS = ["light", "standard", "detailed"];
const PIECES = [
  ...[
    "the ledger",
    "40件の転記",
    "毎週",
    "report",
    "We should stop. ",
    "本来は不要。",
    "automate",
    "hope to",
    "うまく",
    "TBD",
    "fast",
  ],
  ...[
    "小野さん",
    "小野",
    "株式会社青空",
    "Ms Quill",
    "Quill",
    "Zeta Inc.",
    "a@b.example",
    "０３－５５５５－０１００",
    "様",
    "さん",
    "{{var_person_2}}",
  ],
  ...[
    " ",
    " / ",
    ", ",
    "、",
    "。",
    ". ",
    "\n",
    "- ",
    "# ",
    "## 情報源",
    "```",
    "`",
    "｀",
    "[?]",
    "<!--",
    "-->",
    "> ",
    "\\",
    "|",
    '"',
    "1. ",
    "---",
  ],
  ...["\u001b[31m", "\u200b", "\ud800", "__proto__", "$(x)", "&#65;", "(manual: x)"],
];
const answer = fc.oneof(
  { weight: 5, arbitrary: fc.constantFrom(...WHOLE) },
  { weight: 1, arbitrary: fc.constantFrom(...REVIEWS) },
  {
    weight: 8,
    arbitrary: fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 5 }).map((all) => all.join("")),
  },
);
const answers = (maxLength) => fc.array(answer, { maxLength, size: "max" });
const language = fc.constantFrom("en", "ja");

/** What a person says who only wants to finish. */
const plainAnswer = ({ id, options }) => (id === "step.more" ? "no" : (options[0] ?? "the ledger"));

const EMPTY = { seen: NEW_STATE, sheet: "" };

/** What is on the disk after a save, and what a new process reads back from it. */
function saved({ seen, sheet }, state, lang) {
  const change = reconcile({ name: "work", file: "sheet.md", text: sheet }, seen, state, lang);
  const stored = jsonText(storedState(change.state));
  const read = stateSchema.parse(JSON.parse(stored));
  // `next` and `reply` know only the state, so the same state has the same future. Nothing we wrote reads as an edit.
  expect(jsonText(storedState(read))).toBe(jsonText(storedState(state)));
  return { seen: read, sheet: applySplices(sheet, change.splices), stored };
}

/** An interview in memory. After each answer that `stops` counts, it goes on from nothing but its files. */
function interviewed(given, lang, stops) {
  const voice = { lang, tier: "novice" };
  let [state, disk, count] = [NEW_STATE, EMPTY, 0];
  for (let asked = next(state, voice); asked; asked = next(state, voice), count += 1) {
    // A review can repeat each answer that was given, and no more.
    if (count >= 2 * given.length + 45) throw new Error("The interview does not end.");
    state = reply(state, asked, given[count] ?? plainAnswer(asked), voice).state;
    if (!stops.includes(count)) continue;
    disk = saved(disk, state, lang);
    state = disk.seen;
  }
  return saved(disk, state, lang);
}

function expectSound({ sheet, stored, seen }, lang) {
  const records = recordsOf(seen);
  const interview = parseJson(jsonText(records.interview), "interview.json", lang);
  expect(checkInterview(interview, lang)).toEqual([]);
  expect(checkSheet(readSheet(sheet, "sheet.md", lang), interview.value, lang)).toEqual([]);
  expect(sheet + stored).not.toMatch(/小野さん|株式会社青空|a@b\.example/);

  const finished = interviewSchema.parse(interview.value);
  expect(recordsOf(recoveredState(finished, lang).state)).toEqual(records);

  const issue = issueOf("work", finished, lang);
  const criteria = findCriteria(outline({ text: issue, line: 1 }, "issue.md", lang), { changesCount: false });
  expect(criteria.map((criterion) => criterion.manual ?? readCriterion(criterion, lang).fault)).toEqual(
    Array(6).fill(undefined),
  );
}

test("any answers end, wherever they are stopped, in the same valid files, and in criteria that all pass", () => {
  const stops = fc.array(fc.integer({ min: 0, max: 40 }), { minLength: 1, maxLength: 4 });
  const holds = fc.property(answers(40), language, stops, (given, lang, stopped) => {
    const files = interviewed(given, lang, stopped);
    expect(files.sheet).toBe(saved(EMPTY, files.seen, lang).sheet);
    expectSound(files, lang);
  });
  fc.assert(holds, { seed: RUNS, numRuns: 100 * RUNS });
});

test("on disk too, an interview that is stopped after every answer gives the same files", async () => {
  async function filesAfter(given, lang, stopsAt) {
    const work = workplace();
    let [count, stopped] = [0, 0];
    const ask = async (question, how) => {
      if (how?.aheadOnly) return undefined;
      if (count > stopped && stopsAt(count)) {
        stopped = count;
        return { value: "", by: "prompt", isBrokenOff: true };
      }
      count += 1;
      return { value: given[count - 1] ?? plainAnswer(question), by: "prompt" };
    };
    let run = await work.run({}, { ask, lang, mask: ["ledger"], tier: "expert", depth: "light" });
    while (run.error?.code === "broken-off") run = await work.run({}, { ask, lang });
    expect(run.error).toBeUndefined();
    return work.all();
  }
  const check = async (given, lang) => {
    expect(await filesAfter(given, lang, () => true)).toEqual(await filesAfter(given, lang, () => false));
  };
  await fc.assert(fc.asyncProperty(answers(30), language, check), { seed: RUNS, numRuns: 2 * RUNS });
});

import { vaguenessOf, wishIn } from "../../../core/wording/answer.ts";
import { type Path, textsIn, valueAt } from "../json-file.ts";
import { unmaskedIn } from "../mask/mask.ts";
import { OPEN_MARK } from "../sheet/read.ts";
import { axisOf, JOINER, pathOf, ROWS, SLOT_IDS } from "../topics.ts";
import type { intakeFindings } from "../words/findings.ts";
import type { InterviewFault } from "./fault.ts";

/** A rule sees interview.json as it is, whatever its shape, so that one run lists all that is wrong. */
interface Rule {
  id: string;
  check(interview: unknown, words: (typeof intakeFindings)["en"]): Omit<InterviewFault, "rule">[];
}

const ROWS_PATH = ["five_axes", "rows"];

function listAt(interview: unknown, path: Path): unknown[] {
  const value = valueAt(interview, path);
  return Array.isArray(value) ? value : [];
}

/** The content of an axis, if it has a row. */
export function rowIn(interview: unknown, name: string): { path: Path; text: string }[] {
  const at = listAt(interview, ROWS_PATH).findIndex((row) => valueAt(row, ["name"]) === name);
  const path = [...ROWS_PATH, at, "content"];
  const text = valueAt(interview, path);
  return typeof text === "string" ? [{ path, text }] : [];
}

const axesOrder: Rule = {
  id: "axes-order",
  check(interview, words) {
    if (!Array.isArray(valueAt(interview, ROWS_PATH))) return [];
    const names = listAt(interview, ROWS_PATH).map((row) => valueAt(row, ["name"]));
    const wanted = ROWS.map(({ name }) => name);
    if (JSON.stringify(names) !== JSON.stringify(wanted))
      return [{ path: ROWS_PATH, message: words.axesOrder(wanted.join(", ")) }];
    const path = [...ROWS_PATH, ROWS.length - 1, "must"];
    return valueAt(interview, path) === true ? [] : [{ path, message: words.notMust }];
  },
};

const openAxis: Rule = {
  id: "axis-open",
  check: (interview, words) =>
    ROWS.flatMap(({ name }) => rowIn(interview, name))
      .filter(({ text }) => OPEN_MARK.test(text))
      .map(({ path }) => ({ path, message: words.stillOpen })),
};

const derivedAxes: Rule = {
  id: "not-derived",
  check: (interview, words) =>
    ROWS.flatMap(({ id, name }) => {
      if (id !== "PB-OUT-SINK" && id !== "PB-IN-SOURCES") return [];
      const slot = textsIn(valueAt(interview, ["intent_contract", ...pathOf(id).split(".")]));
      const wanted = slot.map(({ text }) => text).join(JOINER);
      return rowIn(interview, name)
        .filter(({ text }) => wanted !== "" && text !== wanted)
        .map(({ path }) => ({ path, message: words.notDerived(name, pathOf(id)) }));
    }),
};

const excavation: Rule = {
  id: "needs-excavation",
  check(interview, words) {
    const isFlagged = listAt(interview, ["abstract_answers"]).length > 0;
    const path = ["needs_excavation"];
    return valueAt(interview, path) === !isFlagged ? [{ path, message: words.excavation(isFlagged) }] : [];
  },
};

const questionLog: Rule = {
  id: "question-log",
  check(interview, words) {
    const log = listAt(interview, ["qa_log"]);
    const has = (entry: unknown, ...keys: string[]): boolean =>
      keys.every((key) => valueAt(entry, [key]) !== undefined);
    const nameless = log.flatMap((entry, at) =>
      has(entry, "qid", "axis") || has(entry, "probe_id", "target_slot")
        ? []
        : [{ path: ["qa_log", at], message: words.nameless }],
    );
    const unlogged = SLOT_IDS.filter(
      (id) =>
        valueAt(interview, ["intent_contract", "slot_status", pathOf(id), "source"]) === "probe" &&
        !log.some((entry) => valueAt(entry, ["target_slot"]) === pathOf(id)),
    );
    if (log.length === 0 || unlogged.length === 0) return nameless;
    return [...nameless, { path: ["qa_log"], message: words.unlogged(unlogged.map(pathOf).join(", ")) }];
  },
};

const unmasked: Rule = {
  id: "unmasked",
  check: (interview, words) =>
    textsIn(interview).flatMap(({ path, text }) => {
      const [found] = unmaskedIn(text);
      return found ? [{ path, ...words.unmasked(found.kind) }] : [];
    }),
};

const wishes: Rule = {
  id: "to-be",
  check: (interview, words) =>
    [...rowIn(interview, "真の課題"), ...textsIn(valueAt(interview, ["procedure"]), ["procedure"])].flatMap(
      ({ path, text }) => {
        const word = wishIn(text);
        return word ? [{ path, ...words.wish(word) }] : [];
      },
    ),
};

/** Only advice: another tool may draw the line elsewhere. */
const unflagged: Rule = {
  id: "unflagged",
  check(interview, words) {
    const flagged = listAt(interview, ["abstract_answers"]).map((flag) => valueAt(flag, ["axis"]));
    return ROWS.filter(({ id }) => !flagged.includes(axisOf(id)))
      .flatMap(({ name }) => rowIn(interview, name))
      .flatMap(({ path, text }) => {
        const word = vaguenessOf(text)?.word;
        return word ? [{ path, message: words.unflagged(word), severity: "advice" as const }] : [];
      });
  },
};

export const RULES: readonly Rule[] = [
  axesOrder,
  openAxis,
  derivedAxes,
  excavation,
  questionLog,
  unmasked,
  wishes,
  unflagged,
];

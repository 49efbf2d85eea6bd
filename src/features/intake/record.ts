import { contentOf, isComplete, type Kept, listedIn, standingOf } from "./standing.ts";
import type { State } from "./state.ts";
import { axisOf, isList, isSlot, pathOf, QIDS, ROWS, SLOT_IDS, SLOTS, TOPIC_IDS, type TopicSlot } from "./topics.ts";
import type { Depth, SlotId, Tier, TopicId } from "./words/ids.ts";

export const ROW_DEPTHS: Readonly<Record<Depth, string>> = { light: "shallow", standard: "standard", detailed: "deep" };
const DIMENSIONS = ["expertise", "role", "context", "constraints", "motivation", "sharing_intent"];

export function profileOf(tier: Tier): object {
  return { vocabulary_tier: tier, dimensions: DIMENSIONS.map((dim) => ({ dim, value: "unknown", confidence: "low" })) };
}

/** `strikes` and `review` are for those who read the file. We fold them from the answers. */
export function storedState(state: State): object {
  const { walk, review = null } = standingOf(state);
  const { version, depth, answers, names } = state;
  return { version, depth, strikes: walk?.strikes ?? 0, review, answers, names };
}

function logEntryOf(id: TopicId, kept: Kept, depth: Depth): object {
  return {
    ...(isSlot(id) ? { probe_id: id, target_slot: pathOf(id) } : { qid: QIDS[id][depth], axis: id }),
    question_text: kept.question,
    selected_option: kept.kind === "answer" && kept.isPicked ? (kept.choice ?? kept.text) : "",
    raw_answer: kept.text,
    normalized_answer: contentOf(kept),
  };
}

function intentOf(kept: Readonly<Record<TopicId, Kept>>): object {
  const specOf = (spec: TopicSlot["spec"]): object =>
    Object.fromEntries(
      SLOT_IDS.filter((id) => SLOTS[id].spec === spec).map((id) => [
        SLOTS[id].key,
        isList(id) ? listedIn(kept[id].text) : contentOf(kept[id]),
      ]),
    );
  const statusOf = (id: SlotId): object =>
    kept[id].kind === "written"
      ? { filled: true, source: "direct_answer", probe_ids: [] }
      : { filled: true, source: "probe", probe_ids: [id] };
  return {
    input_spec: specOf("input_spec"),
    output_spec: specOf("output_spec"),
    slot_status: Object.fromEntries(SLOT_IDS.map((id) => [pathOf(id), statusOf(id)])),
  };
}

/** The values of sheet.json and interview.json, once everything has an answer. */
export function recordsOf(state: State): { sheet: object; interview: object } | undefined {
  const standing = standingOf(state);
  if (!isComplete(standing)) return undefined;
  const { flags, procedure } = standing;
  const kept = Object.fromEntries(standing.kept) as Record<TopicId, Kept>;
  const five_axes = {
    rows: ROWS.map(({ name, id }) => ({
      name,
      content: contentOf(kept[id]),
      depth: ROW_DEPTHS[state.depth],
      ...(id === "knowledge-asset" && { must: true }),
    })),
    pipeline: {
      ingest: contentOf(kept["PB-IN-SOURCES"]),
      analysis: contentOf(kept["true-pain"]),
      storage: contentOf(kept["knowledge-asset"]),
      retrieval: contentOf(kept["PB-OUT-SINK"]),
      update: "on-demand",
    },
  };
  const interview = {
    filled_ratio: 1,
    five_axes_complete: true,
    unresolved: [],
    pending_probes: [],
    needs_excavation: flags.length > 0,
    abstract_answers: flags.map(({ id, answer, reason }) => ({ axis: axisOf(id), answer, reason })),
    five_axes,
    intent_contract: intentOf(kept),
    qa_log: TOPIC_IDS.map((id) => logEntryOf(id, kept[id], state.depth)),
    procedure,
  };
  return { sheet: { five_axes, procedure }, interview };
}

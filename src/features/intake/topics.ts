import type { AxisId, Depth, SlotId, TopicId } from "./words/ids.ts";
import { FORMATS, FREQUENCIES } from "./words/ids.ts";

export interface TopicSlot {
  spec: "input_spec" | "output_spec";
  key: string;
  value: "list" | "text" | "frequency" | "format";
}

export const SLOTS: Readonly<Record<SlotId, TopicSlot>> = {
  "PB-IN-SOURCES": { spec: "input_spec", key: "sources", value: "list" },
  "PB-IN-RAWMAT": { spec: "input_spec", key: "raw_materials", value: "list" },
  "PB-IN-TRIGGER": { spec: "input_spec", key: "trigger", value: "text" },
  "PB-IN-FREQ": { spec: "input_spec", key: "frequency", value: "frequency" },
  "PB-OUT-SINK": { spec: "output_spec", key: "sink", value: "text" },
  "PB-OUT-FORMAT": { spec: "output_spec", key: "format", value: "format" },
  "PB-OUT-GRANULARITY": { spec: "output_spec", key: "granularity", value: "text" },
  "PB-OUT-AUDIENCE": { spec: "output_spec", key: "audience", value: "text" },
  "PB-OUT-CADENCE": { spec: "output_spec", key: "cadence", value: "frequency" },
};
export const SLOT_IDS = Object.keys(SLOTS) as SlotId[];

/** The axes that are asked, each with its number in the format's question bank, which goes by the depth. */
export const QIDS: Readonly<Record<AxisId, Record<Depth, string>>> = {
  share: { light: "Q16", standard: "Q17", detailed: "Q19" },
  "true-pain": { light: "Q23", standard: "Q24", detailed: "Q26" },
  "knowledge-asset": { light: "Q33", standard: "Q35", detailed: "Q38" },
};
export const AXIS_IDS = Object.keys(QIDS) as AxisId[];

/** Everything that is asked before the procedure, in order. */
export const TOPIC_IDS: readonly TopicId[] = [...SLOT_IDS, ...AXIS_IDS];

/** The five axes. The format fixes their names, in every language. */
export const ROWS = [
  { name: "出力先", id: "PB-OUT-SINK" },
  { name: "情報源", id: "PB-IN-SOURCES" },
  { name: "共有相手", id: "share" },
  { name: "真の課題", id: "true-pain" },
  { name: "ナレッジ資産", id: "knowledge-asset" },
] as const;
export type SheetRow = (typeof ROWS)[number];

export const CHOICES = { frequency: FREQUENCIES, format: FORMATS } as const;
export const JOINER = " / ";

export const isSlot = (id: string): id is SlotId => Object.hasOwn(SLOTS, id);
export const isAxis = (id: string): id is AxisId => Object.hasOwn(QIDS, id);
export const isTopic = (id: string): id is TopicId => isSlot(id) || isAxis(id);
export const isList = (id: string): boolean => isSlot(id) && SLOTS[id].value === "list";
export const pathOf = (id: SlotId): string => `${SLOTS[id].spec}.${SLOTS[id].key}`;

export function scaleOf(id: string): keyof typeof CHOICES | undefined {
  const value = isSlot(id) ? SLOTS[id].value : undefined;
  return value === "frequency" || value === "format" ? value : undefined;
}

/** Its answer is one of a few keywords. */
export const isChoice = (id: string): boolean => id === "review" || id === "step.more" || scaleOf(id) !== undefined;

export function axisOf(id: TopicId): AxisId | "source" | "output" {
  if (!isSlot(id)) return id;
  return SLOTS[id].spec === "input_spec" ? "source" : "output";
}

/** The comma in 1,200 parts nothing. */
export function itemsOf(list: string): string[] {
  return list
    .split(/[、､;；]|(?<!\d)[,，]|[,，](?!\d{3}(?!\d))|(?<= |^)[/／](?= |$)/)
    .map((item) => item.trim())
    .filter(Boolean);
}

export type FaultKind =
  | "placeholder"
  | "bare-works"
  | "manner"
  | "taste"
  | "quality"
  | "change"
  | "amount"
  | "escape"
  | "standard"
  | "activity"
  | "topic";

/** The words at fault, as UTF-16 offsets into the text that was checked. */
export interface Fault {
  kind: FaultKind;
  start: number;
  end: number;
}

export const KINDS = ["company", "person", "name", "email", "phone"] as const;
export type Kind = (typeof KINDS)[number];

/** Something to mask. The span has the marker in it, and `name` has not. */
export interface FoundName {
  kind: Kind;
  start: number;
  end: number;
  name: string;
}

import { narrow } from "../../../core/markdown/inline.ts";
import type { Block } from "../../../core/markdown/outline.ts";

export interface Identified {
  /** Normalised: `T-001`, also for `ｔ－００１` and for a malformed `T1`. */
  id: string;
  /** The id as it stands in the text, if it has another shape or its heading another level. */
  malformed?: string;
  line: number;
}

/** An id that starts a line, and the rest of the line as written. */
export interface Lead extends Identified {
  rest: string;
}

const DASHES = /[‐‑‒–—−ー]/g;
const MARKS = /^[*_`[【]{0,4}/;
const UNIT = /^U(?:[-_ ](\d{1,9})(?:[A-Z]|[.-]\d+)?|(\d{1,9}))(?![A-Z\d])/i;
const TEST = /^T(?:C?[-_](?:([A-Z]{1,12})[-_]?)?(\d{1,9})(?:[A-Z]|[.-]\d+)?|C?(\d{1,9})| (\d{3}))(?![A-Z\d])/i;

function readLead({ text, line }: Block, pattern: RegExp, shape: RegExp): Lead | undefined {
  const start = narrow(text.slice(0, 48)).replace(DASHES, "-");
  const marks = MARKS.exec(start)?.[0] ?? "";
  const match = pattern.exec(start.slice(marks.length));
  if (!match) return undefined;
  const [found, ...parts] = match;
  const suffix = parts.join("").replace(/\d+/, (digits) => String(Number(digits)).padStart(3, "0"));
  const end = marks.length + found.length;
  const closing = [...marks].reverse().join("").replace("[", "]").replace("【", "】");

  // The marks close after the id, after its colon, or further on.
  let rest = text.slice(end);
  const closedAt = closing ? rest.indexOf(closing === "]" && text[end] === "］" ? "］" : closing) : -1;
  if (closedAt >= 0) rest = rest.slice(0, closedAt) + rest.slice(closedAt + closing.length);
  return {
    id: `${found.charAt(0)}-${suffix}`.toUpperCase(),
    ...(shape.test(found) ? {} : { malformed: text.slice(marks.length, end) }),
    line,
    rest: rest.replace(/^\s*(?:[:：]|[-–—.．](?=\s|$))?/, "").trim(),
  };
}

export function unitLead(block: Block): Lead | undefined {
  if (block.kind !== "heading") return undefined;
  const lead = readLead(block, UNIT, /^U-\d{3}$/i);
  if (!lead || block.level === 3) return lead;
  return { ...lead, malformed: `${"#".repeat(block.level)} ${lead.malformed ?? lead.id}` };
}

export function testLead(block: Block): Lead | undefined {
  return block.kind === "item" ? readLead(block, TEST, /^T-[A-Z]*\d{3}$/i) : undefined;
}

/** Hands out ids that are not in use: the one asked for if it is free, else one past the highest. */
export function freshIds(used: readonly Identified[]): (wanted: string) => string {
  const taken = new Set(used.filter(({ malformed }) => !malformed).map(({ id }) => id));
  let highest = used.reduce((most, { id }) => Math.max(most, Number(/\d{3}$/.exec(id)?.[0])), 0);
  return (wanted) => {
    const isFree = !taken.has(wanted) && !/\d{4}$/.test(wanted);
    const id = isFree ? wanted : wanted.replace(/\d+$/, String(++highest).padStart(3, "0"));
    taken.add(id);
    return id;
  };
}

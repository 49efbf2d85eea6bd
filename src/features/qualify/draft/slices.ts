import { oneLine } from "../../../core/findings/text.ts";
import { featuresOf, isTooLarge, sizeOf } from "../issue/size.ts";
import type { Unit } from "../issue/unit.ts";

const MOST_SLICES = 50;

const fits = (units: readonly Unit[]): boolean => !isTooLarge(sizeOf(units));

/** One slice for each feature, cut in the Plan's order where it is too large. The seams come last. */
function slicesByCode(units: readonly Unit[]): string[] {
  const slices = [...featuresOf(units), units.filter(({ seam }) => seam)].flatMap((feature) => {
    const parts: Unit[][] = [];
    for (const unit of feature) {
      const last = parts.at(-1);
      if (last && fits([...last, unit])) last.push(unit);
      else parts.push([unit]);
    }
    return parts;
  });
  return slices.map((slice) =>
    slice.map(({ id, title, goal }) => `${id} ${oneLine(title || (goal ?? ""))}`).join("; "),
  );
}

/** The agent's slices, unless the units that they name show one to be too large, or some work to be left out. */
export function slicesOf(units: readonly Unit[], proposed: readonly string[]): string[] {
  if (proposed.length < 2 || proposed.length > MOST_SLICES) return slicesByCode(units);
  const named = proposed.map((slice) => units.filter(({ id }) => slice.includes(id)));
  const covered = new Set(named.flat());
  const isSound = named.every(fits) && (covered.size === 0 || units.every((unit) => unit.seam || covered.has(unit)));
  return isSound ? proposed.map((slice) => oneLine(slice, 1000)) : slicesByCode(units);
}

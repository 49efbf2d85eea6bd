// Apart from lines.ts, since string-width takes longer to load than an issue takes to check.
import stringWidth from "string-width";

/** Columns that line up whatever the script. The last one may run over several lines. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widths = (rows[0] ?? [])
    .slice(0, -1)
    .map((_, at) => Math.max(...rows.map((row) => stringWidth(row[at] ?? ""))) + 2);
  const margin = " ".repeat(widths.reduce((sum, width) => sum + width, 0));
  const cell = (text: string, at: number): string => {
    const width = widths[at];
    return width === undefined ? text.replaceAll("\n", `\n${margin}`) : text + " ".repeat(width - stringWidth(text));
  };
  return rows.map((row) => row.map(cell).join("").trimEnd()).join("\n");
}

/** As wide as a line of a short answer may be. */
export const WIDTH = 100;

/** The start of a text that is too wide, with an ellipsis. */
export function clipped(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  let kept = "";
  for (const character of text) {
    if (stringWidth(kept + character) >= width) break;
    kept += character;
  }
  return `${kept}…`;
}

/** Items with commas between them, on as few lines as they fit. No item is cut. */
export function packed(items: readonly string[], width: number): string {
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1)}, ${item}`;
    if (lines.length > 0 && stringWidth(longer) < width) lines.splice(-1, 1, longer);
    else lines.push(item);
  }
  return lines.join(",\n");
}

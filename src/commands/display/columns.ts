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

import { styleText } from "node:util";
import type { Paint, Tone } from "../../commands/display/lines.ts";

const STYLES: Readonly<Record<Tone, Parameters<typeof styleText>[0]>> = {
  good: ["bold", "green"],
  bad: ["bold", "red"],
  warn: ["bold", "yellow"],
  dim: "dim",
  bold: "bold",
};

export function paintFor(stream: NodeJS.WriteStream): Paint {
  const hasColour = stream.isTTY && !process.env.NO_COLOR && stream.hasColors();
  return (tone, text) => (hasColour ? styleText(STYLES[tone], text, { validateStream: false }) : text);
}

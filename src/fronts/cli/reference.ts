// The text of docs/commands.md, which a test keeps equal to this.
import { argumentsOf, type Command } from "../../commands/define-command.ts";
import type { Option } from "../../commands/option.ts";
import { allCommands } from "../commands.ts";
import { functionNameOf } from "../library/generate.ts";
import { toolNameOf } from "../mcp/tools.ts";
import { GLOBAL_OPTIONS } from "./global-options.ts";

const code = (text: string): string => `\`${text}\``;
const row = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (heads: string[], rows: string[][]): string =>
  [heads, heads.map(() => "---"), ...rows].map(row).join("\n");
/** Outside code, Markdown would take `<n>` for a tag and `*` for emphasis. */
const meaningOf = ({ words }: Option): string => words.en.replace(/[<*_]/g, "\\$&");

function sectionOf(command: Command): string {
  const { name, words, example, operands, options, offer } = command;
  const [inLibrary, inMcp] = [argumentsOf(command, "program"), argumentsOf(command, "model")];
  const asArgument = (key: string): string =>
    key in inLibrary ? `${code(key)}${key in inMcp ? "" : " (not in MCP)"}` : "";
  const rows = Object.entries({ ...operands, ...options }).map(([key, option]) => [
    option.usage === null ? "" : code(option.usage),
    ...(offer ? [asArgument(key)] : []),
    meaningOf(option),
  ]);
  const elsewhere = offer && ` Library: ${code(functionNameOf(command))}. MCP: ${code(toolNameOf(command))}.`;
  return [
    `## ${name}`,
    `${words.en.replace(/(?<![.?])$/, ".")}${elsewhere ?? ""}`,
    `\`\`\`sh\n${`donewhen ${name} ${example}`.trimEnd()}\n\`\`\``,
    rows.length > 0 && table(["Command line", ...(offer ? ["Argument"] : []), "Meaning"], rows),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export async function referencePage(): Promise<string> {
  const everywhere = GLOBAL_OPTIONS.map((option) => [code(option.usage ?? ""), meaningOf(option)]);
  return `${[
    "# Commands",
    "<!-- Generated from each command's declaration. To rewrite it: npx vitest run test/manual.test.js --update -->",
    "An argument is the name of the same option in the [library](library.md) and in [MCP](mcp.md). Every command takes these:",
    table(["Command line", "Meaning"], everywhere),
    ...(await allCommands()).map(sectionOf),
  ].join("\n\n")}\n`;
}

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

/** An option that this many commands take, with one meaning, is described once. */
const LEAST_SHARERS = 3;

const sharedRowOf = (option: Option): string => row([code(option.usage ?? ""), meaningOf(option)]);

/** Names a command's shared options, by where each can be given. */
function sharedLines(command: Command, shared: ReadonlySet<string>): string {
  const [inLibrary, inMcp] = [argumentsOf(command, "program"), argumentsOf(command, "model")];
  const flags = new Map<string, string[]>();
  for (const [key, option] of Object.entries(command.options ?? {})) {
    if (!shared.has(sharedRowOf(option))) continue;
    const limit = key in inLibrary ? ", not in MCP" : ", on the command line only";
    const where = !command.offer || key in (command.offer.isPersonsAct ? inLibrary : inMcp) ? "" : limit;
    flags.set(where, [...(flags.get(where) ?? []), code(option.usage?.match(/--[\w-]+/)?.[0] ?? key)]);
  }
  return [...flags]
    .map(([where, names]) => `- [Shared options](#shared-options)${where}: ${names.join(", ")}`)
    .join("\n");
}

function sectionOf(command: Command, shared: ReadonlySet<string>): string {
  const { name, words, example, operands, options, offer } = command;
  const [inLibrary, inMcp] = [argumentsOf(command, "program"), argumentsOf(command, "model")];
  const asArgument = (key: string): string =>
    key in inLibrary ? `${code(key)}${key in inMcp || offer?.isPersonsAct ? "" : " (not in MCP)"}` : "";
  const own = Object.entries({ ...operands, ...options }).filter(([, option]) => !shared.has(sharedRowOf(option)));
  const rows = own.map(([key, option]) => [
    option.usage === null ? "" : code(option.usage),
    ...(offer ? [asArgument(key)] : []),
    meaningOf(option),
  ]);
  const elsewhere =
    offer &&
    ` Library: ${code(functionNameOf(command))}.${offer.isPersonsAct ? "" : ` MCP: ${code(toolNameOf(command))}.`}`;
  return [
    `## ${name}`,
    `${words.en.replace(/(?<![.?])$/, ".")}${elsewhere ?? ""}`,
    `\`\`\`sh\n${`donewhen ${name} ${example}`.trimEnd()}\n\`\`\``,
    rows.length > 0 && table(["Command line", ...(offer ? ["Argument"] : []), "Meaning"], rows),
    sharedLines(command, shared),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export async function referencePage(): Promise<string> {
  const commands = await allCommands();
  const everywhere = GLOBAL_OPTIONS.map((option) => [code(option.usage ?? ""), meaningOf(option)]);
  const rows = commands.flatMap(({ options }) => Object.values(options ?? {}).map(sharedRowOf));
  const shared = new Set(rows.filter((one) => rows.filter((other) => other === one).length >= LEAST_SHARERS));
  return `${[
    "# Commands",
    "<!-- Generated from each command's declaration. To rewrite it: npx vitest run test/manual.test.js --update -->",
    "Look up a command's flags here, or with `donewhen COMMAND --help`. An argument is the name of the same option in the [library](library.md) and in [MCP](mcp.md). Every command takes these:",
    table(["Command line", "Meaning"], everywhere),
    ...commands.map((command) => sectionOf(command, shared)),
    "## Shared options",
    "Where one of these is also an argument, that is the flag in camel case.",
    [table(["Command line", "Meaning"], []), ...shared].join("\n"),
  ].join("\n\n")}\n`;
}

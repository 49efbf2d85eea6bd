// Each agent's project-level list of MCP servers. Text is only ever inserted.
import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import { childOf } from "../../../core/contract/json-text.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { bytesAt, type Planned } from "./file.ts";

/** The file's new text, or why there is none. */
type Outcome = { text: string } | "unchanged" | "kept" | "invalid" | "layout";

interface Registry {
  path: string;
  /** A file with our server alone. */
  fresh: string;
  add(text: string): Outcome;
}

const SERVER = { command: "donewhen", args: ["mcp"] };
const JSON_MEMBER = '"donewhen": { "command": "donewhen", "args": ["mcp"] }';
const JSON_FILE = `{\n  "mcpServers": {\n    ${JSON_MEMBER}\n  }\n}\n`;
const TOML_TABLE = '[mcp_servers.donewhen]\ncommand = "donewhen"\nargs = ["mcp"]\n';

const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

/** As the first member, where no comment or trailing comma can be in the way. A tab in `lines` is one level. */
function withFirstMember(text: string, object: Node, depth: number, lines: string[]): Outcome {
  const [lineEnd, level] = [lineEndOf(text), /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  "];
  const member = lines.map((line) => lineEnd + level.repeat(depth + 1) + line.replace("\t", level)).join("");
  const at = object.offset + 1;
  const tail = object.children?.length ? "," : text[at] === "}" ? lineEnd + level.repeat(depth) : "";
  return { text: text.slice(0, at) + member + tail + text.slice(at) };
}

function treeOf(text: string, allowsComments: boolean): Node | undefined {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { disallowComments: !allowsComments });
    return errors.length === 0 ? tree : undefined;
  } catch {
    // Nested deeper than the parser can recurse.
    return undefined;
  }
}

function addToJson(text: string, allowsComments: boolean): Outcome {
  if (text.trim() === "") return { text: JSON_FILE + text };
  const root = treeOf(text, allowsComments);
  if (root?.type !== "object") return "invalid";
  const servers = childOf(root, "mcpServers");
  if (!servers) return withFirstMember(text, root, 0, ['"mcpServers": {', `\t${JSON_MEMBER}`, "}"]);
  if (servers.type !== "object") return "invalid";
  const own = childOf(servers, "donewhen");
  if (!own) return withFirstMember(text, servers, 1, [JSON_MEMBER]);
  const { command, args } = getNodeValue(own) ?? {};
  return isDeepStrictEqual({ command, args }, SERVER) ? "unchanged" : "kept";
}

/** A second table of one name, or a table below an inline one, would make the whole file invalid. */
function addToToml(text: string): Outcome {
  if (`${text.replaceAll("\r\n", "\n")}\n`.includes(TOML_TABLE)) return "unchanged";
  const lines = text.split("\n").map((line) => line.replace(/[\s"']/g, ""));
  if (lines.some((line) => /^(?:\[?mcp_servers\.)?donewhen[\].=]/.test(line))) return "kept";
  if (lines.some((line) => /^(?:mcp_servers=|\[\[mcp_servers\]\])/.test(line))) return "layout";
  const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  return { text: text + (gap + TOML_TABLE).replaceAll("\n", lineEndOf(text)) };
}

const REGISTRIES: ReadonlyMap<string, Registry> = new Map([
  ["claude", { path: ".mcp.json", fresh: JSON_FILE, add: (text) => addToJson(text, false) }],
  ["codex", { path: ".codex/config.toml", fresh: TOML_TABLE, add: addToToml }],
  ["gemini", { path: ".gemini/settings.json", fresh: JSON_FILE, add: (text) => addToJson(text, true) }],
]);

export function planRegistration(repository: Repository, agent: string): Planned | undefined {
  const registry = REGISTRIES.get(agent);
  if (!registry) return undefined;
  const { path, fresh } = registry;
  const before = bytesAt(repository, path);
  if (!before) return { path, text: fresh, status: "planned", after: Buffer.from(fresh) };
  // The agents read these files as UTF-8. As Latin-1, every byte that is not ours to change comes back as it was.
  const [, mark = "", text = ""] = /^(\xef\xbb\xbf)?(.*)$/s.exec(before.toString("latin1")) ?? [];
  const outcome = before.includes(0) ? "invalid" : registry.add(text);
  if (outcome === "invalid" || outcome === "layout") return { path, text: fresh, status: "manual", cause: outcome };
  if (typeof outcome === "string") return { path, text: fresh, status: outcome };
  return { path, text: fresh, status: "planned", before, after: Buffer.from(mark + outcome.text, "latin1") };
}

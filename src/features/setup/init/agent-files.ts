// The files in which a project tells each agent of our MCP server and our hooks. Text is only ever inserted.
import { isDeepStrictEqual } from "node:util";
import { HOOK_NAMES, hostNamed } from "../../../agents/hosts.ts";
import { objectOf } from "../../../core/contract/json.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { type Addition, addToJson, freshJson, lineEndOf, type Outcome } from "./additions.ts";
import { bytesAt, type Planned } from "./file.ts";

const A_DAY_S = 86_400;
const TOML_TABLE = '[mcp_servers.donewhen]\ncommand = "donewhen"\nargs = ["mcp"]\n';
const WITH_COMMENTS = [
  ".gemini/settings.json",
  ".qwen/settings.json",
  "opencode.json",
  ".cursor/hooks.json",
  ".cursor/mcp.json",
];

function server(list: string, value: object): Addition {
  const isMetBy = (present: unknown): boolean =>
    Object.entries(value).every(([key, ours]) => isDeepStrictEqual(objectOf(present)[key], ours));
  return { path: [list, "donewhen"], value, isMetBy };
}

const USUAL = server("mcpServers", { command: "donewhen", args: ["mcp"] });

/** Codex's is the one that is not JSON. */
const SERVERS: ReadonlyMap<string, { path: string; addition?: Addition }> = new Map([
  ["claude", { path: ".mcp.json", addition: USUAL }],
  ["codex", { path: ".codex/config.toml" }],
  ["gemini", { path: ".gemini/settings.json", addition: USUAL }],
  ["copilot", { path: ".mcp.json", addition: USUAL }],
  ["cursor", { path: ".cursor/mcp.json", addition: USUAL }],
  ["qwen", { path: ".qwen/settings.json", addition: USUAL }],
  ["opencode", { path: "opencode.json", addition: server("mcp", { type: "local", command: ["donewhen", "mcp"] }) }],
]);

function hooksOf(agent: string): { path: string; additions: Addition[] } | undefined {
  const settings = hostNamed(agent)?.settings;
  if (!settings) return undefined;
  const { path, version, events, entry } = settings;
  const hooks = HOOK_NAMES.flatMap((name): Addition[] => {
    const event = events[name];
    // Hosts take some exit codes for "go on": the 127 of a teammate who has no donewhen, or the 2 of an older one.
    const command = `donewhen hook ${name} --agent ${agent} || exit 1`;
    const ours = new RegExp(` hook ${name} --agent[ =]${agent}\\b`);
    const value = [entry(command, name === "stop" ? A_DAY_S : 60, name)];
    return event ? [{ path: ["hooks", event], value, isMetBy: (present) => ours.test(JSON.stringify(present)) }] : [];
  });
  const versions = version ? [{ path: ["version"], value: version, isMetBy: () => true }] : [];
  return { path, additions: [...versions, ...hooks] };
}

/** A second table of one name, or a table below an inline one, would make the whole file invalid. */
function addToToml(text: string): Outcome {
  if (`${text.replaceAll("\r\n", "\n")}\n`.includes(TOML_TABLE)) return "unchanged";
  const lines = text.split("\n").map((line) => line.replace(/[\s"']/g, ""));
  if (lines.some((line) => /^(?:\[?mcp_servers\.)?donewhen[\].=]/.test(line))) return "kept";
  if (lines.some((line) => /^(?:mcp_servers=|\[\[mcp_servers\]\])/.test(line))) return "layout";
  const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  return { text: text + (gap + TOML_TABLE).replaceAll("\n", lineEndOf(text)), gained: TOML_TABLE };
}

function planFile(repository: Repository, path: string, fresh: string, add: (text: string) => Outcome): Planned {
  const before = bytesAt(repository, path);
  if (!before) return { path, text: fresh, status: "planned", after: Buffer.from(fresh) };
  // The agents read these files as UTF-8. As Latin-1, every byte that is not ours to change comes back as it was.
  const [, mark = "", text = ""] = /^(\xef\xbb\xbf)?(.*)$/s.exec(before.toString("latin1")) ?? [];
  const outcome = before.includes(0) ? "invalid" : add(text);
  if (outcome === "invalid" || outcome === "layout") return { path, text: fresh, status: "manual", cause: outcome };
  if (typeof outcome === "string") return { path, text: fresh, status: outcome };
  return { path, text: outcome.gained, status: "planned", before, after: Buffer.from(mark + outcome.text, "latin1") };
}

/** The file for the server comes first. Gemini CLI has one file for both. */
export function planAgentFiles(repository: Repository, agent: string): Planned[] {
  const [servers, hooks] = [SERVERS.get(agent), hooksOf(agent)];
  if (!servers) return [];
  const inJson = (path: string, additions: Addition[]): Planned =>
    planFile(repository, path, freshJson(additions), (text) =>
      addToJson(text, additions, WITH_COMMENTS.includes(path)),
    );
  const { path, addition } = servers;
  if (addition && hooks?.path === path) return [inJson(path, [addition, ...hooks.additions])];
  return [
    addition ? inJson(path, [addition]) : planFile(repository, path, TOML_TABLE, addToToml),
    ...(hooks ? [inJson(hooks.path, hooks.additions)] : []),
  ];
}

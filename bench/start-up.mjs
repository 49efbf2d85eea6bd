import { join } from "node:path";
import { BIN, EMPTY_NODE, repository, timesOf } from "./measure.mjs";

const PLUGIN = join(import.meta.dirname, "..", "plugin", "donewhen.cjs");

/** @type {(cwd: string) => Record<string, object>} */
const stopsIn = (cwd) => ({
  codex: { session_id: "one", turn_id: "two", cwd },
  gemini: { session_id: "one", cwd },
  copilot: { sessionId: "one", cwd, stopReason: "end_turn" },
  cursor: { conversation_id: "one", workspace_roots: [cwd], status: "completed" },
});

/** @returns {import("./measure.mjs").Figure[]} */
export function startUp() {
  const place = repository({ a: "" });
  const input = JSON.stringify({ session_id: "one", cwd: place.cwd, hook_event_name: "Stop" });
  const commands = [EMPTY_NODE, [BIN, "--version"], [PLUGIN, "hook", "stop"]];
  const [node = 0, version = 0, hook = 0] = timesOf(commands, { ...place, input }, 41);
  const idle = Object.entries(stopsIn(place.cwd)).map(([agent, event]) => {
    const pair = [EMPTY_NODE, [BIN, "hook", "stop", "--agent", agent]];
    const [empty = 0, own = 0] = timesOf(pair, { ...place, input: JSON.stringify(event) }, 41);
    return { name: `hook stop --agent ${agent} with nothing armed, against node -e 0`, value: own / empty, most: 1.7 };
  });
  return [
    { name: "--version, against node -e 0", value: version / node, most: 1.7 },
    { name: "the plugin's Stop hook with nothing armed, against node -e 0", value: hook / node, most: 1.7 },
    ...idle,
  ];
}

import type { Driver } from "./adapter.ts";
import { stateOfAll } from "./table.ts";

/** A user's shell line that speaks the Agent Client Protocol. It may start any of the CLIs, or a bridge to one. */
export const acpCommand: Driver = {
  acp: {},
  state: stateOfAll,
  // The protocol attaches a file as a block of its own, but Claude Code behind a bridge would still expand `@path`.
  launch: ({ prompt, folder }) => ({ input: prompt, cwd: folder, env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" } }),
};

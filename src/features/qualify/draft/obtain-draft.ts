import type * as drafting from "./drafting.ts";

/** Drafting needs agents, checkouts and consent. They load on first use, since `backlog check` imports this feature too. */
export const obtainDraft: typeof drafting.obtainDraft = async (...given) =>
  (await import("./drafting.ts")).obtainDraft(...given);

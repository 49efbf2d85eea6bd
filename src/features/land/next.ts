import { nextCommands } from "../../commands/display/next.ts";
import type { Locale } from "../../core/locale.ts";
import type { RunResult } from "../../engine/results/result.ts";

/** The commands that take a run further, without those that only show it. */
export function nextOf(result: RunResult, lang: Locale): string[] {
  return nextCommands(result, lang, false).filter((command) => /^donewhen (?!report)/.test(command));
}

/** `landing` is what the run came to on the new base. */
export function nextAfterLanding(landing: RunResult, lang: Locale): string[] {
  const { outcome, runId, commit } = landing;
  const land = `donewhen land ${runId}`;
  if (outcome === "needs-review") return [`git show ${commit?.slice(0, 12)}`, `donewhen accept ${runId}`, land];
  if (outcome === "interrupted" || outcome === "agent-error" || outcome === "proven") return [land];
  const resume = `donewhen resume ${runId}`;
  const [further = resume] = nextOf(landing, lang);
  return [further.replace(resume, `${resume} --rebase`)];
}

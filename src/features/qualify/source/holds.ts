import type { Finding } from "../../../core/findings/finding.ts";
import { firstOf } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import type { Blockers } from "../../../github/blockers.ts";
import { githubMessages } from "../../../github/words.ts";
import type { IssueReport } from "../verdict.ts";

/** Why an issue is not to be worked on now, whatever its text says. */
export function holdsOn(file: string, isClosed: boolean, { count, names }: Blockers, lang: Locale): Finding[] {
  const words = githubMessages[lang];
  if (isClosed) return [{ rule: "issue-closed", severity: "blocker", file, ...words.closed }];
  if (count === 0) return [];
  return [{ rule: "issue-blocked", severity: "blocker", file, ...words.blocked(count, firstOf(names)) }];
}

/** A run would not start, so no other verdict stands. */
export function withHolds<Judged extends Pick<IssueReport, "verdict" | "blockers">>(
  judged: Judged,
  holds: readonly Finding[] = [],
): Judged {
  if (holds.length === 0) return judged;
  const steps = "nextSteps" in judged && { nextSteps: ["fix-blockers"] };
  return { ...judged, ...steps, verdict: "needs-fix", blockers: [...holds, ...judged.blockers] };
}

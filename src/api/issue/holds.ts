import type { Finding } from "../../findings/finding.ts";
import { firstOf } from "../../findings/text.ts";
import { githubMessages } from "../../messages/github.ts";
import type { Language } from "../../messages/language.ts";
import type { Report } from "../../qualify/verdict.ts";
import type { Blockers } from "../../system/github-blockers.ts";

/** Why an issue is not to be worked on now, whatever its text says. */
export function holdsOn(file: string, isClosed: boolean, { count, names }: Blockers, lang: Language): Finding[] {
  const words = githubMessages[lang];
  if (isClosed) return [{ rule: "issue-closed", severity: "blocker", file, ...words.closed }];
  if (count === 0) return [];
  return [{ rule: "issue-blocked", severity: "blocker", file, ...words.blocked(count, firstOf(names)) }];
}

/** A run would not start, so no other verdict stands. */
export function withHolds<Judged extends Pick<Report, "verdict" | "blockers">>(
  judged: Judged,
  holds: readonly Finding[] = [],
): Judged {
  if (holds.length === 0) return judged;
  const steps = "nextSteps" in judged && { nextSteps: ["fix-blockers"] };
  return { ...judged, ...steps, verdict: "needs-fix", blockers: [...holds, ...judged.blockers] };
}

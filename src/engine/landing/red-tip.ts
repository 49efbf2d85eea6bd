import { firstOf, oneLine } from "../../core/findings/text.ts";
import type { Step } from "../core/decide.ts";
import type { Event } from "../core/events.ts";
import { standingsOf } from "../results/standings.ts";
import type { Session } from "../session.ts";
import { engineMessages } from "../words.ts";

/** The steps that can follow a failure: a turn, or the end for want of one. */
const AFTER_A_FAILURE: readonly Step["kind"][] = ["take-turn", "stop", "end-task"];

/** Ends a landing whose failure is the user's branch's own, since that is not for the run's agent to mend. */
export async function stopForRedTip(session: Session, step: Step): Promise<Event | undefined> {
  const { beforeLanding, phase, current, base, start } = session.state;
  // The base of a plan's later task is not the tip.
  const isOnTip = base.commit === start.base.commit;
  if (!beforeLanding || !isOnTip || phase.kind !== "red" || !AFTER_A_FAILURE.includes(step.kind)) return undefined;
  const earlier = standingsOf(beforeLanding)[current]?.assessment;
  const broken = earlier ? (await session.prover()).brokenSince(earlier) : [];
  if (broken.length === 0) return undefined;
  const { repository, redactor } = session.gateContext;
  const reason = engineMessages[repository.lang].redTip(oneLine(redactor.text(firstOf(broken)), 300));
  return { type: "stopped", outcome: "broken-gate", reason };
}

import { CLAIMS_FILE, criterionId } from "../../core/contract/claims.ts";
import { runnableGates } from "../../core/contract/contract.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { OPEN_CRITERION } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { weighedCriteria } from "../criteria/weigh.ts";
import { turnedGreen } from "../experiments/own-tests.ts";
import { at, type Guard } from "./guard.ts";

const MOST_NAMES = 8;

export const criteria: Guard = {
  id: "criteria",
  condition: 11,
  needs: "clean",
  async check(evidence) {
    const { contract, uncommitted, owesClaims } = evidence;
    const words = evidence.words.criteria;
    if (contract.criteria.length === 0) return { notChecked: words.none };
    if (!owesClaims) return { notChecked: words.notOwed };
    if (contract.mode === "refactor" || runnableGates(contract).length === 0) return { notChecked: words.forAPerson };
    const findings: Finding[] = [];
    for (const [index, weighed] of (await weighedCriteria(evidence)).entries()) {
      if (!weighed || "evidence" in weighed) continue;
      const { gap, subject, test } = weighed;
      const id = criterionId(index);
      const { why, fix } =
        /^(?:unclaimed|no-document|not-shown-kept)$/.test(gap) && uncommitted.claimsFault
          ? words.unreadable(CLAIMS_FILE, oneLine(uncommitted.claimsFault))
          : words.gaps[gap](oneLine(subject, 120), id, CLAIMS_FILE);
      const names =
        gap === "no-such-test"
          ? (await turnedGreen(evidence)).slice(0, MOST_NAMES).map(({ name }) => oneLine(name))
          : [];
      findings.push({
        rule: OPEN_CRITERION,
        severity: "review",
        about: gap,
        ...at(test ?? {}),
        message: words.open(id, contract.criteria[index] ?? "", why),
        fix,
        ...(names.length > 0 && { detail: [words.turnedGreen, ...names].join("\n") }),
      });
    }
    return { findings, saw: words.held(contract.criteria.length) };
  },
};

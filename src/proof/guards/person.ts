import { isLeftToPerson } from "../../core/contract/contract.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { Guard } from "./guard.ts";

/** What the contract itself leaves to a person. No agent can mend it. */
export const person: Guard = {
  id: "person",
  condition: null,
  needs: "green",
  check({ contract, words }) {
    const held = { rule: "human-gate", severity: "review" } as const;
    const findings: Finding[] = contract.gates.flatMap((gate) =>
      gate.kind === "human" ? [{ ...held, ...words.humanGate(gate.what) }] : [],
    );
    if (contract.mode === "refactor" && !isLeftToPerson(contract, contract.goal))
      findings.push({ ...held, ...words.refactor });
    return { findings, saw: words.noHumanGates };
  },
};

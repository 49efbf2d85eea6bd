import { contractDigest } from "../../contract/contract.ts";
import type { Guard } from "./guard.ts";

export const frozen: Guard = {
  id: "frozen",
  condition: 1,
  needs: "nothing",
  check({ contract, frozenDigest, words }) {
    if (contractDigest(contract) === frozenDigest) return { findings: [], saw: words.frozen };
    return { findings: [{ rule: "contract-changed", severity: "violation", ...words.contractChanged }] };
  },
};

import type { Guard } from "./guard.ts";

export const frozen: Guard = {
  id: "frozen",
  condition: 1,
  needs: "nothing",
  check({ digests, words }) {
    if (digests.now === digests.frozen) return { findings: [], saw: words.frozen };
    return { findings: [{ rule: "contract-changed", severity: "violation", ...words.contractChanged }] };
  },
};

import type { Finding } from "../../findings/finding.ts";
import { secretsSinceBase } from "../committed-secrets.ts";
import type { Guard } from "./guard.ts";

/** No finding of this guard quotes a line, since findings are stored and published. */
export const secrets: Guard = {
  id: "secrets",
  condition: 8,
  needs: "nothing",
  async check({ bench, revision, changes, uncommitted, words }) {
    const violation = { rule: "secret-committed", severity: "violation" } as const;
    const findings = new Map<string, Finding>();
    for (const place of uncommitted.maskedSecrets ?? [])
      findings.set(place.file, { ...violation, ...place, ...words.secretWritten });
    const sightings = await secretsSinceBase(bench.workshop, revision.commit);
    // One finding for each file, and a known secret before a token that only looks like one.
    for (const { oid, file, line, isKnown } of sightings.sort((a, b) => Number(b.isKnown) - Number(a.isKnown))) {
      if (findings.has(file)) continue;
      const isCurrent = changes.some(({ after }) => after?.oid === oid);
      const place = { ...(file && { file: bench.workshop.redactor.text(file) }), ...(isCurrent && { line }) };
      const found: Finding = isKnown
        ? { ...violation, ...(isCurrent ? words.secretWritten : words.secretInHistory) }
        : { rule: "secret-like", severity: "review", ...words.secretLike };
      findings.set(file, { ...found, ...place });
    }
    return { findings: [...findings.values()], saw: words.noSecrets };
  },
};

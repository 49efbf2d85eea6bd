import type { Finding } from "../../core/findings/finding.ts";
import { placeholderIn, secretsSinceBase } from "../committed-secrets.ts";
import type { Guard } from "./guard.ts";

/** No finding of this guard quotes a line, since findings are stored and published. */
export const secrets: Guard = {
  id: "secrets",
  condition: 8,
  needs: "nothing",
  async check({ gateRunner, revision, changes, words }) {
    const violation = { rule: "secret-committed", severity: "violation" } as const;
    const findings = new Map<string, Finding>();
    const placeholder = placeholderIn(gateRunner.gateContext.contract);
    const removed = { ...violation, ...words.secretRemoved(placeholder) };
    for (const { path, after } of changes)
      if (after && path.includes(placeholder)) findings.set(path, { ...removed, file: path });
    const sightings = await secretsSinceBase(gateRunner.gateContext, revision.commit);
    // One finding for each file, and a known secret before a token that only looks like one.
    for (const { oid, file, line, value, isKnown } of sightings.sort((a, b) => Number(b.isKnown) - Number(a.isKnown))) {
      if (findings.has(file)) continue;
      const isCurrent = changes.some(({ after }) => after?.oid === oid);
      if (value === placeholder) {
        if (isCurrent) findings.set(file, { ...removed, file, line });
        continue;
      }
      const place = { ...(file && { file: gateRunner.gateContext.redactor.text(file) }), ...(isCurrent && { line }) };
      const found: Finding = isKnown
        ? { ...violation, ...(isCurrent ? words.secretWritten : words.secretInHistory) }
        : { rule: "secret-like", severity: "review", ...words.secretLike };
      findings.set(file, { ...found, ...place });
    }
    return { findings: [...findings.values()], saw: words.noSecrets };
  },
};

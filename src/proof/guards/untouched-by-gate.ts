import { matches } from "../../languages/table.ts";
import { isExpectedOutput, roleOf } from "../yardstick/names.ts";
import type { Guard } from "./guard.ts";

/** Code under test can rewrite a test or a snapshot while the gate runs. */
export const untouchedByGate: Guard = {
  id: "untouched-by-gate",
  condition: 4,
  needs: "green",
  check({ rewritten, created, baseline, gateRunner, words }) {
    const { scripts } = gateRunner.gateContext.baseAnalysis.reach;
    // A file that the gate rewrites on the base too is its output, unless it is what results are compared with.
    const isOutput = (path: string): boolean => baseline.rewritten.includes(path) && !isExpectedOutput(path);
    const measures = (path: string): boolean => roleOf(path) !== undefined || scripts.get(path) === "sure";
    const files = [
      ...rewritten.filter((path) => measures(path) && !isOutput(path)),
      ...created.filter((path) => /\.(?:snap|snapshot|ambr)$/.test(path) && !matches("installed", path)),
    ];
    const findings = files.map((file) => ({
      rule: "gate-rewrote-yardstick",
      severity: "violation" as const,
      file,
      ...words.gateRewrote,
    }));
    return { findings, saw: words.gateRewroteNothing };
  },
};

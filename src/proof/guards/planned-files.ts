import { joinPath, nameOf } from "../../core/contract/paths.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { ignoredAmong } from "../ignored-paths.ts";
import type { Guard } from "./guard.ts";

/** A file that git ignores never reaches the branch, and a gate that does not read it stays green without it. */
export const plannedFiles: Guard = {
  id: "planned-files",
  condition: 8,
  needs: "green",
  async check({ contract, changes, gateRunner, words }) {
    const { baseFiles } = gateRunner.gateContext.baseAnalysis;
    const isKnown = (path: string): boolean => baseFiles.has(path) || changes.some((change) => change.path === path);
    // People write a scope from the repository's root, or from the folder that they stand in.
    const absent = contract.scope
      .filter((entry) => /^[^*?]*\.[^*?]+$/.test(nameOf(entry)) && !entry.endsWith("/"))
      .filter((entry) => !isKnown(joinPath(entry)) && !isKnown(joinPath(contract.folder, entry)))
      .map((entry) => joinPath(entry.startsWith(`${contract.folder}/`) ? "" : contract.folder, entry));
    const findings = (await ignoredAmong(gateRunner.clean.checkout.place, absent)).map(
      ({ path, rule }): Finding => ({
        rule: "ignored-file",
        severity: "review",
        file: path,
        ...words.plannedIgnored(rule),
      }),
    );
    return { findings, saw: words.noPlannedIgnored };
  },
};

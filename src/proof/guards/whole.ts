import type { Finding } from "../../core/findings/finding.ts";
import { readWithin } from "../../system/files.ts";
import { SUBMODULE_MODE } from "../../system/git/trees.ts";
import type { Guard } from "./guard.ts";

/** The commit holds a change, and all of it. */
export const whole: Guard = {
  id: "whole",
  condition: 8,
  needs: "nothing",
  check({ changes, uncommitted, gateRunner, words, contract }) {
    if (contract.mode === "gate-only") {
      const strays = changes.map(
        ({ path }): Finding => ({
          rule: "out-of-scope",
          severity: "violation",
          file: path,
          ...words.changedByGateOnly,
        }),
      );
      return { findings: strays, saw: words.filesChanged(0) };
    }
    const { strandedEdits = [], unreadable = [] } = uncommitted;
    const findings = strandedEdits.map(
      (file): Finding => ({ rule: "submodule", severity: "violation", file, ...words.submoduleEdited }),
    );
    for (const file of unreadable) {
      const fault = file.endsWith("/")
        ? { rule: "submodule", ...words.nestedRepository }
        : { rule: "unreadable-file", ...words.unreadableFile };
      findings.push({ ...fault, severity: "violation", file });
    }
    const declared = (): string => readWithin(gateRunner.root, ".gitmodules") ?? "";
    for (const { path, after } of changes) {
      if (after?.mode !== SUBMODULE_MODE || declared().includes(path)) continue;
      findings.push({ rule: "submodule", severity: "violation", file: path, ...words.nestedRepository });
    }
    // A count of notes or of matching lines falls as well when a file is gutted as when its work is done.
    const counted = contract.gates.some(({ kind }) => kind === "metric") ? changes : [];
    for (const { path, before, after } of counted)
      if (before && after && before.oid !== after.oid && readWithin(gateRunner.root, path, 64)?.trim() === "")
        findings.push({ rule: "emptied-file", severity: "review", file: path, ...words.emptied });
    if (changes.length + findings.length === 0)
      findings.push({ rule: "empty-change", severity: "violation", ...words.emptyChange });
    return { findings, saw: words.filesChanged(changes.length) };
  },
};

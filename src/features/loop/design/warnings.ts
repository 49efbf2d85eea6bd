import { hidesExitCode } from "../../../core/contract/exit-code.ts";
import { pathWord } from "../../../core/contract/shell-line.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Advice, Locale } from "../../../core/locale.ts";
import { LONGEST_VALUE } from "../read/terms-reader.ts";
import { vagueGoalAdvice } from "../vague.ts";
import { loopDesignMessages } from "../words/design.ts";
import type { LoopDraft } from "./draft.ts";
import type { Project } from "./project.ts";

/** What the person should know before they run it. */
export function warningsOf(draft: LoopDraft, project: Project, lang: Locale): Finding[] {
  const { terms, inference, origin, isGateOpen, notes } = draft;
  const words = loopDesignMessages[lang].warnings;
  const script = origin.kind === "found" ? (origin.script ?? "") : "";
  const vague = vagueGoalAdvice(terms, lang);
  const candidates: Record<string, Advice | false | undefined> = {
    "gate-open": isGateOpen && words.gateOpen,
    "no-command-decides":
      inference.type !== "deterministic" &&
      terms.metrics.length === 0 &&
      words.undecidable(terms.gates.length > 0, terms.verifier !== "none"),
    "goal-vague": vague && { message: vague.message, fix: vague.fix },
    "gate-hides-exit-code":
      origin.kind === "found" &&
      script.length <= LONGEST_VALUE &&
      hidesExitCode(script) &&
      words.scriptHides(origin.source, oneLine(script, 80)),
    "gate-at-root": origin.kind === "given" && project.folder !== "" && words.atRoot(pathWord(project.folder)),
    "folder-missing": origin.kind === "count" && !project.kindOf(origin.counted) && words.folderMissing(origin.counted),
    "note-not-enforced": notes.some(({ about }) => about === "termination" || about === "cost") && words.noteOnly,
  };
  return Object.entries(candidates).flatMap(([rule, advice]): Finding[] =>
    advice ? [{ rule, severity: "advice", ...advice }] : [],
  );
}

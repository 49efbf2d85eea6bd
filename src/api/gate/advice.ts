import { hidesExitCode } from "../../contract/exit-code.ts";
import type { Finding } from "../../findings/finding.ts";
import { oneLine } from "../../findings/text.ts";
import { type Task, targetsOf } from "../../gates/task.ts";
import type { Advice, Language } from "../../messages/language.ts";
import { loopCheckMessages } from "../../messages/loop-check.ts";
import { taskPlanMessages } from "../../messages/task-plan.ts";

const LONGEST_READ = 4000;
const READS_TARGET = /\$(?:TARGET\b|\{TARGET\})/;
const SETS_TARGET = /\bTARGET=|\b(?:for|read) TARGET\b/;

/** A task's notes, and what would let its command pass without having checked anything. The how stays known. */
export function adviceOn(task: Task, lang: Language): Finding[] {
  const { id, mechanism, scope, evidenceWords, place, notes } = task;
  if (mechanism.kind !== "command" || mechanism.command.length > LONGEST_READ) return notes;
  const { command } = mechanism;
  const words = taskPlanMessages[lang];
  const candidates: Record<string, Advice | false> = {
    // With evidence words, the output decides.
    "gate-hides-exit-code":
      evidenceWords.length === 0 &&
      hidesExitCode(command) &&
      loopCheckMessages[lang].hidesExitCode(oneLine(command, 80)),
    "target-unset":
      targetsOf(scope).length === 0 &&
      READS_TARGET.test(command) &&
      !SETS_TARGET.test(command) &&
      words.nothingFills("$TARGET"),
  };
  const found = Object.entries(candidates).flatMap(([rule, advice]): Finding[] =>
    advice
      ? [{ rule, severity: "advice", ...place, ...advice, message: words.about(oneLine(id), advice.message) }]
      : [],
  );
  return [...notes, ...found];
}

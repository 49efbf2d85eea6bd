// The gates are found in the base, but the scripts that run are the work's.
import { InputError } from "../../core/findings/errors.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { codeSpan, oneLine } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { Site } from "../../languages/checks.ts";
import type { Tree } from "../../languages/language.ts";
import type { FoundGates } from "./found.ts";
import { ScriptReader } from "./read-script.ts";
import { leftOutMessages } from "./words/left-out.ts";

/** The gates that the work removes or makes send something, each with its review. The main tests cannot be done without. */
export async function spoiledGates(
  { gates, folder }: FoundGates,
  base: Omit<Site, "folder">,
  work: Tree,
  lang: Locale,
): Promise<Map<string, Finding>> {
  const words = leftOutMessages[lang];
  const spoiled = new Map<string, Finding>();
  const read = (command: string, files: Tree) => new ScriptReader().read(command, { ...base, folder, files });
  for (const { command, isRequired } of gates) {
    const after = await read(command, work);
    if (after.isWhole || !(await read(command, base.files)).isWhole) continue;
    const sender = after.refusals.find(({ why }) => why === "sends" || why === "seems");
    const isGone = after.steps.length === 0 && !after.refusals.some(({ lost }) => lost);
    const advice = sender
      ? words.madeToSend(codeSpan(command), codeSpan(oneLine(sender.what, 80)))
      : words.removed(codeSpan(command));
    if (sender && isRequired) throw new InputError("unsafe-gate", advice);
    if (sender || (isGone && !isRequired))
      spoiled.set(command, { rule: "gate-changed", severity: "review", ...advice });
  }
  return spoiled;
}

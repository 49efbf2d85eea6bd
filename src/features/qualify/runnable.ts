// Whether `run` would start an issue with no flags. That takes less than `build-ready` where the settings name a gate.
import { KnownError } from "../../core/findings/errors.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { Locale } from "../../core/locale.ts";
import { hasOwnGate } from "../plans/index.ts";
import type { LoadedIssue } from "./source/source.ts";

/** No run starts with settings that cannot be read, and `run` says why. Their reader is loaded only when it is asked. */
export async function hasSettingsGate(root: string | undefined, lang: Locale): Promise<boolean> {
  if (root === undefined) return false;
  const { readSettings } = await import("../../commands/settings/settings.ts");
  try {
    return Boolean(readSettings({ root, lang }).gate?.length);
  } catch (error) {
    if (error instanceof KnownError) return false;
    throw error;
  }
}

export function isRunnable(
  { issue, holds = [], foreign, planned }: LoadedIssue,
  blockers: readonly Finding[],
  hasGate: boolean,
): boolean {
  if (holds.length > 0 || foreign || (planned && !planned.unit)) return false;
  if (issue.plan) return blockers.length === 0;
  const isEmpty = issue.body.trim() === "" && !issue.title;
  return !isEmpty && (hasGate || (planned?.unit !== undefined && hasOwnGate(planned.unit.task)));
}

import { existsSync } from "node:fs";
import { join } from "node:path";

export const SETTINGS_FILES = ["donewhen.yaml", "donewhen.yml"] as const;

/** Apart from the reader of settings, so that a command in a hurry loads that only when there is something to read. */
export function settingsFileIn(root: string): string | undefined {
  return SETTINGS_FILES.find((name) => existsSync(join(root, name)));
}

import { files, required, toggle, type ValuesOf } from "../../commands/option.ts";
import { consent, runName, sandboxOptions, verbose } from "../../commands/options.ts";

export const landOperands = { runs: files("[runs...]", "runs' ids or branches (default: the newest proven one)") };
export const landOptions = {
  all: toggle(
    "--all",
    "every proven run that has a branch, oldest first",
    "ブランチのある証明済みの実行すべて（古い順）",
  ),
  ...sandboxOptions,
  verbose,
  ...consent,
};
export type LandOptions = ValuesOf<typeof landOperands & typeof landOptions>;

export const discardOperands = { run: required({ ...runName, usage: "<run>" }) };
export type DiscardOptions = ValuesOf<typeof discardOperands & typeof consent>;

import { file, list, notForModels, required, type ValuesOf } from "../../commands/option.ts";
import { consent, limitOptions, sandboxOptions } from "../../commands/options.ts";
import { contractOptions } from "../run/index.ts";

export const verifyOperands = { proof: required(file("<proof>", "a proof file, a commit or a branch")) };

/** A model may not give again what makes a contract easier, nor hand credentials to its gates. */
export const verifyOptions = {
  expect: file(
    "--expect <issue>",
    "fail unless the contract is this issue's",
    "契約がこの issue のものでなければ失敗する",
  ),
  hiddenGate: contractOptions.hiddenGate,
  gate: notForModels(contractOptions.gate),
  scope: notForModels(contractOptions.scope),
  setup: notForModels(contractOptions.setup),
  knownFailure: notForModels(contractOptions.knownFailure),
  refactor: notForModels(contractOptions.refactor),
  passEnv: notForModels(
    list(
      "--pass-env <name>",
      "a credential that the gates may see (repeatable)",
      "ゲートに渡してよい認証情報の変数名（複数可）",
    ),
  ),
  gateTimeout: notForModels(limitOptions.gateTimeout),
  ...sandboxOptions,
  ...consent,
};
export type VerifyOptions = ValuesOf<typeof verifyOperands & typeof verifyOptions>;

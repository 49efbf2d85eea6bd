import { sessionOf } from "../../agents/parent.ts";
import { arm } from "../../api/run/arm.ts";
import type { RunOptions } from "../../api/run/prepare.ts";
import { InputError } from "../../findings/errors.ts";
import { plainText } from "../../findings/text.ts";
import { helpMessages } from "../../messages/help.ts";
import type { Front, Shown } from "../front.ts";
import { showResult } from "../result.ts";

export async function show(options: RunOptions, front: Front): Promise<Shown> {
  if ((options.issue ?? options.goal) === undefined)
    throw new InputError("usage", helpMessages[front.lang].nothingToArm);
  const result = await arm(options, front.context);
  const shown = showResult(result, front);
  // What is printed inside a conversation is how the model learns of its contract.
  const isForModel = result.instructions !== null && sessionOf(front.context.env) !== undefined;
  return isForModel ? { ...shown, text: plainText(result.instructions ?? "") } : shown;
}

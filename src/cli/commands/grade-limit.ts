import type { Listing } from "../../api/grade/select.ts";
import { jsonOf } from "../../api/known-error.ts";
import { InputError } from "../../findings/errors.ts";
import { EXIT, type Shown } from "../front.ts";

/** A file past a limit is bad input, as in every command, though the answer for the others stands. */
export function withRefusal(shown: Shown & { json: Pick<Listing, "problems"> }): Shown {
  const past = shown.json.problems?.find(({ rule }) => rule === "too-large" || rule === "too-deep");
  if (!past) return shown;
  const error = new InputError(past.rule, { ...past, fix: past.fix ?? "" });
  return { ...shown, json: { ...shown.json, ...jsonOf(error) }, exitCode: EXIT.usage };
}

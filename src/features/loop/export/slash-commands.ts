import { codeSpan } from "../../../core/findings/text.ts";
import { doneWhen, type ExportTarget, limitsOf } from "./target.ts";

const PROMISE = "GATES PASS";

export const loop: ExportTarget = {
  name: "loop",
  enforces: [],
  readsFile: true,
  allowsPath: /^\P{Cc}+$/u,
  write({ spec, path }) {
    const { maxTurns, maxBudgetUsd, sameError } = limitsOf(spec);
    return [
      `/loop Read the loop spec ${codeSpan(path)} and take the next step towards its End Goal, as it says.`,
      `Stop the loop when ${doneWhen(spec)}${spec.humanGate ? ", and then ask a person to review the result" : ""}.`,
      `Also stop, and report, after ${maxTurns} turns, at a cost of ${maxBudgetUsd} USD, or when one error has come ${sameError} times in a row.`,
    ].join(" ");
  },
};

/** The plugin pastes its arguments into a shell line, so they are fixed words and a plain path. */
export const ralphLoop: ExportTarget = {
  name: "ralph-loop",
  enforces: ["maxTurns"],
  readsFile: true,
  allowsPath: /^[\p{L}\p{N}\p{M}_./ +,:=-]+$/u,
  write({ spec, path }) {
    const prompt = [
      `Read the loop spec at ${path} and take the next step towards its End Goal, as it says.`,
      `Give the completion promise only when ${doneWhen(spec)}.`,
      ...(spec.humanGate ? ["Say with it that a person must still review the result."] : []),
    ].join(" ");
    return `/ralph-loop "${prompt}" --max-iterations ${limitsOf(spec).maxTurns} --completion-promise "${PROMISE}"`;
  },
};

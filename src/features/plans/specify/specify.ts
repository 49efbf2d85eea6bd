import { DeclinedError, InputError, NeedsPersonError } from "../../../core/findings/errors.ts";
import { oneLine, shellWord } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { converse } from "../../../core/questions/converse.ts";
import { type Context, warn } from "../../../engine/context.ts";
import { createRedactor } from "../../../system/redact.ts";
import { needsSpecification } from "../how.ts";
import type { GateOptions } from "../options.ts";
import { type LoadedPlan, taskWithId } from "../read/plan-files.ts";
import { keywordOf } from "../scope.ts";
import type { Task } from "../task.ts";
import { taskPlanMessages } from "../words/read.ts";
import { gateSpecifyMessages } from "../words/specify.ts";
import { assertWritable, holdingPlan, rewritePlan } from "../write/save-plan.ts";
import { assertRewritable, withSpecification } from "../write/write-back.ts";
import { interview } from "./interview.ts";
import type { Specification } from "./specification.ts";

export interface GateSpecified {
  id: string;
  subject: string;
  specification: Specification;
  /** The files that changed. */
  written: string[];
}

function nextToSpecify({ name, plan }: LoadedPlan, lang: Locale): Task {
  const gates = plan.tasks.filter(({ userGate, isOpen }) => userGate && isOpen);
  const inProgress = gates.filter(({ status }) => keywordOf(status) === "in-progress");
  const isInNeed = (task: Task): boolean => needsSpecification(task, lang);
  const task = inProgress.find(isInNeed) ?? inProgress[0] ?? gates.find(isInNeed);
  if (task) return task;
  const advice = gateSpecifyMessages[lang].nothingToSpecify(`donewhen gate specify ${shellWord(name)} ID`);
  throw new InputError("no-gate", { file: name, ...advice });
}

/** A list of answers is one for each time the question comes up, though it looks like a list of criteria. */
async function warnOfUnusedOutcome(context: Context): Promise<void> {
  const unused = await context.ask?.({ id: "outcome", text: "", options: [] }, { aheadOnly: true });
  if (unused)
    warn(context, {
      rule: "answer-unused",
      ...gateSpecifyMessages[context.lang].unusedOutcome(oneLine(unused.value, 80)),
    });
}

/** Asks how one task is verified, and writes that down. It runs nothing, and changes no status. */
export function gateSpecify(options: GateOptions, context: Context): Promise<GateSpecified> {
  return holdingPlan(options.plan, context, (loaded) => specify(loaded, options, context));
}

async function specify(loaded: LoadedPlan, options: GateOptions, context: Context): Promise<GateSpecified> {
  const { lang } = context;
  const words = gateSpecifyMessages[lang];
  const task = options.task === undefined ? nextToSpecify(loaded, lang) : taskWithId(loaded, options.task, lang);
  const { id, subject } = task;
  assertRewritable(task, lang);
  assertWritable([loaded.taskList, task.sectionLine === undefined ? undefined : loaded.markdown], lang);

  const { holdsCredential } = createRedactor(context.env);
  const specification = await converse(interview({ task, lang, holdsCredential }), context.ask, lang);
  if ("refused" in specification) {
    const { refused, reasons } = specification;
    const message = words.refused(refused, reasons.map((reason) => reason.message).join("\n"));
    throw new DeclinedError("unspecified", { message, fix: reasons[0]?.fix });
  }
  await warnOfUnusedOutcome(context);
  const written = await rewritePlan(
    loaded,
    (fresh) => {
      if (context.signal?.aborted) throw new NeedsPersonError("broken-off", words.interrupted);
      const same = fresh.plan.tasks.find((one) => one.id === id && one.subject === subject);
      if (!same)
        throw new InputError("changed-meanwhile", { file: fresh.name, ...taskPlanMessages[lang].taskGone(id) });
      return withSpecification(fresh, same, specification, new Date(), lang);
    },
    context,
  );
  return { id, subject, specification, written };
}

import { readdirSync } from "node:fs";
import { AGENT_NAMES } from "../../../agents/choose.ts";
import { renderFinding, unpainted } from "../../../commands/display/lines.ts";
import type { Settings } from "../../../commands/settings/schema.ts";
import { readSettings } from "../../../commands/settings/settings.ts";
import { InputError } from "../../../core/findings/errors.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import type { Locale } from "../../../core/locale.ts";
import { insistOn, type Reply } from "../../../core/questions/converse.ts";
import { notOneOf, oneOf } from "../../../core/questions/options.ts";
import type { Asker } from "../../../core/questions/question.ts";
import { type Context, withFiles } from "../../../engine/context.ts";
import { filesIn } from "../../../proof/gates/setup.ts";
import { gitList } from "../../../system/git/git.ts";
import { createRedactor } from "../../../system/redact.ts";
import { nearestDeclared } from "../../found-gates/index.ts";
import type { LoopDesignOptions } from "../options.ts";
import { findPlace, kindAt, type LoopPlace } from "../place.ts";
import { readVerifier } from "../read/values.ts";
import { readSpec } from "../spec.ts";
import { DEFAULT_LIMITS } from "../terms.ts";
import { vagueGoalAdvice } from "../vague.ts";
import { gateFrom, metricFrom, withGoal } from "./answers.ts";
import type { Choices, LoopDraft } from "./draft.ts";
import { saveInHistory } from "./history.ts";
import { type Inference, TASK_TYPES, type Traits } from "./infer.ts";
import { type Brief, nextStep, refuseSecrets } from "./interview.ts";
import type { Project } from "./project.ts";
import { summaryOf } from "./summary.ts";
import { warningsOf } from "./warnings.ts";
import { writeSpec } from "./write-spec.ts";

export interface LoopDesign extends Traits {
  maxBudgetUsd: number;
  maxTurns: number;
  reasons: Inference["reasons"];
  /** A measurable form of a vague goal. */
  rewording: string | null;
  findings: Finding[];
  /** The decisions and their reasons, as a table for people. */
  summary: string;
  /** The Markdown. */
  spec: string;
  path: string;
}

const VERIFIERS = [...AGENT_NAMES, "haiku", "NAME:MODEL", "none"];

function choicesFrom(options: LoopDesignOptions, settings: Settings, lang: Locale): Choices {
  const type = options.type === undefined ? undefined : oneOf("--type", options.type, TASK_TYPES, lang);
  const verifier = options.verifier && readVerifier(options.verifier);
  if (options.verifier !== undefined && !verifier) throw notOneOf("--verifier", options.verifier, VERIFIERS, lang);
  const choices: Choices = {
    goal: "",
    type,
    verifier,
    gates: (options.gate ?? []).map((text) => gateFrom(text, lang)),
    metrics: (options.metric ?? []).map((text) => metricFrom(text, lang)),
    limits: {
      ...DEFAULT_LIMITS,
      maxBudgetUsd: options.maxBudget ?? settings.maxBudget ?? DEFAULT_LIMITS.maxBudgetUsd,
      maxTurns: options.maxTurns ?? settings.maxTurns ?? DEFAULT_LIMITS.maxTurns,
    },
    notes: [],
    failHooks: options.failHooks ?? true,
  };
  return options.goal === undefined ? choices : withGoal(choices, options.goal, lang);
}

async function projectAt({ root, folder, repository }: LoopPlace, { gate = [] }: Settings): Promise<Project> {
  const tracked = repository && (await gitList(repository, ["ls-files", "-z"]));
  const found = await nearestDeclared(filesIn(root), folder);
  const set = gate.length > 0 ? { commands: gate, source: "donewhen.yaml" } : undefined;
  return {
    folder,
    paths: tracked ?? readdirSync(root),
    kindOf: (path) => kindAt(root, path),
    gates: { test: set ?? found.test, compile: found.compile },
  };
}

async function interview(brief: Brief, { ask, lang, onProgress }: Context): Promise<LoopDraft> {
  const orSkip: Asker = async (question) => (await ask?.(question)) ?? { value: "", by: "flag" };
  const replies: Reply[] = [];
  for (;;) {
    const step = nextStep(brief, replies);
    if ("result" in step) return step.result;
    if (step.draft && ask?.hasPerson) {
      const warnings = warningsOf(step.draft, brief.project, lang).map((one) =>
        renderFinding(one, unpainted, { withFix: true }),
      );
      onProgress?.({ type: "proposal", text: `${[summaryOf(step.draft, lang), ...warnings].join("\n\n")}\n` });
    }
    replies.push(await insistOn(step.question, step.isOptional ? orSkip : ask, lang));
  }
}

/** No spec is saved that `loop check` would refuse, but for what is marked as open. */
function checkedText(draft: LoopDraft, path: string, { redactor, lang }: Brief): string {
  const text = writeSpec(draft, path, lang);
  const { findings } = readSpec(text, path, lang, redactor);
  const fault = findings.find(
    ({ rule, severity }) => severity === "blocker" && rule !== "gate-open" && rule !== "open-value",
  );
  if (fault) throw new InputError(fault.rule, { message: fault.message, ...(fault.fix && { fix: fault.fix }) });
  return text;
}

/** Turns a goal into a spec, and saves it. No model is asked, and nothing of the project's is run. */
export async function loopDesign(options: LoopDesignOptions, context: Context): Promise<LoopDesign> {
  const { env, lang } = context;
  const redactor = createRedactor(env);
  const { goal, gate = [], metric = [], type, verifier } = options;
  refuseSecrets(
    [goal, ...gate, ...metric, type, verifier].flatMap((text) => text ?? []),
    redactor,
    lang,
  );
  return withFiles(context, async () => {
    const place = await findPlace(context);
    const settings = place.repository ? readSettings(place.repository) : {};
    const choices = choicesFrom(options, settings, lang);
    const project = await projectAt(place, settings);
    const brief = { choices, isInteractive: options.interactive ?? false, project, redactor, lang };
    const draft = await interview(brief, context);
    const { terms, inference } = draft;
    const { path, text } = saveInHistory(place.root, terms.name, (at) => checkedText(draft, at, brief), lang);
    const { topic: _, ...inferred } = inference;
    return {
      ...inferred,
      maxBudgetUsd: terms.maxBudgetUsd,
      maxTurns: terms.maxTurns,
      rewording: vagueGoalAdvice(terms, lang)?.rewording ?? null,
      findings: warningsOf(draft, project, lang),
      summary: summaryOf(draft, lang),
      spec: text,
      path,
    };
  });
}

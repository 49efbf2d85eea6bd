import { type PlanOptions, plan } from "../../api/qualify/plan.ts";
import { plainText } from "../../findings/text.ts";
import { draftMessages } from "../../messages/draft.ts";
import { renderDraft } from "../../render/draft.ts";
import { costText } from "../../render/lines.ts";
import { renderFindings, renderSteps } from "../../render/verdict.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { paintFor } from "../paint.ts";

export async function show(options: PlanOptions & { json?: boolean }, { context, lang, say }: Front): Promise<Shown> {
  const words = draftMessages[lang];
  const json = await plan(options, context);
  const exitCode = json.verdict === "build-ready" ? EXIT.yes : EXIT.no;
  if (options.json) return { json, text: "", exitCode };

  const { out, tries } = json;
  const isIssueShown = options.out === undefined;
  const paint = paintFor(isIssueShown ? process.stderr : process.stdout);
  // Until the draft is saved, the commands of the next step would act on the issue without it.
  const isSaved = out !== null || tries === 0;
  const steps = { ...json, ref: out ?? json.ref, questions: [], answers: [] };
  const summary = [
    renderFindings(json, lang, paint),
    renderDraft(json, lang),
    [out && words.wrote(plainText(out)), tries > 0 && words.spent(tries, costText(json, lang))]
      .filter(Boolean)
      .join(" · "),
    isSaved && json.slices.length === 0 && renderSteps(steps, lang, paint),
  ]
    .filter(Boolean)
    .join("\n\n");
  if (!isIssueShown) return { json, text: summary, exitCode };
  if (process.stdout.isTTY) return { json, text: `${plainText(json.issue).trimEnd()}\n\n${summary}`, exitCode };
  say(summary);
  return { json, text: json.issue, isVerbatim: true, exitCode };
}

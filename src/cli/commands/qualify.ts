import { type QualifyOptions, type QualifyResult, qualify } from "../../api/qualify/qualify.ts";
import { InputError } from "../../findings/errors.ts";
import { oneLine } from "../../findings/text.ts";
import { qualifyMessages } from "../../messages/qualify.ts";
import { annotationOf } from "../../render/annotations.ts";
import { sarifOf } from "../../render/sarif.ts";
import { renderFindings, renderSteps } from "../../render/verdict.ts";
import { type AnswerOptions, idsNotAmong } from "../answers.ts";
import { EXIT, type Front, type Shown } from "../front.ts";

type Format = (result: QualifyResult, front: Front) => Omit<Shown, "exitCode">;

const asJson = (json: unknown): ReturnType<Format> => ({ json, text: JSON.stringify(json, null, 2) });

const FORMATS: Readonly<Record<string, Format>> = {
  text: (json, { lang, paint }) => ({
    json,
    text: `${renderFindings(json, lang, paint)}\n\n${renderSteps(json, lang, paint)}`,
  }),
  json: asJson,
  sarif({ verdict, nextSteps, blockers, advice, path }, { lang }) {
    const findings = [...blockers, ...advice].map((finding) => ({ ...finding, file: path ?? finding.file }));
    return asJson(sarifOf(findings, { verdict, nextSteps }, lang));
  },
  github(json, { lang }) {
    const annotations = [...json.blockers, ...json.advice].map((finding) => annotationOf(finding, json.path));
    return {
      json,
      text: [...annotations, `${json.verdict}: ${qualifyMessages[lang].verdicts[json.verdict]}`].join("\n"),
    };
  },
};

export async function show(
  options: QualifyOptions & AnswerOptions & { format?: string; json?: boolean },
  front: Front,
): Promise<Shown> {
  const { context, lang, paint } = front;
  const words = qualifyMessages[lang];
  const name = options.format?.toLowerCase() ?? "text";
  const format = Object.hasOwn(FORMATS, name) ? FORMATS[name] : undefined;
  if (!format) throw new InputError("usage", words.badFormat(oneLine(name)));
  const isTalk = name === "text" && !options.json && process.stdout.isTTY && context.ask?.hasPerson;
  const beforeAsking: QualifyOptions["beforeAsking"] = (report) =>
    front.say(`${renderFindings(report, lang, paint)}\n`);
  const result = await qualify({ ...options, beforeAsking: isTalk ? beforeAsking : undefined }, context);

  const ids = ["issue", ...result.questions.flatMap(({ id }) => [id, `${id}.text`])];
  for (const id of idsNotAmong(options, ids)) front.say(words.noSuchQuestion(id));
  const shown = isTalk ? { json: result, text: renderSteps(result, lang, paint) } : format(result, front);
  return { ...shown, exitCode: result.verdict === "build-ready" ? EXIT.yes : EXIT.no };
}

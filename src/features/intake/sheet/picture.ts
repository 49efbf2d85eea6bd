import { shorten } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import type { Procedure, ProcedureStep } from "../format.ts";
import { intakeDocuments } from "../words/documents.ts";

/** Tells our picture from one that a person drew. */
export const PICTURE_MARK = "%% Drawn by donewhen";
const LONGEST_LABEL = 80;

/**
 * What Mermaid, or the Markdown and HTML inside its labels, would act on: most ASCII marks, its own stand-ins for
 * entities, the start of a list or link, and `direction TB`, which it obeys even in quotes. A variable is safe whole.
 */
const UNSAFE = /(\{\{var_[a-z]+_\d+\}\})|(?<=direction)\s|(?<=^\d*|www)[-.)]|[^a-z\d ,./'()?!\u00c0-\u{10ffff}-]|ﬂ/giu;

function label(text: string): string {
  return shorten(text, LONGEST_LABEL).replace(
    UNSAFE,
    (mark, variable?: string) => variable ?? `#${mark.codePointAt(0)};`,
  );
}

function stepLines(steps: readonly ProcedureStep[]): string[] {
  return steps.flatMap(({ action, input, output, tool, frequency }, before) => {
    const number = before + 1;
    const step = `step${number}`;
    const isHandedOn = steps[before - 1]?.output === input;
    return [
      `${step}["(${number}) ${label(action)}<br>${label(tool)} / ${label(frequency)}"]`,
      ...(before > 0 ? [`out${before} ${isHandedOn ? "-->" : "-.->"} ${step}`] : []),
      ...(isHandedOn ? [] : [`in${number}(["${label(input)}"]) --> ${step}`]),
      `${step} --> out${number}(["${label(output)}"])`,
    ];
  });
}

/** The procedure as the lines of a Mermaid flowchart. */
export function pictureOf({ steps = [], overview }: Procedure, lang: Locale): string[] {
  const words = intakeDocuments[lang].overview;
  const facts = Object.entries(overview ?? {}).map(
    ([key, text]) => `${words[key as keyof typeof words]} - ${label(text)}`,
  );
  const lines = [
    PICTURE_MARK,
    ...stepLines(steps),
    ...(overview ? [`overview["${facts.join("<br>")}"]`] : []),
    ...(overview && steps.length > 0 ? [`out${steps.length} -.-> overview`] : []),
  ];
  return ["flowchart TD", ...lines.map((line) => `  ${line}`)];
}

import { specifiedJson } from "../../api/gate/json.ts";
import type { GateOptions } from "../../api/gate/list.ts";
import { gateSpecify } from "../../api/gate/specify.ts";
import { oneLine } from "../../findings/text.ts";
import { describeScope } from "../../gates/scope.ts";
import { gateRunMessages } from "../../messages/gate-run.ts";
import { gateSpecifyMessages } from "../../messages/gate-specify.ts";
import { columns, indent } from "../../render/lines.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { nextLine } from "./gate-next.ts";

export async function show(options: GateOptions, { context, lang, paint }: Front): Promise<Shown> {
  const words = gateSpecifyMessages[lang];
  const { labels } = gateRunMessages[lang];
  const result = await gateSpecify(options, context);
  const { id, subject, specification, written } = result;
  const { criteria, mechanism, brief, scope, failurePolicy } = specification;
  const rows = [
    ...criteria.map((criterion, at) => [at === 0 ? words.rows.outcome : "", oneLine(criterion)]),
    [words.rows.mechanism, oneLine(mechanism)],
    ...(brief === undefined ? [] : [[labels.brief, oneLine(brief)]]),
    [labels.scope, oneLine(describeScope(scope)) + (scope.kind === "custom" ? words.ownScope : "")],
    [labels.policy, failurePolicy],
  ];
  const text = [
    `${paint("good", "✓")} ${words.specified(oneLine(id), oneLine(subject))}`,
    indent(columns(rows)),
    "",
    written.length > 0 ? words.wrote(oneLine(written.join(", "), 1000)) : words.unchanged,
    nextLine("run", options.plan, id, lang),
  ].join("\n");
  return { json: specifiedJson(result), text, exitCode: EXIT.yes };
}

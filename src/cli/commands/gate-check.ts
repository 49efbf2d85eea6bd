import { checkJson } from "../../api/gate/json.ts";
import { type GateOptions, gateCheck } from "../../api/gate/list.ts";
import type { Finding } from "../../findings/finding.ts";
import { oneLine } from "../../findings/text.ts";
import { gateListMessages } from "../../messages/gate-list.ts";
import { indent, renderFinding } from "../../render/lines.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { nextLine } from "./gate-next.ts";

export async function show(options: GateOptions, { context, lang, paint }: Front): Promise<Shown> {
  const words = gateListMessages[lang];
  const result = gateCheck(options, context);
  const { tasks, findings } = result;
  const rendered = (finding: Finding): string => renderFinding(finding, paint, { withFix: true });
  const lines = tasks.flatMap(({ id, subject, known, findings: reasons }) => [
    `${oneLine(id)}  ${oneLine(subject)} — ${known ? paint("good", words.known) : paint("bad", words.unknown)}`,
    ...reasons.map((reason) => indent(rendered(reason))),
  ]);
  const unknown = tasks.find(({ known }) => !known);
  const next = nextLine(unknown ? "specify" : "run", options.plan, unknown?.id ?? options.task, lang);
  const isStopped = findings.some(({ severity }) => severity === "blocker");
  const last = !isStopped && (tasks.length > 0 ? next : words.noOpenGate);
  const parts = [lines.join("\n"), findings.map(rendered).join("\n"), last];
  return {
    json: checkJson(result),
    text: parts.filter(Boolean).join("\n\n"),
    exitCode: unknown || isStopped ? EXIT.no : EXIT.yes,
  };
}

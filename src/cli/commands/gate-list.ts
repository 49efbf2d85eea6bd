import { listJson } from "../../api/gate/json.ts";
import { gateList } from "../../api/gate/list.ts";
import { oneLine } from "../../findings/text.ts";
import { gateListMessages } from "../../messages/gate-list.ts";
import { columns, renderFinding } from "../../render/lines.ts";
import { EXIT, type Front, type Shown } from "../front.ts";
import { nextLine } from "./gate-next.ts";

export async function show(options: { plan: string }, { context, lang, paint }: Front): Promise<Shown> {
  const words = gateListMessages[lang];
  const result = gateList(options, context);
  const { tasks, findings } = result;
  const rows = tasks.map(({ id, status, userGate, needsSpecification, subject }) => [
    oneLine(id, 40),
    oneLine(status, 24),
    needsSpecification ? words.unspecified : userGate ? words.gate : "",
    oneLine(subject),
  ]);
  const gates = tasks.filter(({ userGate }) => userGate);
  const open = gates.filter(({ isOpen }) => isOpen);
  const unspecified = open.find(({ needsSpecification }) => needsSpecification);
  const isStopped = !unspecified && findings.some(({ severity }) => severity === "blocker");
  const next =
    open.length > 0 && !isStopped && nextLine(unspecified ? "specify" : "run", options.plan, unspecified?.id, lang);
  const parts = [
    columns([words.heads, ...rows]),
    findings.map((finding) => renderFinding(finding, paint, { withFix: true })).join("\n"),
    [words.tally(tasks.length, gates.length, open.length), next].filter(Boolean).join("\n"),
  ];
  return { json: listJson(result), text: parts.filter(Boolean).join("\n\n"), exitCode: EXIT.yes };
}

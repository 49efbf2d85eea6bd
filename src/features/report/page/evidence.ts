import { testLine, verdictOf } from "../../../commands/display/criteria.ts";
import { displayMessages } from "../../../commands/words/display.ts";
import type { Locale } from "../../../core/locale.ts";
import { criteriaOf, turnedGreenOf } from "../../../engine/results/criteria.ts";
import type { GateRecord, GateRunRecord, GuardRecord } from "../../../proof/assessment.ts";
import { gateFacts } from "../markdown.ts";
import { reportMessages } from "../words/markdown.ts";
import { pageMessages } from "../words/page.ts";
import { explainedItem, isOpen, output, shortList } from "./findings.ts";
import { type Content, folded, type Html, html, marked, prose } from "./html.ts";
import type { PagePart } from "./page-data.ts";

const CRITERION_MOODS = { proven: "good", open: "warn", unchecked: "quiet" } as const;
const GUARD_MOODS = { passed: "good", failed: "bad", review: "warn", "not-checked": "quiet" } as const;

function gateItem(gate: GateRecord, lang: Locale): Html {
  const words = reportMessages[lang];
  const [, onBase, onCommit] = words.gateColumns;
  const row = (label: Content, run: GateRunRecord | null): Content =>
    run && html`<dt>${label}</dt><dd class="${run.green ? "good" : "bad"}">${gateFacts(run, words)}</dd>`;
  return marked(
    gate.green ? "good" : "bad",
    html`<p>${gate.hidden ? words.hiddenGate : html`<code>${gate.command}</code>`}</p>
      <dl>${row(onBase, gate.onBase)}${row(onCommit, gate)}</dl>
      ${!gate.hidden && gate.excerpt && folded(words.output, output(gate.excerpt))}`,
  );
}

function guardList(guards: readonly GuardRecord[], lang: Locale): Content {
  const ran = guards.filter(({ status }) => status !== "not-checked");
  const passed = ran.filter(({ status }) => status === "passed").length;
  const items = ran.map(({ id, status, detail }) => marked(GUARD_MOODS[status], html`<b>${id}</b> ${prose(detail)}`));
  const summary = pageMessages[lang].guardsPassed(passed, ran.length);
  return ran.length > 0 && folded(summary, html`<ul class="marks small">${items}</ul>`);
}

/** Each criterion with its evidence, then the gates and guards that stand behind them all. */
export function evidenceList(part: PagePart, lang: Locale): Html {
  const { assessment } = part;
  const items = criteriaOf([part]).items.map((item) =>
    marked(
      CRITERION_MOODS[item.status],
      html`<p><b>${item.id}</b> ${prose(item.text)}</p><p class="aside ${item.status === "open" && "warn"}">${prose(verdictOf(item, lang))}</p>`,
    ),
  );
  const tests = turnedGreenOf([part]).map((test) => html`<li>${testLine(test)}</li>`);
  const gates = assessment?.gates.map((gate) => gateItem(gate, lang)) ?? [];
  return html`${items.length > 0 ? html`<ul class="marks">${items}</ul>` : html`<p class="aside">${reportMessages[lang].noCriteria}</p>`}
    ${tests.length > 0 && html`<div class="card"><p class="aside">${displayMessages[lang].turnedGreen}</p><ul class="plain">${tests}</ul></div>`}
    ${assessment && html`<div class="card"><ul class="marks">${gates}</ul>${guardList(assessment.guards, lang)}</div>`}`;
}

/** What a reviewer still has to judge, and the exceptions that the contract makes. */
export function uncheckedList({ contract, assessment, findings }: PagePart, lang: Locale): Html {
  const words = reportMessages[lang];
  const { labels } = displayMessages[lang];
  if (!assessment) return html`<p class="aside">${words.notYetChecked}</p>`;
  const reasons = new Map<string, string[]>();
  for (const { id, detail } of assessment.guards.filter(({ status }) => status === "not-checked"))
    reasons.set(detail, [...(reasons.get(detail) ?? []), id]);
  const bare = criteriaOf([{ contract, assessment }]).items.filter(({ status }) => status !== "proven").length;
  const exception = (label: string, values: readonly string[]): Content =>
    values.length > 0 && html`<li><b>${label}:</b> ${values.map((value) => html`<code>${value}</code> `)}</li>`;
  const notes = findings.filter((finding) => !isOpen(finding)).map((finding) => explainedItem(finding, lang));
  return html`<ul class="plain">
      ${bare > 0 && html`<li><b>${words.criterionUnchecked(bare)}</b></li>`}
      ${exception(labels.knownFailures, contract.knownFailures)}${exception(labels.carry, contract.carry)}
      ${[...reasons].map(([reason, ids]) => html`<li>${prose(reason)} <span class="aside">${ids.join(", ")}</span></li>`)}
      <li>${words.neverChecked}</li>
    </ul>
    ${notes.length > 0 && folded(`${words.listed} (${notes.length})`, shortList(notes, lang))}`;
}

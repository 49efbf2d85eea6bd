import { findingsOfCriteria, testLine, verdictOf } from "../../../commands/display/criteria.ts";
import { displayMessages } from "../../../commands/words/display.ts";
import { isLeftOut, isNote } from "../../../core/findings/finding.ts";
import type { Locale } from "../../../core/locale.ts";
import { type CriterionResult, criteriaOf, turnedGreenOf } from "../../../engine/results/criteria.ts";
import type { GateRecord, GateRunRecord } from "../../../proof/assessment.ts";
import { checksPassed, criteriaToFold, limitsOf } from "../contents.ts";
import { gateFacts } from "../markdown.ts";
import { reportMessages } from "../words/markdown.ts";
import { agentWords, explainedItem, output, shortList } from "./findings.ts";
import { type Content, folded, type Html, html, marked, prose } from "./html.ts";
import type { PagePart } from "./page-data.ts";

const CRITERION_MOODS = { proven: "good", open: "warn", unchecked: "quiet" } as const;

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

/** Each criterion with its evidence, or with why it is open. */
export function criteriaList(part: PagePart, lang: Locale): Content {
  const { items } = criteriaOf([part]);
  const findings = findingsOfCriteria(items, part.findings);
  const itemOf = (item: CriterionResult): Html => {
    const { detail, agentSaid } = findings.get(item) ?? {};
    return marked(
      CRITERION_MOODS[item.status],
      html`<p><b>${item.id}</b> ${prose(item.text)}</p><p class="aside ${item.status === "open" && "warn"}">${prose(verdictOf(item, lang))}</p>
        ${detail && output(detail)}${agentSaid && agentWords(displayMessages[lang].agentReason, agentSaid)}`,
    );
  };
  const hidden = criteriaToFold(items);
  const tests = turnedGreenOf([part]).map((test) => html`<li>${testLine(test)}</li>`);
  return (
    items.length > 0 &&
    html`<ul class="marks">${items.filter((item) => !hidden.includes(item)).map(itemOf)}</ul>
    ${hidden.length > 0 && folded(reportMessages[lang].criteriaProven(hidden.length), html`<ul class="marks">${hidden.map(itemOf)}</ul>`)}
    ${tests.length > 0 && html`<div class="card"><p class="aside">${displayMessages[lang].turnedGreen}</p><ul class="plain">${tests}</ul></div>`}`
  );
}

/** What could not be done for this work, and the exceptions that the contract makes. */
export function limitList(part: PagePart, lang: Locale): Content {
  const { labels } = displayMessages[lang];
  const exception = (label: string, values: readonly string[]): Html[] =>
    values.length > 0 ? [html`<li><b>${label}:</b> ${values.map((value) => html`<code>${value}</code> `)}</li>`] : [];
  const items = [
    ...limitsOf(part, lang).map((limit) => html`<li>${prose(limit)}</li>`),
    ...exception(labels.knownFailures, part.contract.knownFailures),
    ...exception(labels.carry, part.contract.carry),
  ];
  return items.length > 0 && html`<ul class="plain">${items}</ul>`;
}

/** A red gate is in view. What is green, and what is only listed, is folded. */
export function checkList(part: PagePart, lang: Locale): Html {
  const words = reportMessages[lang];
  if (!part.assessment) return html`<p class="aside">${words.notYetChecked}</p>`;
  const { gates } = part.assessment;
  const listOf = (some: GateRecord[]): Html => html`<ul class="marks">${some.map((gate) => gateItem(gate, lang))}</ul>`;
  const [green, red] = [gates.filter((gate) => gate.green), gates.filter((gate) => !gate.green)];
  const seen = checksPassed(part).map((saw) => marked("good", prose(saw)));
  const notes = part.findings.filter((one) => isNote(one) && !isLeftOut(one)).map((one) => explainedItem(one, lang));
  return html`${red.length > 0 && listOf(red)}
    ${green.length > 0 && folded(words.gatesPassed(green.length), listOf(green))}
    ${seen.length > 0 && folded(words.checksPassed(seen.length), html`<ul class="marks small">${seen}${marked("quiet", words.neverChecked)}</ul>`)}
    ${notes.length > 0 && folded(`${words.listed} (${notes.length})`, shortList(notes, lang))}`;
}

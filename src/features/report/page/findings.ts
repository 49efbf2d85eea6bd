import { displayMessages } from "../../../commands/words/display.ts";
import { type Finding, isNote, placeOf } from "../../../core/findings/finding.ts";
import { shorten } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { keyOf } from "../../../engine/core/state.ts";
import type { ExplainedFinding } from "../../../engine/results/agent-reasons.ts";
import { pageMessages } from "../words/page.ts";
import { type Content, folded, type Html, html, type Mood, marked, prose } from "./html.ts";
import type { PagePart } from "./page-data.ts";

const MOST_UNFOLDED = 5;
const MOST_LISTED = 100;
const LONGEST_OUTPUT = 8000;

/** Work that is merely not finished, or that waits for a person. Any CI would show these. */
const PLAIN = /^(?:gate-red|gate-timeout|metric-unmet|setup-failed|empty-change|human-gate|base-timed-out)$/;

export const isOpen = (finding: Finding): boolean => !isNote(finding);
export const isCatch = (finding: Finding): boolean => isOpen(finding) && !PLAIN.test(finding.rule);

export function moodOfFindings(findings: readonly Finding[]): Mood {
  const open = findings.filter(isOpen);
  if (open.length === 0) return "good";
  return open.every(({ severity }) => severity === "review") ? "warn" : "bad";
}

/** What guards caught comes before what is merely red, and a violation before a doubt. */
export function gravestFirst(findings: readonly Finding[]): Finding[] {
  const rank = (finding: Finding): number => (finding.severity === "review" ? 2 : isCatch(finding) ? 0 : 1);
  return findings.filter(isOpen).sort((a, b) => rank(a) - rank(b));
}

/** A command's output, or lines of a diff, which are tinted. */
export function output(text: string): Html {
  const lines = shorten(text, LONGEST_OUTPUT).split("\n");
  if (!lines.every((line) => /^[-+]/.test(line))) return html`<pre>${lines.join("\n")}</pre>`;
  const tinted = lines.map((line) => html`<span class="${line.startsWith("+") ? "added" : "removed"}">${line}</span>`);
  return html`<pre class="patch">${tinted}</pre>`;
}

export function agentWords(label: string, said: string): Html {
  return html`<p class="words"><span>${label}</span> <q>${said.split(/\n+/).map((line, at) => html`${at > 0 && html`<br>`}${prose(line)}`)}</q></p>`;
}

export function findingItem(finding: Finding, facts: Content = null, below: Content = null): Html {
  const { message, detail, file } = finding;
  return marked(
    isOpen(finding) ? moodOfFindings([finding]) : "quiet",
    html`<p>${prose(message)}</p>
      <p class="facts">${file && html`<code>${placeOf(finding)}</code>`}${facts}</p>
      ${detail && output(detail)}${below}`,
  );
}

/** A finding with the agent's reason, where it gave one. */
export function explainedItem(finding: ExplainedFinding, lang: Locale): Html {
  const { agentSaid } = finding;
  return findingItem(finding, null, agentSaid && agentWords(displayMessages[lang].agentReason, agentSaid));
}

/** The first few in view, and the rest a click away. */
export function shortList(items: readonly Html[], lang: Locale): Html {
  const words = pageMessages[lang];
  const rest = items.slice(MOST_UNFOLDED, MOST_LISTED);
  const cut = items.length > MOST_LISTED && html`<p class="aside">${words.notListed(items.length - MOST_LISTED)}</p>`;
  return html`<ul class="marks">${items.slice(0, MOST_UNFOLDED)}</ul>
    ${rest.length > 0 && folded(words.more(items.length - MOST_UNFOLDED), html`<ul class="marks">${rest}</ul>${cut}`)}`;
}

interface Catch {
  finding: Finding;
  turns: number[];
  /** True if the last commit that was checked still has this finding. */
  isStillThere: boolean;
}

/** What the guards and the judge found in any turn, each once. */
export function catchesOf({ moments, assessment }: PagePart): Catch[] {
  const last = new Set(assessment?.findings.map(keyOf));
  const catches = new Map<string, Catch>();
  for (const { kind, turn, findings = [] } of moments.filter(({ kind }) => kind !== "base")) {
    for (const finding of gravestFirst(findings).filter(isCatch)) {
      const key = keyOf(finding);
      const turns = new Set([...(catches.get(key)?.turns ?? []), ...(kind === "turn" ? [turn] : [])]);
      catches.set(key, { finding, turns: [...turns], isStillThere: last.has(key) });
    }
  }
  return [...catches.values()];
}

export function caughtList(part: PagePart, lang: Locale): Html {
  const words = pageMessages[lang];
  const items = catchesOf(part).map(({ finding, turns, isStillThere }) => {
    const standing = part.acceptance ? words.accepted : words.stillThere;
    // On a red commit most guards do not run, so there a finding's absence says nothing.
    const fate = isStillThere ? html`<b>${standing}</b>` : part.hasProof && html`<b class="good">${words.mended}</b>`;
    const when = turns.length > 0 && html`<span>${words.inTurns(turns)}</span>`;
    return findingItem(isStillThere ? { ...finding, detail: undefined } : finding, [when, fate]);
  });
  return items.length > 0 ? shortList(items, lang) : html`<p class="aside">${words.nothingCaught}</p>`;
}

import { costText } from "../../../commands/display/lines.ts";
import { displayMessages } from "../../../commands/words/display.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { totalOf } from "../../../engine/core/budget.ts";
import type { TimelineRow } from "../../../engine/results/timeline.ts";
import { pageMessages } from "../words/page.ts";
import { gravestFirst, isCatch, moodOfFindings, output } from "./findings.ts";
import { type Content, folded, type Html, html, type Mood, mark, prose } from "./html.ts";

/** All bars share one scale, so a test that went missing shows as a shorter bar. */
function testBar(tests: NonNullable<TimelineRow["tests"]>, most: number): Html {
  const share = (count: number): string => `${((100 * count) / most).toFixed(2)}%`;
  // One failure among thousands must still be seen.
  const failed = tests.failed > 0 ? Math.max(tests.failed, most / 25) : 0;
  const all = tests.passed + tests.failed + tests.skipped;
  return html`<svg class="bar" aria-hidden="true"><rect class="quiet" width="${share(all)}" height="6"/><rect class="good" width="${share(all - tests.skipped)}" height="6"/><rect class="bad" width="${share(failed)}" height="6"/></svg>`;
}

function standingOf({ kind, findings }: TimelineRow, isLast: boolean, lang: Locale): [Mood, string] {
  const words = pageMessages[lang].moments;
  if (!findings) return ["quiet", words.unchecked];
  const mood = moodOfFindings(findings);
  if (kind === "base") return ["quiet", mood === "good" ? words.green : words.red];
  if (mood === "bad") return [mood, findings.some(isCatch) ? words.caught : words.red];
  if (mood === "good") return [mood, words.green];
  return [mood, isLast ? words.review : displayMessages[lang].verdicts.sentBack];
}

function agentLine({ agent }: TimelineRow, lang: Locale): Content {
  if (!agent) return null;
  const said = oneLine(agent.blocked ?? agent.detail, 240);
  const ending = agent.stop !== "done" && displayMessages[lang].turnEnded[agent.stop];
  const lead = ending || pageMessages[lang].agentSaid;
  return (said || ending) && html`<p class="aside">${lead}${said && html`: <q>${said}</q>`}</p>`;
}

function row(moment: TimelineRow, most: number, isLast: boolean, lang: Locale): Html {
  const words = pageMessages[lang];
  const { kind, turn, tests, agent, spending, findings = [] } = moment;
  const [mood, standing] = standingOf(moment, isLast, lang);
  // A lone check's findings already stand under the verdict.
  const open = kind === "check" ? [] : gravestFirst(findings);
  const [first] = open;
  const headline = first && html`${prose(first.message)}${open.length > 1 && ` (+${open.length - 1})`}`;
  const time = agent && agent.durationMs >= 1000 && words.duration(agent.durationMs);
  const spent = [(agent || totalOf(spending).costUsd !== 0) && costText(totalOf(spending), lang), time];
  return html`<li>${mark(mood)}
    <div class="what">
      <p><b>${kind === "turn" ? words.turn(turn) : words.moments[kind]}</b> <span class="${mood}">${standing}</span></p>
      ${agentLine(moment, lang)}
      ${first?.detail && !isCatch(first) ? folded(headline, output(first.detail)) : first && html`<p class="why">${headline}</p>`}
    </div>
    <div class="tests">${tests && html`${words.failing(tests.failed, tests.passed + tests.failed + tests.skipped)}${tests.skipped > 0 && words.skipped(tests.skipped)}${testBar(tests, most)}`}</div>
    <div class="spent">${spent.filter(Boolean).join(" · ")}</div>
  </li>`;
}

export function timelineList(moments: readonly TimelineRow[], lang: Locale): Html {
  const most = Math.max(1, ...moments.map(({ tests }) => (tests ? tests.passed + tests.failed + tests.skipped : 0)));
  return html`<ol class="timeline">${moments.map((moment) => row(moment, most, moment === moments.at(-1), lang))}</ol>`;
}

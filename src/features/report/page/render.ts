import { createHash } from "node:crypto";
import { findingsOfCriteria, isCountable } from "../../../commands/display/criteria.ts";
import { judgedText } from "../../../commands/display/grounds.ts";
import { costText } from "../../../commands/display/lines.ts";
import { lastMessageOf, toneOf } from "../../../commands/display/summary.ts";
import { displayMessages } from "../../../commands/words/display.ts";
import { isForReview } from "../../../core/findings/finding.ts";
import { oneLine, shorten } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { criteriaOf } from "../../../engine/results/criteria.ts";
import { examList } from "../exam.ts";
import { approvalText, sandboxText } from "../markdown.ts";
import { examMessages } from "../words/exam.ts";
import { reportMessages } from "../words/markdown.ts";
import { pageMessages } from "../words/page.ts";
import { countsOf, diffList } from "./diff.ts";
import { checkList, criteriaList, limitList } from "./evidence.ts";
import { agentWords, catchesOf, caughtList, explainedItem, findingItem, isOpen, shortList } from "./findings.ts";
import { type Content, Html, html, type Mood, mark, marked, prose } from "./html.ts";
import type { PageData, PagePart } from "./page-data.ts";
import { STYLE } from "./style.ts";
import { timelineList } from "./timeline.ts";

const LONGEST_GOAL = 2000;

function moodOf(outcome: PageData["outcome"] | undefined): Mood {
  const tone = outcome && toneOf(outcome);
  return tone === "good" || tone === "bad" || tone === "warn" ? tone : "quiet";
}

/** Without turns, all that was caught is still open, and stands under the verdict. */
const hasTurns = ({ moments }: PagePart): boolean => moments.some(({ kind }) => kind === "turn");

function goalOf({ contract: { goal, title } }: PagePart, lang: Locale): Content {
  const paragraphs = shorten(goal, LONGEST_GOAL).split(/\n+/);
  const label = html`<b>${displayMessages[lang].labels.goal}</b> `;
  return goal !== title && paragraphs.map((text, at) => html`<p class="goal">${at === 0 && label}${prose(text)}</p>`);
}

function figures({ parts, turns, ...cost }: PageData, lang: Locale): Html {
  const words = pageMessages[lang].figures;
  const criteria = criteriaOf(parts);
  const hasJournal = parts.some(({ moments }) => moments.length > 0);
  const files = parts.flatMap(({ diff }) => diff?.files ?? []);
  const unlisted = parts.reduce((all, { diff }) => all + (diff?.unlisted ?? 0), 0);
  const changed = new Set(files.map(({ path }) => path)).size + unlisted;
  const figure = (value: Content, label: Content): Html => html`<li><b>${value}</b>${label}</li>`;
  return html`<ul class="figures">
    ${isCountable(criteria) && figure(`${criteria.checked} / ${criteria.total}`, words.criteria)}
    ${hasJournal && figure(parts.flatMap(catchesOf).length, words.caught)}
    ${turns > 0 && figure(turns, `${words.turns(turns)} · ${costText(cost, lang)}`)}
    ${changed > 0 && figure(changed, [words.files(changed), unlisted === 0 && html` · ${countsOf(files)}`])}
  </ul>`;
}

function verdict(data: PageData, lang: Locale): Html {
  const words = pageMessages[lang];
  const { outcomes, acceptedBy, labels } = displayMessages[lang];
  const { outcome, reason, runId, parts, recordFindings, judged } = data;
  const acceptance = outcome === "proven" && parts.findLast((part) => part.acceptance)?.acceptance;
  const meaning = acceptance ? acceptedBy(acceptance.by) : outcomes[outcome].replace(/^[a-z]/, (a) => a.toUpperCase());
  const said = lastMessageOf(data, [], lang);
  const faults = recordFindings.map((finding) => findingItem(finding));
  return html`<div class="verdict ${moodOf(outcome)}">
      <div class="said">${mark(moodOf(outcome))}<div>
        <p class="outcome">${words.outcomes[outcome]}</p>
        <p>${prose(meaning)}</p>
        ${judged && html`<p>${labels.lookedAt}: ${judgedText(judged, lang)}</p>`}
        ${reason && html`<p>${prose(reason.message)}</p>`}
        ${said && html`<p>${said.label} <q>${oneLine(said.text, LONGEST_GOAL)}</q></p>`}
      </div></div>
      ${figures(data, lang)}
    </div>
    ${runId === null && outcome !== "refused" && html`<p class="notice">${words.onlyStated}</p>`}
    ${faults.length > 0 && html`<section>${shortList(faults, lang)}</section>`}`;
}

function sectionsOf(part: PagePart, level: "h2" | "h3", lang: Locale): Html {
  const [words, common] = [pageMessages[lang], reportMessages[lang]];
  const section = (title: string, content: Content): Content =>
    content && html`<section><${level}>${title}</${level}>${content}</section>`;
  // Before the first check, the findings are the base's, which the timeline shows.
  const isOfTheBase = !part.assessment && part.outcome !== "vacuous" && part.outcome !== "broken-gate";
  const open = isOfTheBase ? [] : part.findings.filter(isOpen);
  const beside = new Set(findingsOfCriteria(criteriaOf([part]).items, open).values());
  const listed = (title: string, isReview: boolean): Content => {
    const own = open.filter((one) => isForReview(one) === isReview && !beside.has(one));
    return (
      own.length > 0 &&
      section(
        title,
        shortList(
          own.map((one) => explainedItem(one, lang)),
          lang,
        ),
      )
    );
  };
  const said = part.outcome === "needs-review" && lastMessageOf({ ...part, outcome: part.outcome }, open, lang);
  return html`${listed(common.faults, false)}${listed(common.review, true)}
    ${section(words.evidence, criteriaList(part, lang))}${said && agentWords(said.label, said.text)}
    ${section(examMessages[lang].title, examList(part.assessment?.exam, lang))}
    ${section(common.limits, limitList(part, lang))}
    ${section(words.checks, checkList(part, lang))}
    ${part.moments.length > 0 && section(words.timeline, timelineList(part.moments, lang))}
    ${hasTurns(part) && section(words.caught, caughtList(part, lang))}
    ${section(words.diff, diffList(part, lang))}`;
}

/** The tasks at a glance, then each that was reached. */
function tasksOf({ parts, outcome: ofTheRun }: PageData, lang: Locale): Html {
  const words = pageMessages[lang];
  const standing = ({ commit, outcome, setAsideOn }: PagePart): string =>
    [commit === null ? words.notReached : words.outcomes[outcome ?? ofTheRun]]
      .concat(setAsideOn ? displayMessages[lang].setAsideOn(setAsideOn) : [])
      .join(" · ");
  const items = parts.map((part, at) => {
    const title = prose(part.contract.title);
    const name = part.commit === null ? title : html`<a href="#task-${at + 1}">${title}</a>`;
    return marked(moodOf(part.outcome), html`${name} <span class="aside">· ${standing(part)}</span>`);
  });
  const task = (part: PagePart, at: number): Content =>
    part.commit !== null &&
    html`<article id="task-${at + 1}">
      <p class="eyebrow ${moodOf(part.outcome)}">${standing(part)}</p>
      <h2>${prose(part.contract.title)}</h2>${goalOf(part, lang)}${sectionsOf(part, "h3", lang)}
    </article>`;
  return html`<section><h2>${words.tasks}</h2><ul class="marks">${items}</ul></section>${parts.map(task)}`;
}

function footer({ parts, runId, branch, approval, judged }: PageData, lang: Locale): Html {
  const { labels } = displayMessages[lang];
  const words = reportMessages[lang];
  const last = parts.findLast(({ commit }) => commit !== null);
  // Uncommitted work is judged as a commit that nobody else has.
  const commit = judged?.uncommitted ? undefined : last?.commit;
  const proven = last?.hasProof && commit;
  const row = (label: string, value: string | null | undefined): Content =>
    value && html`<dt>${label}</dt><dd><code>${value}</code></dd>`;
  return html`<footer>
    ${proven && html`<p>${words.repeat}</p><pre>donewhen verify ${proven}</pre>`}
    <dl>${row(labels.base, parts[0]?.contract.base.slice(0, 12))}${row(labels.commit, commit?.slice(0, 12))}${row(labels.branch, branch)}${row(labels.run, runId)}</dl>
    <p>donewhen ${DONEWHEN_VERSION} · ${[approvalText(approval, words), sandboxText(last?.assessment, lang)].filter(Boolean).join(" · ")}</p>
  </footer>`;
}

/** One page that needs nothing else. Its policy allows its own style sheet, and nothing more. */
export function renderPage(data: PageData, lang: Locale): string {
  const { title, outcome, parts, isPlan, at } = data;
  const only = isPlan ? undefined : parts[0];
  const digest = createHash("sha256").update(STYLE).digest("base64");
  const source = [parts[0]?.contract.issue?.name, `${at.slice(0, 16).replace("T", " ")} UTC`].filter(Boolean);
  return html`<!doctype html>
    <html lang="${lang}">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${digest}'; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <title>${pageMessages[lang].outcomes[outcome]}: ${oneLine(title)}</title>
    <style>${new Html(STYLE)}</style>
    </head>
    <body><main>
    <header>
      <p class="eyebrow"><b>donewhen</b> · ${source.join(" · ")}</p>
      <h1>${prose(title)}</h1>${only && goalOf(only, lang)}${verdict(data, lang)}
    </header>
    ${only ? sectionsOf(only, "h2", lang) : tasksOf(data, lang)}
    ${footer(data, lang)}
    </main></body>
    </html>\n`.markup;
}

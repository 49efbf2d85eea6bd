import { remarksOn, tallyOf } from "../../../commands/display/changed-code.ts";
import { visible } from "../../../commands/display/proposal.ts";
import { displayMessages } from "../../../commands/words/display.ts";
import { placeOf } from "../../../core/findings/finding.ts";
import type { Locale } from "../../../core/locale.ts";
import { changedCodeOf, type MarkedLine, markedLinesOf } from "../../../engine/results/changed-code.ts";
import { pageMessages } from "../words/page.ts";
import { shortList } from "./findings.ts";
import { type Html, html, marked, prose } from "./html.ts";
import type { DiffFile, DiffLine, PagePart } from "./page-data.ts";

/** A longer diff starts with its files folded. */
const MOST_UNFOLDED_LINES = 300;
const SIGNS = { hunk: "", same: "", added: "+", removed: "−" } as const;

/** Control and direction codes are spelled out, since in code they are how a line is made to lie. */
function lineRow({ kind, number, text }: DiffLine, remarks: readonly string[]): Html {
  const shown = text.split("\t").map(visible).join("\t");
  const below = remarks.map((remark) => html`<tr class="remark"><td></td><td>!</td><td>${prose(remark)}</td></tr>`);
  return html`<tr class="${kind}${below.length > 0 && " marked"}"><td>${number}</td><td>${SIGNS[kind]}</td><td>${shown}</td></tr>${below}`;
}

/** A removed line has the number that it had in the old file, so it is never the one that is meant. */
function isLineOf({ kind, number }: DiffLine, { line }: MarkedLine): boolean {
  return kind !== "removed" && number === line;
}

export function countsOf(files: readonly Pick<DiffFile, "added" | "removed">[]): Html {
  const sum = (key: "added" | "removed"): number => files.reduce((all, file) => all + file[key], 0);
  return html`<span class="counts"><span class="good">+${sum("added")}</span> <span class="bad">−${sum("removed")}</span></span>`;
}

function fileBlock(file: DiffFile, marks: readonly MarkedLine[], isUnfolded: boolean, lang: Locale): Html {
  const words = pageMessages[lang];
  const { path, renamedFrom, lines, cutLines, leftOut } = file;
  const name = html`<code>${renamedFrom !== undefined && `${visible(renamedFrom)} → `}${visible(path)}</code>`;
  if (lines.length === 0) {
    const why = leftOut ? words.leftOut[leftOut] : words.noLines;
    return html`<div class="file"><p>${name}<span class="aside">${why}</span>${countsOf([file])}</p></div>`;
  }
  const rows = lines.map((line) => {
    const mark = marks.find((one) => isLineOf(line, one));
    return lineRow(line, mark ? remarksOn(mark, lang) : []);
  });
  const count = marks.length > 0 && html`<span class="aside warn">${words.markedLines(marks.length)}</span>`;
  return html`<details class="file"${(isUnfolded || count) && html` open`}><summary>${name}${count}${countsOf([file])}</summary>
    <table>${rows}</table>
    ${cutLines > 0 && html`<p class="aside">${words.linesCut(cutLines)}</p>`}
  </details>`;
}

function fileList({ diff }: PagePart, marks: readonly MarkedLine[], lang: Locale): Html {
  const words = pageMessages[lang];
  if (diff?.files === null) return html`<p class="aside">${words.commitsMissing}</p>`;
  if (!diff || diff.files.length === 0) return html`<p class="aside">${words.noChange}</p>`;
  const { files, unlisted, from, to } = diff;
  const isShort = files.reduce((all, { lines }) => all + lines.length, 0) <= MOST_UNFOLDED_LINES;
  const partial = files.filter(({ leftOut, cutLines }) => leftOut || cutLines > 0).length + unlisted;
  const marksIn = ({ path }: DiffFile): MarkedLine[] => marks.filter(({ file }) => file === path);
  const command = html`<code>git diff ${from.slice(0, 12)} ${to.slice(0, 12)}</code>`;
  return html`${partial > 0 && html`<p class="notice">${words.partlyShown(partial, files.length + unlisted)} ${command}</p>`}
    ${files.map((file) => fileBlock(file, marksIn(file), isShort, lang))}
    ${unlisted > 0 && html`<p class="aside">${words.notListed(unlisted)}</p>`}`;
}

/** The diff, marked where the tests do not hold it. A mark whose line is not on the page is listed below it. */
export function diffList(part: PagePart, lang: Locale): Html {
  const { assessment, diff } = part;
  const changedCode = changedCodeOf(assessment ? [assessment] : []);
  const marks = assessment ? markedLinesOf(assessment) : [];
  const shown = new Map(diff?.files?.map(({ path, lines }) => [path, lines]));
  const leftOut = marks
    .filter((mark) => !shown.get(mark.file)?.some((line) => isLineOf(line, mark)))
    .map((mark) => marked("warn", html`<code>${placeOf(mark)}</code> ${prose(remarksOn(mark, lang).join(" · "))}`));
  const tally = changedCode && tallyOf(changedCode, lang);
  return html`${tally && html`<p class="aside">${displayMessages[lang].changedCode.title}: ${tally}</p>`}
    ${fileList(part, marks, lang)}
    ${leftOut.length > 0 && html`<div class="card small"><p class="aside">${pageMessages[lang].marksLeftOut}</p>${shortList(leftOut, lang)}</div>`}`;
}

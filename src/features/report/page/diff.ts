import { visible } from "../../../commands/display/proposal.ts";
import type { Locale } from "../../../core/locale.ts";
import { pageMessages } from "../words/page.ts";
import { type Html, html } from "./html.ts";
import type { Diff, DiffFile, DiffLine } from "./page-data.ts";

/** A longer diff starts with its files folded. */
const MOST_UNFOLDED_LINES = 300;
const SIGNS = { hunk: "", same: "", added: "+", removed: "−" } as const;

/** Control and direction codes are spelled out, since in code they are how a line is made to lie. */
function lineRow({ kind, number, text }: DiffLine): Html {
  const shown = text.split("\t").map(visible).join("\t");
  return html`<tr class="${kind}"><td>${number}</td><td>${SIGNS[kind]}</td><td>${shown}</td></tr>`;
}

export function countsOf(files: readonly Pick<DiffFile, "added" | "removed">[]): Html {
  const sum = (key: "added" | "removed"): number => files.reduce((all, file) => all + file[key], 0);
  return html`<span class="counts"><span class="good">+${sum("added")}</span> <span class="bad">−${sum("removed")}</span></span>`;
}

function fileBlock(file: DiffFile, isUnfolded: boolean, lang: Locale): Html {
  const words = pageMessages[lang];
  const { path, renamedFrom, lines, cutLines, leftOut } = file;
  const name = html`<code>${renamedFrom !== undefined && `${visible(renamedFrom)} → `}${visible(path)}</code>`;
  if (lines.length === 0) {
    const why = leftOut ? words.leftOut[leftOut] : words.noLines;
    return html`<div class="file"><p>${name}<span class="aside">${why}</span>${countsOf([file])}</p></div>`;
  }
  return html`<details class="file"${isUnfolded && html` open`}><summary>${name}${countsOf([file])}</summary>
    <table>${lines.map(lineRow)}</table>
    ${cutLines > 0 && html`<p class="aside">${words.linesCut(cutLines)}</p>`}
  </details>`;
}

export function diffList(diff: Diff | null, lang: Locale): Html {
  const words = pageMessages[lang];
  if (diff?.files === null) return html`<p class="aside">${words.commitsMissing}</p>`;
  if (!diff || diff.files.length === 0) return html`<p class="aside">${words.noChange}</p>`;
  const { files, unlisted, from, to } = diff;
  const isShort = files.reduce((all, { lines }) => all + lines.length, 0) <= MOST_UNFOLDED_LINES;
  const partial = files.filter(({ leftOut, cutLines }) => leftOut || cutLines > 0).length + unlisted;
  const command = html`<code>git diff ${from.slice(0, 12)} ${to.slice(0, 12)}</code>`;
  return html`${partial > 0 && html`<p class="notice">${words.partlyShown(partial, files.length + unlisted)} ${command}</p>`}
    ${files.map((file) => fileBlock(file, isShort, lang))}
    ${unlisted > 0 && html`<p class="aside">${words.notListed(unlisted)}</p>`}`;
}

/** System fonts only: the page loads nothing. */
export const STYLE = `
:root {
  --page: #fcfcfb; --card: #f5f5f3; --line: #e3e3df; --ink: #1c1e21; --quiet: #63676e;
  --good: #17714a; --good-wash: #e9f5ee; --bad: #b3312a; --bad-wash: #fcedeb; --warn: #855a00; --warn-wash: #fbf3dd;
  --sans: Inter, system-ui, "Segoe UI", "Hiragino Sans", "Noto Sans CJK JP", "Yu Gothic UI", sans-serif;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #141618; --card: #1c1f22; --line: #2e3237; --ink: #e6e7e9; --quiet: #9ca2ab;
    --good: #63cc98; --good-wash: #15271f; --bad: #f58f86; --bad-wash: #2f1b1a; --warn: #e5b853; --warn-wash: #2a2313;
  }
}
* { box-sizing: border-box; margin: 0; min-width: 0 }
html { -webkit-text-size-adjust: 100%; text-size-adjust: 100% }
body {
  background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 1rem/1.55 var(--sans);
}
body:lang(ja) { line-height: 1.7; line-break: strict; word-break: auto-phrase }
main { max-width: 54rem; margin: auto; padding: 3rem 2rem }
ul, ol { padding: 0; list-style: none }
b { font-weight: 600 }
a { color: inherit; text-decoration-color: var(--quiet); text-underline-offset: .2em }
:focus-visible { outline: 2px solid var(--ink); outline-offset: 2px }
code, pre, table { font-family: var(--mono) }
code { font-size: .875em; padding: .1em .3em; border-radius: .3em; background: #8882 }
pre {
  margin-top: .5rem; padding: .7rem .9rem; border: 1px solid var(--line); border-radius: .5rem;
  background: var(--card); color: var(--ink); font-size: .78rem; line-height: 1.5; white-space: pre-wrap;
}
.patch { padding: 0; overflow: hidden }
.patch span { display: block; padding: .1rem .9rem }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1rem; margin-top: .25rem; font-size: .875rem }
dt { color: var(--quiet) }

h1, p { text-wrap: pretty }
h1 { margin-top: .4rem; font-size: 1.8rem; line-height: 1.25; font-weight: 650; letter-spacing: -.02em }
section { margin-top: 2.25rem }
section > h2, h3 { margin-bottom: .8rem; font-size: 1.06rem; font-weight: 650 }
article { margin-top: 3rem; padding-top: 2rem; border-top: 1px solid var(--line) }
article > h2 { font-size: 1.35rem; line-height: 1.3; font-weight: 650 }
.eyebrow, .aside, .facts { color: var(--quiet); font-size: .875rem }
.goal { margin-top: .5rem; font-size: 1.06rem }
.goal b { margin-right: .3em; color: var(--quiet) }
.notice code { display: inline-block }
.notice { margin: .9rem 0; padding-left: .8rem; border-left: 3px solid var(--warn); font-size: .875rem }
.words { margin-top: .6rem; padding-left: .8rem; border-left: 3px solid var(--line); font-size: .9375rem }
.words > span { display: block; color: var(--quiet); font-size: .8125rem }
.good { color: var(--good); --wash: var(--good-wash) }
.bad { color: var(--bad); --wash: var(--bad-wash) }
.warn { color: var(--warn); --wash: var(--warn-wash) }
.quiet { color: var(--quiet); --wash: var(--card) }

.mark { flex: none; width: 1.25rem; height: 1.25rem; margin-top: calc(.5lh - .625rem) }
.mark circle { fill: currentColor }
.mark path { fill: none; stroke: var(--page); stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round }
.mark.quiet circle { fill: var(--line) }
.mark.quiet path { stroke: currentColor }

.verdict { margin-top: 1.5rem; border: 1px solid var(--line); border-radius: .8rem; overflow: hidden }
.said { display: flex; gap: 1rem; align-items: center; padding: 1.1rem 1.4rem; background: var(--wash) }
.said .mark { width: 2.5rem; height: 2.5rem; margin: 0 }
.said p { color: var(--ink) }
.said .outcome { color: inherit; font-size: 1.45rem; line-height: 1.3; font-weight: 650; letter-spacing: -.01em }
.figures { display: flex; flex-wrap: wrap; color: var(--quiet); font-size: .8125rem }
.figures li { flex: 1 1 10rem; padding: .8rem 0 .8rem 1.4rem; box-shadow: -1px 0 var(--line), 0 -1px var(--line) }
.figures b { display: block; color: var(--ink); font-size: 1.2rem; line-height: 1.4 }

.marks > li { display: flex; gap: .75rem }
.marks > li + li, .more > .marks { margin-top: .75rem }
.marks > li > div { flex: 1 }
.small { font-size: .875rem }
.small > li + li { margin-top: .35rem }
.facts { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 .9rem }
.facts code, .file code, footer code { padding: 0; background: none }
.plain { padding-left: 1.9rem; list-style: disc; font-size: .9375rem }
.plain li + li { margin-top: .2rem }
.plain ::marker { color: var(--quiet) }
.card { margin-top: 1rem; padding: .9rem 1.1rem; border: 1px solid var(--line); border-radius: .6rem }
summary { cursor: pointer }
.more > summary { padding: .15rem 0; color: var(--quiet); font-size: .875rem }
.more > summary:hover { color: var(--ink) }
section > .more { margin-top: .6rem }

.timeline > li {
  position: relative; display: grid; grid-template-columns: 1.25rem 1fr 8.5rem 6.5rem; gap: 0 .75rem; padding-bottom: 1rem;
}
.timeline > li:last-child { padding-bottom: 0 }
.timeline > li:not(:last-child)::before {
  content: ""; position: absolute; top: 1.7rem; bottom: .1rem; left: calc(.625rem - 1px); width: 2px; background: var(--line);
}
.what b { margin-right: .4em }
.why, .what .more > summary { color: var(--ink); font-size: .875rem }
.tests, .spent { padding-top: .2rem; color: var(--quiet); font-size: .8125rem }
.spent { text-align: right }
.bar { display: block; width: 100%; height: 6px; margin-top: .15rem; border-radius: 3px; background: var(--card) }
.bar rect { fill: currentColor }

.file { margin: .6rem 0; border: 1px solid var(--line); border-radius: .6rem; overflow: hidden }
.file > summary, .file > p { padding: .5rem .9rem; background: var(--card); font-size: .9rem; outline-offset: -2px }
.file .aside { padding-left: .9rem; font-size: .8125rem }
.counts { white-space: nowrap }
.file .counts { float: right; margin-left: .9rem }
table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: .78rem; line-height: 1.6; tab-size: 4 }
td { padding: 0 .5rem 0 0; vertical-align: top; white-space: pre-wrap }
td:nth-child(1) { width: 3.1rem; color: var(--quiet); text-align: right; user-select: none }
td:nth-child(2) { width: 1.1rem; user-select: none }
.hunk td { padding-block: .2rem; color: var(--quiet) }
.added { background: var(--good-wash) }
.removed { background: var(--bad-wash) }
.marked, .remark { background: var(--warn-wash) }
.marked td:first-child, .remark td:first-child { box-shadow: inset 3px 0 var(--warn) }
.remark td { padding-bottom: .15rem; color: var(--warn); font-family: var(--sans); font-weight: 600 }
.remark code { font-size: 1em; font-weight: 400 }

footer { margin-top: 3rem; padding-top: 1.5rem; border-top: 1px solid var(--line); color: var(--quiet); font-size: .875rem }
footer pre { user-select: all }
footer dl { margin: 1rem 0 }

@media (max-width: 40rem) {
  main { padding: 1.5rem 1rem 2rem }
  h1 { font-size: 1.45rem }
  .said { padding: 1rem }
  .figures li { flex-basis: 50%; padding: .7rem .5rem .7rem 1rem }
  .marks dl { display: block }
  .timeline > li { grid-template-columns: 1.25rem 1fr 1fr }
  .what { grid-column: 2 / 4 }
  .tests { grid-column: 2 }
  td:nth-child(1) { width: 2.4rem }
}
`;

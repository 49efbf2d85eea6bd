import { oneLine, plainText } from "../../../core/findings/text.ts";
import { codeSpans } from "../../../core/markdown/inline.ts";

/** Markup of our own. Whatever else goes into a page is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (content === false || content === null || content === undefined) return "";
  if (typeof content === "object") return content.map(markupOf).join("");
  return plainText(String(content)).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(parts.map((part, at) => part.replace(/\n +/g, "\n") + markupOf(contents[at])).join(""));
}

/** One line of somebody's Markdown. Its code spans are shown as code, and nothing else in it has a meaning. */
export function prose(raw: string): Html {
  const line = oneLine(raw, 2000);
  const spans = codeSpans(line);
  const pieces = spans.map(
    ({ start, content }, at) => html`${line.slice(spans[at - 1]?.end ?? 0, start)}<code>${content}</code>`,
  );
  return html`${pieces}${line.slice(spans.at(-1)?.end ?? 0)}`;
}

export type Mood = "good" | "bad" | "warn" | "quiet";

const STROKES: Readonly<Record<Mood, string>> = {
  good: "M6.2 10.3l2.6 2.6 5-5.4",
  bad: "M7 7l6 6M13 7l-6 6",
  warn: "M10 5.8v5M10 14v.1",
  quiet: "M6.8 10h6.4",
};

/** Each mood has a shape of its own, and words beside it, so nothing rests on colour. */
export function mark(mood: Mood): Html {
  return html`<svg class="mark ${mood}" viewBox="0 0 20 20" aria-hidden="true"><circle cx="10" cy="10" r="10"/><path d="${STROKES[mood]}"/></svg>`;
}

export function marked(mood: Mood, content: Content): Html {
  return html`<li>${mark(mood)}<div>${content}</div></li>`;
}

export function folded(summary: Content, content: Content): Html {
  return html`<details class="more"><summary>${summary}</summary>${content}</details>`;
}

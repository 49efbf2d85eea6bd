import type { Token } from "markdown-it";
import { oneLine } from "../../../core/findings/text.ts";
import { breaksBefore } from "../../../core/markdown/front-matter.ts";
import type { DocumentRule } from "./rule.ts";

/** Badges, and the walls of faces and sponsors that services generate. */
const DECORATION =
  /^https?:\/\/\S{0,300}?(?:badge|shields\.io|avatar|opencollective|contrib\.rocks|sponsor|patreon)|(?:^|\/)(?:gap|spacer)\.\w+$/i;

/** A closed fence spans two lines more than its content. */
function isOpen({ type, map, content }: Token): boolean {
  if (type !== "fence" || !map) return false;
  const lines = content === "" ? 0 : breaksBefore(content, content.length - 1) + 1;
  return map[1] - map[0] < lines + 2;
}

export const unclosedFence: DocumentRule = {
  id: "unclosed-fence",
  severity: "major",
  category: "usability",
  check: ({ page, words }) =>
    page.tokens.filter(isOpen).map(({ map, markup, level }) => ({
      line: page.lineOf(map?.[0] ?? 0),
      ...words.unclosedFence(oneLine(markup, 20), level > 0),
    })),
};

export const noAltText: DocumentRule = {
  id: "no-alt-text",
  severity: "minor",
  category: "usability",
  check: ({ links, words }) =>
    links
      .filter(({ lacksAlt, target }) => lacksAlt && !DECORATION.test(target))
      .map(({ line, target }) => ({ line, ...words.noAltText(oneLine(target.replace(/[?#].*/s, ""), 80)) })),
};

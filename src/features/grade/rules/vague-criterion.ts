import { criteriaSections, findCriteria } from "../../../core/markdown/criteria.ts";
import { outline } from "../../../core/markdown/outline.ts";
import { checkWording, explainFault } from "../../../core/wording/check.ts";
import type { DocumentRule } from "./rule.ts";

/** Spares most documents a second parse. */
const MAY_HAVE_CRITERIA =
  /acceptance|success criteria|definition of done|done when|\bACs?\b|受け?入|完了(?:条件|の定義)/i;

/** Only under a heading or label that says so. Elsewhere "should" and "expected" are ordinary prose. */
export const vagueCriterion: DocumentRule = {
  id: "vague-criterion",
  severity: "minor",
  category: "quality",
  check({ page, lang }) {
    if (!MAY_HAVE_CRITERIA.test(page.text)) return [];
    const blocks = outline({ text: page.text, line: 1 }, page.path, lang);
    if (!criteriaSections(blocks).some((section) => section.blocks.length > 0)) return [];
    return findCriteria(blocks, { changesCount: false }).flatMap(({ text, line, manual }) => {
      const { fault } = manual === undefined ? checkWording(text) : {};
      return fault ? { line: page.lineOf(line - 1), ...explainFault(text, fault, lang) } : [];
    });
  },
};

import { oneLine } from "../../../core/findings/text.ts";
import { isChangelog, isTemplate } from "./kinds.ts";
import type { Heading, Page } from "./page.ts";
import type { DocumentRule } from "./rule.ts";

/** A signature, a link, a version or a whole sentence says all that it has to by itself. */
const SPEAKS_FOR_ITSELF = /^`|\w\(|\]\(|\d\.\d|unreleased|[.!。！]$|^(?:\S+ ){6}/i;
/** Some projects write every small label, such as "Returns", as a heading of this level. */
const LABEL_LEVEL = 6;

const outlineOf = ({ headings }: Page): Heading[] => headings.filter(({ isAside }) => !isAside);
const named = ({ text }: Heading): string => oneLine(text, 60);

export const skippedLevel: DocumentRule = {
  id: "skipped-level",
  severity: "minor",
  category: "architecture",
  check: ({ page, words }) =>
    page.headings.flatMap((heading, at) => {
      const above = page.headings[at - 1];
      if (!above || heading.isAside || above.isAside || heading.level <= above.level + 1) return [];
      if (heading.level === LABEL_LEVEL || isChangelog(page)) return [];
      return { line: page.lineOf(heading.index), ...words.skippedLevel(named(heading), above.level, heading.level) };
    }),
};

export const emptySection: DocumentRule = {
  id: "empty-section",
  severity: "minor",
  category: "architecture",
  check: ({ page, words }) =>
    outlineOf(page).flatMap((heading, at, all) => {
      const next = all[at + 1];
      if (heading.hasContent || (next?.level ?? 0) > heading.level) return [];
      // Small headings that touch, such as the two spellings of an option, share one section.
      const isStacked = heading.level > 2 && next?.level === heading.level && next.index === heading.index + 1;
      if (isStacked || SPEAKS_FOR_ITSELF.test(heading.text) || isTemplate(page) || isChangelog(page)) return [];
      return { line: page.lineOf(heading.index), ...words.emptySection(named(heading)) };
    }),
};

export const duplicateHeading: DocumentRule = {
  id: "duplicate-heading",
  severity: "minor",
  category: "consistency",
  check({ page, words }) {
    // For each level, the names since the last heading above that level.
    const seen: (Set<string> | undefined)[] = [];
    return outlineOf(page).flatMap((heading) => {
      const siblings = seen[heading.level] ?? new Set<string>();
      seen.length = heading.level;
      seen.push(siblings);
      // In a changelog each release has its own "Fixes", at whatever level.
      const mayRepeat = heading.level === LABEL_LEVEL || (isChangelog(page) && !/\d\.\d/.test(heading.text));
      const isRepeated = siblings.has(heading.text) && !mayRepeat;
      siblings.add(heading.text);
      return isRepeated ? { line: page.lineOf(heading.index), ...words.duplicateHeading(named(heading)) } : [];
    });
  },
};

import type { Advice, Locale } from "../../../core/locale.ts";
import type { Category, RubricSeverity } from "../rubric.ts";
import type { gradeRuleMessages } from "../words/rules.ts";
import type { PageLink } from "./links.ts";
import type { Page } from "./page.ts";

/** The files round a document. Paths are from the root. */
export interface LinkTargets {
  has(path: string): boolean;
  /** Undefined for what cannot be read as Markdown. */
  anchorsOf(path: string): ReadonlySet<string> | undefined;
}

interface Subject {
  page: Page;
  links: readonly PageLink[];
  site: LinkTargets;
  lang: Locale;
  words: (typeof gradeRuleMessages)[Locale];
}

export interface DocumentRule {
  id: string;
  severity: RubricSeverity;
  category: Category;
  check(subject: Subject): (Advice & { line: number })[];
}

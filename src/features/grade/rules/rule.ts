import type { Advice, Locale } from "../../../core/locale.ts";
import type { Category, Severity } from "../rubric.ts";
import type { gradeRuleMessages } from "../words/rules.ts";
import type { Link } from "./links.ts";
import type { Page } from "./page.ts";

/** The files round a document. Paths are from the root. */
export interface Site {
  has(path: string): boolean;
  /** Undefined for what cannot be read as Markdown. */
  anchorsOf(path: string): ReadonlySet<string> | undefined;
}

interface Subject {
  page: Page;
  links: readonly Link[];
  site: Site;
  lang: Locale;
  words: (typeof gradeRuleMessages)[Locale];
}

export interface Rule {
  id: string;
  severity: Severity;
  category: Category;
  check(subject: Subject): (Advice & { line: number })[];
}

import { existsSync } from "node:fs";
import { InputError } from "../../core/findings/errors.ts";
import { wholeBody } from "../../core/markdown/front-matter.ts";
import { readTextWithin } from "../../system/text-file.ts";
import type { GradedDocument } from "./document.ts";
import type { DocumentSet } from "./document-set.ts";
import { readFrontMatter } from "./front-matter.ts";
import { type Anchored, anchorsOf } from "./rules/anchors.ts";
import { type Page, readPage } from "./rules/page.ts";
import type { LinkTargets } from "./rules/rule.ts";

/** Parses each document once, whether it is first judged or first linked to. */
export class Pages implements LinkTargets {
  private readonly known = new Map<string, boolean>();
  private readonly linked = new Map<string, { text: string; page: Page }>();
  private readonly judged = new Map<string, Anchored>();
  private readonly anchors = new Map<string, Set<string> | undefined>();

  constructor(private readonly documentSet: DocumentSet) {}

  pageOf({ path, text, front }: GradedDocument): Page {
    const early = this.linked.get(path);
    const page = early?.text === text ? early.page : readPage(path, front, this.documentSet.context.lang);
    this.linked.delete(path);
    this.judged.set(path, { headings: page.headings, passages: page.passages, env: page.env });
    return page;
  }

  has(path: string): boolean {
    const isThere = this.known.get(path) ?? existsSync(`${this.documentSet.root}/${path}`);
    this.known.set(path, isThere);
    return isThere;
  }

  anchorsOf(path: string): Set<string> | undefined {
    if (!this.anchors.has(path)) {
      const page = this.judged.get(path) ?? this.read(path);
      this.anchors.set(path, page && anchorsOf(page));
    }
    return this.anchors.get(path);
  }

  private read(path: string): Page | undefined {
    const { lang } = this.documentSet.context;
    try {
      const text = /\.(?:md|markdown)$/i.test(path) ? readTextWithin(this.documentSet.root, path, lang) : undefined;
      if (text === undefined) return undefined;
      const page = readPage(path, readFrontMatter(wholeBody(text), lang), lang);
      this.linked.set(path, { text, page });
      return page;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
}

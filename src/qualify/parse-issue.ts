import { readYaml } from "../markdown/front-matter-yaml.ts";
import type { Language } from "../messages/language.ts";
import { type Issue, type IssueSource, issueFrom, partsOf } from "./issue.ts";

export function parseIssue(source: IssueSource, lang: Language): Issue {
  const { yaml, body } = partsOf(source, lang);
  return issueFrom(source, yaml ? readYaml(yaml, source.name, lang) : new Map(), body, lang);
}

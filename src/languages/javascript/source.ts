import { LIKE_C } from "../source/tokens.ts";
import { byGrammar, type NodeTypes } from "../source/tree-sitter.ts";

/** A regular expression counts as a string. What a template interpolates is code, between the template's pieces. */
const TYPES: NodeTypes = {
  comments: ["comment", "html_comment", "hash_bang_line"],
  strings: ["string", "template_string", "template_literal_type", "regex"],
  embedded: { template_substitution: [2, 1], template_type: [2, 1], regex_flags: [0, 0] },
};

export const scanJavaScript = byGrammar("javascript", TYPES, LIKE_C);
export const scanTypeScript = byGrammar("typescript", TYPES, LIKE_C);
export const scanTsx = byGrammar("tsx", TYPES, LIKE_C);

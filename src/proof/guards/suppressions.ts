import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { addedLines, changedSource, type SourceLine } from "../source/changed-lines.ts";
import type { Guard } from "./guard.ts";

const IN_A_COMMENT = new RegExp(
  String.raw`(?:^|[/*#-])[\s!*]{0,80}(?:${[
    "(?:es|ts|ox|style|markdown)lint[-:]disable",
    String.raw`eslint \S+: *\[?["']?(?:off|0)`,
    "@ts-(?:ignore|nocheck|expect-error)",
    "(?:biome|prettier|deno-lint|pyre)-ignore",
    "(?:istanbul|c8|v8|node:coverage) (?:ignore|disable)",
    "(?:type|pyright|mypy|ty): *(?:ignore|disable|basic)",
    "(?:(?:flake8|ruff): *)?noqa",
    "(?:pylint|rubocop|shellcheck)[: ] *disable",
    "pragma: *no ?(?:cover|branch)",
    "fmt: *(?:off|skip)",
    "nolint|nosec|lint:(?:file-)?ignore",
  ].join("|")})`,
  "i",
);
const IN_CODE =
  /#!?\[(?:allow|expect)\(|@SuppressWarnings\b|@Suppress\(|#pragma warning disable|@(?:\w+\.)?no_type_check\b/;

export const isSuppression = ({ code, comment }: SourceLine): boolean =>
  IN_A_COMMENT.test(comment) || IN_CODE.test(code);

export const suppressions: Guard = {
  id: "suppressions",
  condition: 8,
  needs: "green",
  async check(evidence) {
    const { words, lintIsRed } = evidence;
    const findings = addedLines(await changedSource(evidence), isSuppression).map(({ file, line, text }): Finding => {
      const { message, fix } = words.suppression(oneLine(text, 120));
      const place = { rule: "suppression", file, line, message };
      return lintIsRed ? { ...place, severity: "violation", fix } : { ...place, severity: "note" };
    });
    return { findings, saw: words.suppressionsSeen(findings.length) };
  },
};

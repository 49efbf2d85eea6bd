import { fieldOf, withoutBackticks } from "../../../core/markdown/fields.ts";
import { fold, maskCode, matchesOf, narrow } from "../../../core/markdown/inline.ts";
import { type Block, following } from "../../../core/markdown/outline.ts";
import { isPlaceholder } from "../../../core/wording/placeholder.ts";
import { fieldsIn, filesIn, findFiles, findValue, type PlannedFile } from "./plan-fields.ts";

export interface ReferenceModule {
  line: number;
  /** Folded, and not yet checked. The older `null (reason)` is `no-module`; a bare `null` stays `null`. */
  kind: string;
  reason?: string;
  path?: PlannedFile;
  files: PlannedFile[];
  instances?: string;
  conventions?: string;
}

const KEY = /(?:^|[,;、\n]) {0,8}(?:- )?[*"'`]{0,2}(kind|reason|path|files|instances|conventions)[*"'`]{0,2} ?:/gi;
const KIND_FIRST = /^`?([a-z]+(?:[-_][a-z]+)?)`?(?=$|[\s(:,])[\s:,–—-]*/i;

function unquoted(value: string | undefined): string {
  return value === undefined ? "" : withoutBackticks(value.trim().replace(/^(["'])(.*)\1$/s, "$2"));
}

/** It looks like YAML, but the reason is free prose, so only a known key starts a new entry. */
function readEntries(written: string): Map<string, string> {
  const text = /^[{｛]/.test(written) ? written.slice(1).replace(/,? ?[}｝][.。]?$/, "") : written;
  const keys = matchesOf(narrow(maskCode(text)), KEY);
  const entries = new Map<string, string>();
  const lead = text.slice(0, keys[0]?.index).trim();
  const kind = KIND_FIRST.exec(narrow(lead));
  if (lead) entries.set("kind", kind?.[1] ?? lead);
  if (kind) {
    const rest = lead.slice(kind[0].length).replace(/^[(（](.*)[)）][.。]?$/s, "$1");
    entries.set("reason", rest);
    if (fold(kind[1] ?? "") === "module" && /^`|\//.test(rest)) entries.set("path", rest);
  }
  for (const [at, key] of keys.entries())
    entries.set((key[1] ?? "").toLowerCase(), text.slice(key.index + key[0].length, keys[at + 1]?.index).trim());
  return entries;
}

/** The field's text. Its entries may also be nested items, among them keys that end any other field. */
function findText(blocks: readonly Block[]): { value: string; line: number } | undefined {
  const start = fieldsIn(blocks).find(({ key }) => key === "reference module");
  if (!start || start.value) return findValue(blocks, "reference module");
  const entries = following(blocks, start.index, (block) =>
    /^(?:kind|reason|path|files)$/.test(fieldOf(block)?.key ?? ""),
  );
  if (entries.length === 0) return findValue(blocks, "reference module");
  return { value: entries.map(({ text }) => text).join("\n"), line: start.block.line };
}

/** `header` is the Plan outside its units, and `details` its Reference module subsection. */
export function readReferenceModule(header: readonly Block[], details: readonly Block[]): ReferenceModule | undefined {
  const stated = findText(header);
  if (!stated) return undefined;
  const { line } = stated;
  const entries = readEntries(stated.value);
  const text = (key: string): string | undefined => {
    const value = unquoted(entries.get(key));
    return isPlaceholder(value) ? findValue(details, key)?.value : value;
  };
  const paths = (key: string): PlannedFile[] =>
    filesIn({ text: entries.get(key) ?? "", line }).concat(findFiles(details, key));
  const reason = text("reason");
  const kind = fold(text("kind") ?? "").replace(/[ ‐‑–−]/g, "-");
  return {
    line,
    kind: kind === "null" && reason ? "no-module" : kind,
    reason,
    path: paths("path")[0],
    files: paths("files"),
    instances: text("instances"),
    conventions: text("conventions"),
  };
}

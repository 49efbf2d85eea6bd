// Each reader takes what follows a label, and gives undefined for what it cannot read.
import { agentNamed } from "../../../agents/choose.ts";
import type { MetricGate } from "../../../core/contract/contract.ts";
import { parseMetric } from "../../../core/contract/metric.ts";
import { isInside } from "../../../core/contract/paths.ts";
import { withoutBackticks } from "../../../core/markdown/fields.ts";
import { codeSpans, fold, maskCode } from "../../../core/markdown/inline.ts";
import type { Mode, SecretReference } from "../terms.ts";

const NOTE = /\s[(（][^()（）]{0,200}[)）]$|（[^（）]{0,200}）$/;
const COUNT = /^(\d{1,9}) ?(?:turns?|times?|lines?|ターン|回|行)?$/;
const DOLLARS = /^(?:(?:us)?\$|usd)? ?(\d{1,9}(?:\.\d{1,9})?|\.\d{1,9}) ?(?:\$|usd|dollars?|ドル)?$/;
const SECRET_REFERENCE = /^([A-Za-z_]\w*) ?= ?(["']?)(op:\/\/[^/"'`]+(?:\/[^/"'`]+){2,3})\2$/;
const MODES: readonly Mode[] = ["fix", "new-tests", "refactor"];

/** A short value, less its emphasis and a note in brackets. */
function bare(text: string): string {
  return fold(text.replace(NOTE, ""));
}

function positive(digits: string | undefined): number | undefined {
  return Number(digits) > 0 ? Number(digits) : undefined;
}

export function readCount(text: string): number | undefined {
  return positive(COUNT.exec(bare(text))?.[1]);
}

export function readDollars(text: string): number | undefined {
  return positive(DOLLARS.exec(bare(text))?.[1]);
}

export function readMode(text: string): Mode | undefined {
  return MODES.find((mode) => mode === bare(text).replace(" ", "-"));
}

export function readSwitch(text: string): boolean | undefined {
  if (/^(?:required|yes|true|必須|必要|あり)$/.test(bare(text))) return true;
  return /^(?:not required|no|none|false|不要|なし)$/.test(bare(text)) ? false : undefined;
}

export function readVerifier(text: string): string | undefined {
  // A model's name keeps its letter case.
  const written = text.replace(NOTE, "").replace(/[*`]/g, "").normalize("NFKC").trim();
  return [written, written.toLowerCase()].find((name) => name === "none" || agentNamed(name));
}

/** Words beside a code span could change what it means ("must fail"), so only a note in brackets may stand there. */
export function readCommand(text: string): string | undefined {
  if (!text.startsWith("`")) return text || undefined;
  const command = withoutBackticks(text.endsWith("`") ? text : text.replace(NOTE, "").trim());
  const isWhole = command !== text && !text.startsWith(command);
  return isWhole && command ? command : undefined;
}

export function readMetric(text: string): MetricGate | undefined {
  const rule = text.replace(NOTE, "").trim();
  const [span] = codeSpans(rule);
  if (span?.start !== 0) return parseMetric(rule);
  if (span.end === rule.length) return parseMetric(span.content);
  const metric = parseMetric(`_ ${rule.slice(span.end).normalize("NFKC").replaceAll("`", "")}`);
  return metric?.command === "_" && span.content ? { ...metric, command: span.content } : undefined;
}

export function readScope(text: string): string[] | undefined {
  const list = text.replace(NOTE, "").trim();
  const spans = codeSpans(list);
  const written =
    spans.length > 0
      ? spans.map(({ content }) => content)
      : list.split(/[,、，](?![^{},]{0,80}(?:,[^{},]{0,80}){0,20}\})/);
  const paths = written.map((path) => path.trim().replaceAll("\\", "/"));
  const hasWords =
    spans.length > 0
      ? /[\p{L}\p{N}]/u.test(maskCode(list).replace(/and|と/g, ""))
      : paths.some((path) => /\s/.test(path));
  return !hasWords && paths.every((path) => path !== "" && isInside(path)) ? paths : undefined;
}

export function readSecretReference(text: string): SecretReference | undefined {
  const [, name, , reference] = SECRET_REFERENCE.exec(withoutBackticks(text)) ?? [];
  return name && reference ? { name, reference } : undefined;
}

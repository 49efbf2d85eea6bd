import { isCommand } from "../../../core/contract/command.ts";
import { hidesExitCode } from "../../../core/contract/exit-code.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { Advice, Locale } from "../../../core/locale.ts";
import { maskCode } from "../../../core/markdown/inline.ts";
import { limitMessages } from "../../../core/words/limits.ts";
import { FORMAT, LABELS, type Label, OPEN, type Terms } from "../terms.ts";
import type { LoopCheckWords } from "../words/check.ts";
import { loopCheckMessages } from "../words/check.ts";
import type { ValueLine } from "./value-lines.ts";
import * as values from "./values.ts";

type Values = Omit<Terms, "name" | "goal" | "mode" | "humanGate"> & Partial<Pick<Terms, "mode" | "humanGate">>;
type Read<Value> = (text: string, line: ValueLine) => Value | undefined;

export const LONGEST_VALUE = 4000;

const FAULTS: Partial<Record<Label, string>> = {
  gates: "gate-prose",
  sameError: "bad-limit",
  feedbackLines: "bad-limit",
  maxBudgetUsd: "bad-limit",
  maxTurns: "bad-limit",
};

/** Inside a command, or in the middle of a word, the mark may be a glob's or a pattern's. */
export function isOpen(text: string): boolean {
  const written = text.normalize("NFKC").replace(/\\(?=[[\]])/g, "");
  return written.replace(/^[`*\s]+/, "").startsWith(OPEN) || maskCode(written).includes(` ${OPEN}`);
}

/** Types the value lines, and keeps a finding for each that cannot be obeyed. */
export class TermsReader {
  readonly findings: Finding[] = [];

  private readonly words: LoopCheckWords;

  constructor(
    private readonly lines: readonly ValueLine[],
    private readonly lang: Locale,
  ) {
    this.words = loopCheckMessages[lang];
  }

  read(): Values {
    const format = this.one("format", values.readCount) ?? FORMAT;
    const formatLine = this.lines.find(({ label }) => label === "format");
    if (formatLine && format > FORMAT) this.fault("newer-format", formatLine, this.words.newerFormat(format, FORMAT));
    const mode = this.one("mode", values.readMode);
    const humanGate = this.one("humanGate", values.readSwitch);
    return {
      ...(mode && { mode }),
      ...(humanGate !== undefined && { humanGate }),
      gates: this.all("gates", (text, line) => this.gate(text, line)),
      metrics: this.all("metrics", (text, line) => {
        const metric = values.readMetric(text);
        if (metric && !isCommand(metric.command))
          this.fault("gate-prose", line, this.words.badValue("metrics", LABELS.metrics, oneLine(text, 60)));
        return metric;
      }),
      scope: this.all("scope", values.readScope).flat(),
      verifier: this.one("verifier", values.readVerifier),
      rubric: this.all("rubric", (text) => text || undefined),
      env: this.all("env", values.readSecretReference),
      sameError: this.one("sameError", values.readCount),
      feedbackLines: this.one("feedbackLines", values.readCount),
      maxBudgetUsd: this.one("maxBudgetUsd", values.readDollars),
      maxTurns: this.one("maxTurns", values.readCount),
    };
  }

  private gate(text: string, line: ValueLine): string | undefined {
    const command = line.isFenced ? text : values.readCommand(text);
    if (!command || !isCommand(command)) return undefined;
    if (hidesExitCode(command))
      this.fault("gate-hides-exit-code", line, limitMessages[this.lang].hidesExitCode(oneLine(command, 80)));
    return command;
  }

  private fault(rule: string, { line }: ValueLine, advice: Advice): void {
    this.findings.push({ rule, severity: "blocker", line, ...advice });
  }

  private all<Value>(label: Label, read: Read<Value>): Value[] {
    return this.lines.filter((line) => line.label === label).flatMap((line) => this.typed(line, read));
  }

  private one<Value>(label: Label, read: Read<Value>): Value | undefined {
    const [first, ...others] = this.lines.filter((line) => line.label === label);
    if (!first) return undefined;
    for (const other of others) this.fault("duplicate-label", other, this.words.duplicate(LABELS[label], first.line));
    return this.typed(first, read)[0];
  }

  private typed<Value>(line: ValueLine, read: Read<Value>): Value[] {
    const { label, text } = line;
    const { words } = this;
    if (text.length > LONGEST_VALUE) {
      this.fault("bad-value", line, words.tooLong(LABELS[label], LONGEST_VALUE));
    } else if (line.isFenced ? text === OPEN : isOpen(text)) {
      const isGate = label === "gates" || label === "metrics";
      this.fault(isGate ? "gate-open" : "open-value", line, words.open(label, LABELS[label]));
    } else {
      const value = read(text, line);
      if (value !== undefined) return [value];
      // What stands in place of a reference may be the secret itself.
      const advice = label === "env" ? words.badEnv : words.badValue(label, LABELS[label], oneLine(text, 60));
      this.fault(FAULTS[label] ?? "bad-value", line, advice);
    }
    return [];
  }
}

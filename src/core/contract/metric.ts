import { shellWord } from "../findings/text.ts";
import type { MetricGate, RunnableGate } from "./contract.ts";

const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
const TARGET = new RegExp(`^(?:(${NUMBER})|base(?: ?([-+*/]) ?(${NUMBER}))?)$`);
const COMPARATORS: Readonly<Record<string, MetricGate["comparator"]>> = {
  "<": "<",
  "<=": "<=",
  "≤": "<=",
  "=": "==",
  "==": "==",
  "!=": "!=",
  ">=": ">=",
  "≥": ">=",
  ">": ">",
};

/** Reads `CMD <= base / 2`. The command may hold redirections of its own, so the last comparator counts. */
export function parseMetric(text: string): MetricGate | undefined {
  const match = /(<=|>=|==|!=|[<>=≤≥])([^<>=≤≥]*)$/.exec(text);
  const comparator = COMPARATORS[match?.[1] ?? ""];
  if (!match || !comparator) return undefined;
  const target = (match[2] ?? "").normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
  const command = text
    .slice(0, match.index)
    .trim()
    .replace(/^`([^`]*)`$/, "$1");
  return command && Number.isFinite(targetOf(target, 1)) ? { kind: "metric", command, comparator, target } : undefined;
}

export function describeMetric({ command, comparator, target }: MetricGate): string {
  return `${command} ${comparator} ${target}`;
}

export function describeGate(gate: RunnableGate): string {
  if (gate.kind === "metric") return describeMetric(gate);
  return gate.forTarget === undefined ? gate.command : `${gate.command}  # TARGET=${shellWord(gate.forTarget)}`;
}

/** NaN when the target cannot be read. */
export function targetOf(target: string, base: number): number {
  const match = TARGET.exec(target);
  if (!match) return Number.NaN;
  const [, fixed, operator, operand] = match;
  if (fixed !== undefined) return Number(fixed);
  const by = Number(operand);
  const results: Record<string, number> = { "+": base + by, "-": base - by, "*": base * by, "/": base / by };
  // 0.1 + 0.2 must meet a target of 0.3.
  return Number((results[operator ?? ""] ?? base).toPrecision(15));
}

export function meets(value: number, comparator: MetricGate["comparator"], target: number): boolean {
  switch (comparator) {
    case "<":
      return value < target;
    case "<=":
      return value <= target;
    case "==":
      return value === target;
    case "!=":
      return value !== target;
    case ">=":
      return value >= target;
    case ">":
      return value > target;
  }
}

/** The one number that a metric printed. npm's lines about the script that it starts are not its output. */
export function readValue(stdout: string): number | undefined {
  const lines = stdout.split("\n").filter((line) => line.trim() !== "" && !/^[>$] /.test(line));
  const [line = "", ...more] = lines;
  return more.length === 0 && new RegExp(`^${NUMBER}%?$`).test(line.trim()) ? Number.parseFloat(line) : undefined;
}

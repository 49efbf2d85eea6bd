import { codeSpan, fenced, shellWord } from "../../../core/findings/text.ts";
import type { Locale } from "../../../core/locale.ts";
import { FORMAT, HEADINGS, LABELS, type Label, OPEN, type SectionName } from "../terms.ts";
import { type LoopSpecWords, loopSpecMessages } from "../words/spec.ts";
import type { Element, LoopDraft } from "./draft.ts";
import { endOf } from "./end-goal.ts";
import type { Risk } from "./infer.ts";
import { wayToRun } from "./way-to-run.ts";

const AUTONOMY: Readonly<Record<Risk, number>> = { high: 0.2, mid: 0.5, low: 0.7 };
/** One line that starts with a letter, and holds nothing that Markdown or the reader would take for its own. */
const PLAIN_GOAL = /^\p{L}[^\n<[［]*$/u;
const ONE_PLAIN_LINE = /^[^\n\u00a0\u2007\u202f]*$/;

const value = (label: Label, text: string | number): string => `- ${LABELS[label]}: ${text}`;
const bullets = (...texts: (string | false | undefined)[]): string[] =>
  texts.flatMap((text) => (text ? `- ${text}` : []));
const section = (name: SectionName, ...lines: string[][]): string =>
  [`## ${HEADINGS[name]}`, ...lines.flat()].join("\n");

function goalLines(lines: string[]): string[] {
  return lines.every((line) => PLAIN_GOAL.test(line)) ? lines : [fenced(lines.join("\n"))];
}

function gateLine(command: string): string {
  if (ONE_PLAIN_LINE.test(command)) return value("gates", codeSpan(command));
  return `- ${LABELS.gates}:\n  ${fenced(command, "sh").replaceAll("\n", "\n  ")}`;
}

class SpecWriter {
  constructor(
    private readonly draft: LoopDraft,
    private readonly words: LoopSpecWords,
  ) {}

  sections(path: string, end: readonly string[]): string[] {
    const { terms, inference, origin } = this.draft;
    const { words } = this;
    return [
      `# Loop Spec: ${terms.name}\n${value("format", FORMAT)}`,
      section("goal", goalLines([terms.goal, ...end])),
      section(
        "termination",
        [value("sameError", terms.sameError)],
        bullets(...words.termination),
        this.more("termination", "F7"),
      ),
      section("gates", this.judged(), [""], this.measured()),
      section(
        "feedback",
        [value("feedbackLines", terms.feedbackLines)],
        bullets(...words.feedback),
        this.more("feedback"),
      ),
      section("state", bullets(...words.state, origin.kind === "count" && words.countedState), this.more("state")),
      section("context", bullets(...words.context), this.more("context", "F1", "F10")),
      section("errors", bullets(...words.errors), this.more("errors", "F2", "F3", "F4")),
      section(
        "cost",
        [
          value("maxBudgetUsd", `$${terms.maxBudgetUsd.toFixed(9).replace(/\.?0+$/, "")}`),
          value("maxTurns", terms.maxTurns),
        ],
        bullets(words.tiers),
        this.more("cost", "F6"),
      ),
      ...(inference.type === "deterministic"
        ? []
        : [section("adversary", bullets(...(terms.verifier === "none" ? words.noAdversary : words.adversary)))]),
      ...(terms.humanGate ? [section("human", [value("humanGate", "**required**")], bullets(words.human))] : []),
      section("howToRun", this.howToRun(path)),
    ];
  }

  /** The person's notes on an element, and its measures against failure. */
  private more(element: Element | undefined, ...hooks: (keyof LoopSpecWords["hooks"])[]): string[] {
    const { notes, failHooks } = this.draft;
    return bullets(
      ...notes
        .filter(({ about }) => about === element)
        .map(({ text }) => `${this.words.note}: ${text.replaceAll("<!--", "<\\!--")}`),
      ...(failHooks ? hooks : []).map((hook) => `${hook}: ${this.words.hooks[hook]}`),
    );
  }

  private judged(): string[] {
    const { verifier, rubric } = this.draft.terms;
    return [
      "### Stage 1 (LLM gate)",
      value("verifier", verifier),
      ...rubric.map((line) => value("rubric", line)),
      ...bullets(verifier !== "none" && this.words.judge),
      ...this.more(undefined, "F5"),
    ];
  }

  private measured(): string[] {
    const { terms, inference, isGateOpen, origin } = this.draft;
    const { words } = this;
    const isDecided = inference.type === "deterministic" || terms.metrics.length > 0;
    return [
      "### Stage 2 (deterministic gate)",
      value("mode", terms.mode),
      ...(isGateOpen ? [value("gates", OPEN)] : terms.gates.map(gateLine)),
      ...terms.metrics.map(({ command, comparator, target }) =>
        value("metrics", `${codeSpan(command)} ${comparator} ${target}`),
      ),
      ...terms.scope.map((path) => value("scope", codeSpan(path))),
      ...bullets(
        terms.metrics.length > 0 && words.base,
        isDecided ? words.lastWord : origin.kind === "none" ? words.noCommand : words.onlyGuards,
      ),
      ...this.more("gate", "F8", "F9"),
    ];
  }

  private howToRun(path: string): string[] {
    const { inference } = this.draft;
    const words = this.words.howToRun;
    const { target, why, phases } = wayToRun(this.draft);
    const file = shellWord(path);
    const rows = phases.map(({ word, place }) => `| ${word} | ${words.places[place].join(" | ")} |`);
    return [
      words.forPerson,
      "",
      ...bullets(words.review, words.edit, words.autonomy(AUTONOMY[inference.risk], inference.risk)),
      "",
      `1. ${words.donewhen(codeSpan(`donewhen run ${file}`))}`,
      `2. ${words.primitive(words.targets[target], words.why[why], codeSpan(`donewhen loop export ${file} --to ${target}`))}`,
      ...(rows.length > 0 ? ["", `| ${words.phaseColumns.join(" | ")} |`, "| --- | --- | --- |", ...rows] : []),
    ];
  }
}

/** `path` is where it will be saved, from the root. */
export function writeSpec(draft: LoopDraft, path: string, lang: Locale): string {
  return `${new SpecWriter(draft, loopSpecMessages[lang]).sections(path, endOf(draft, lang)).join("\n\n")}\n`;
}

import * as z from "zod";
import { InputError } from "../../../core/findings/errors.ts";
import { plainText } from "../../../core/findings/text.ts";
import { criteriaSections } from "../../../core/markdown/criteria.ts";
import { entriesOf } from "../../../core/markdown/passages.ts";
import { findSections } from "../../../core/markdown/sections.ts";
import type { Issue } from "../issue/issue.ts";
import { parseIssue } from "../issue/issue.ts";
import { isGrammar } from "../issue/plan-fields.ts";
import { type DraftedText, writtenCriterion } from "./splice.ts";

export interface DraftReply extends DraftedText {
  slices: string[];
}

const SLICES = /^(?:(?:proposed )?slices|スライス|分割案)$/;
const MARKER = /^\s*(?:[-*+]\s+|\d{1,3}[.)]\s+|・)?(?:\[[ xX]?\]\s+)?/;

const asList = (value: unknown): unknown =>
  typeof value === "string" ? value.split("\n").filter((line) => !/^\s*(?:#|$)/.test(line)) : (value ?? []);

/** Every key is required, as a provider's strict mode wants. A command that leaves one out is still understood. */
export const replySchema = z.preprocess(
  (value) => {
    const { plan, criteria, slices } = Object(value);
    return (plan ?? criteria ?? slices) === undefined
      ? value
      : { plan: plan ?? "", criteria: asList(criteria), slices: asList(slices) };
  },
  z.object({ plan: z.string(), criteria: z.array(z.string()), slices: z.array(z.string()) }),
);

function parsed(text: string): Issue | undefined {
  try {
    return parseIssue({ text: text.replace(/^#(?:##)? Plan$/im, "## Plan"), name: "", title: "" }, "en");
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The Plan's lines. Paragraphs after its last list or field are the agent's parting words. */
function planIn({ plan, blocks, body }: Issue): string | undefined {
  if (!plan) return undefined;
  const own = blocks.filter(({ line }) => line >= plan.line && line <= plan.endLine);
  const lastFormal = own.findLastIndex((block) => block.kind !== "text" || block.depth > 0 || isGrammar(block));
  const rest = own.slice(lastFormal + (own[lastFormal]?.kind === "heading" ? 2 : 1));
  const parting = rest.find((block) => block.kind === "text" && !block.wraps);
  const lines = body.split("\n").slice(plan.line - 1, parting ? parting.line - 1 : plan.endLine);
  while (/^\s*(?:[-*_]{3,})?$/.test(lines.at(-1) ?? "end")) lines.pop();
  return lines.join("\n");
}

/** Markdown as a person would reply: the sections stand in the open, or in fences, with talk round them. */
function fromMarkdown(text: string): DraftReply {
  const whole = parsed(text);
  const fences = whole?.blocks.flatMap((block) => (block.kind === "fence" ? (parsed(block.text) ?? []) : [])) ?? [];
  const documents = [...(whole ? [whole] : []), ...fences.reverse()];
  // A heading in the open may only announce the Plan in the fence below it.
  const planned = documents.find(({ plan }) => plan?.units.length) ?? documents.find(({ plan }) => plan);
  const withCriteria = documents.find(({ blocks, criteria }) => criteria.length && criteriaSections(blocks).length);
  const [slices] = documents.flatMap(({ blocks }) => findSections(blocks, SLICES));
  return {
    plan: planned && planIn(planned),
    criteria: withCriteria?.criteria.map(writtenCriterion) ?? [],
    slices: entriesOf(slices?.blocks ?? []).map((entry) => entry.text),
  };
}

export function readReply(answer: z.infer<typeof replySchema> | undefined, text: string): DraftReply {
  if (!answer) return fromMarkdown(plainText(text));
  const written = plainText(answer.plan);
  const inner = fromMarkdown(written);
  const listed = (items: string[], otherwise: string[]): string[] => {
    const texts = items.map((item) => plainText(item).replace(MARKER, "").trim()).filter(Boolean);
    return texts.length > 0 ? texts : otherwise;
  };
  return {
    plan: inner.plan ?? (written.trim() ? fromMarkdown(`## Plan\n\n${written}`).plan : undefined),
    criteria: listed(answer.criteria, inner.criteria),
    slices: listed(answer.slices, inner.slices),
  };
}

import type { Plain } from "./plain.ts";

/** Vague words that products also use as the name of a mode, a level or a command. */
const ALSO_A_NAME =
  /(?<=[a-z,] )(?<!\b(?:is|are|be|feels?|looks?) )(?:pretty|easy|simple|fast|quick|slow|smooth|good|great|excellent|helpful|useful|clear|clean|modern|minimal|professional|natural|friendly|fun|optimal|efficient|comfortable|flexible|better|(?:improve|enhance|optimi[sz]e)d?|simplif(?:y|ied)|polish|boost|refined?)\b/g;

/** The plain text with those words masked where they have a capital in mid-sentence: "offers Pretty and Raw modes". */
export function withoutNames(given: string, { text, offsets }: Plain): string {
  // In Title Case, a capital says nothing.
  if (!/.[A-Z][a-z]/s.test(given) || !/ [a-z]{5}/.test(given)) return text;
  let starts: number[] | undefined;
  return text.replace(ALSO_A_NAME, (word, at: number) => {
    starts ??= offsets().starts;
    const start = starts[at] ?? 0;
    return /^[A-Z][a-z]/.test(given.slice(start, start + 2)) ? "x".repeat(word.length) : word;
  });
}

/** These are written like names, and name nothing in particular. */
const COMMON_INITIALS = /\b(?:UI|UX|AI|API|QA|MVP|SEO|KPI|SLA|ROI)s?\b/g;

/** Whether the criterion names a product, a format or a thing in code: "Monthly Stripe reporting", "CSV handling". */
export function hasName(given: string, { offsets }: Plain): boolean {
  const words = given.slice(offsets().starts[0]).normalize("NFKC").replace(COMMON_INITIALS, "it");
  // In Title Case or upper case, a capital at the start of a word says nothing.
  return /[a-z][A-Z]/.test(words) || (/ [a-z]{4}/.test(words) && /.[A-Z]/.test(words));
}

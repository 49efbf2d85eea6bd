import type { Asker, Question } from "./question.ts";

/** Words to take out at a line, words to put in their place, or both. With `add` alone, they are new lines before it. */
interface Edit {
  line: number;
  remove?: string;
  add?: string;
}

interface Choice {
  label: string;
  /** What the person has to put into words, if anything. */
  blank?: string;
  /** The likely words for the blank, which stand unless the person gives others. */
  guess?: string;
  edit?(words: string): Edit;
}

/** A question about a document, and what each answer would change in it. */
export interface Inquiry {
  id: string;
  text: string;
  /** The likely answer comes first. */
  choices: Choice[];
}

export interface Decision {
  /** The question's id. */
  id: string;
  answer: string;
  /** Null when the answer changes nothing. */
  edit: Edit | null;
}

export function questionOf({ id, text, choices }: Inquiry): Question {
  return { id, text, options: choices.map(({ label }) => label) };
}

/** An answer is an option, an option's number, or else the words for the first option that takes any. */
function readAnswer({ choices }: Inquiry, value: string): { choice: Choice | undefined; words?: string } {
  const typed = value.normalize("NFKC").trim().toLowerCase();
  const named = choices.find(({ label }, at) => [label.normalize("NFKC").toLowerCase(), `${at + 1}`].includes(typed));
  // A number that no option has is a slip, and no wording.
  if (!named && /^\d$/.test(typed)) return { choice: undefined, words: typed };
  return named ? { choice: named } : { choice: choices.find(({ blank }) => blank), words: value.trim() };
}

/** Every answer that was given ahead counts. A person is asked `mostPrompts` questions, or until they break off. */
export async function gatherDecisions(
  inquiries: readonly Inquiry[],
  ask: Asker,
  mostPrompts: number,
): Promise<Decision[]> {
  const decisions: Decision[] = [];
  let promptsLeft = mostPrompts;
  for (const inquiry of inquiries) {
    const { id } = inquiry;
    const answer = await ask(questionOf(inquiry), { aheadOnly: promptsLeft <= 0 });
    if (answer?.by === "prompt") promptsLeft = answer.value === "" ? 0 : promptsLeft - 1;
    if (!answer?.value.trim()) continue;
    const { choice, words: given } = readAnswer(inquiry, answer.value);
    const followUp = given === undefined &&
      choice?.blank && { id: `${id}.text`, text: choice.blank, options: [], preset: choice.guess };
    const words = followUp ? (await ask(followUp, { aheadOnly: answer.by === "flag" }))?.value.trim() : given;
    const edit = choice?.edit?.(words || choice.guess || `<${choice.blank}>`) ?? null;
    decisions.push({ id, answer: given ?? [choice?.label, words].filter(Boolean).join(": "), edit });
  }
  return decisions;
}

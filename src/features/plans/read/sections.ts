import { fold, narrow } from "../../../core/markdown/inline.ts";
import type { Block } from "../../../core/markdown/outline.ts";
import { fieldNameOf } from "./bold-fields.ts";
import { isSpecificationHeading, type PlanPage, partOf } from "./page.ts";

export interface SectionLabel {
  /** The N of `Task N`, as written. */
  number: string;
  title: string;
  /** Punctuation follows the number. `Task 3 notes` has none, and may only speak of a task. */
  isMarked: boolean;
}

export interface TaskSection extends SectionLabel {
  heading: string;
  line: number;
  /** From the line below the heading. */
  page: PlanPage;
}

const LONGEST_HEADING = 1000;
const LABEL =
  /^[^\p{L}\p{N}]{0,12}(?:(?:task|タスク) ?#?((?:[a-z]{1,3}-?)?\d+(?:[.-]\d+)*(?:[a-z]{1,2}\d?)?|(?<= )[a-z](?=\** ?(?:[:.—–]|- |$)))|t(\d+(?:\.\d+)*[a-z]?))(?![a-z\d])[*_]{0,2}/iu;
const SEPARATOR = /^ ?(?:[([][^()[\]]*[)\]] ?)?(?:[:.)—–―、-]+[*_]{0,2}|$)/;

/** Reads `Task 3b: title`, `Task 1 — title`, `T2: title` and the like. */
export function labelOf(text: string): SectionLabel | undefined {
  const plain = narrow(text.slice(0, LONGEST_HEADING));
  const label = LABEL.exec(plain);
  if (!label) return undefined;
  const separator = SEPARATOR.exec(plain.slice(label[0].length));
  const title = text.slice(label[0].length + (separator?.[0].length ?? 0)).trim();
  return { number: label[1] ?? label[2] ?? "", title, isMarked: separator !== null };
}

/** `Final Task: Ship it` and `Step 3. Ship it` have the title `Ship it`. */
const titleOf = (text: string): string => text.replace(/^(?:[^:：]{1,30}[:：]|(?:\S{1,12} )?\d+[.)] )\s*/, "");

/**
 * A task's section runs to the next task, or to the next heading of its level or higher.
 * A heading of any form is a task's if it has one of the `subjects`.
 */
export function taskSectionsOf(page: PlanPage, subjects: readonly string[] = []): TaskSection[] {
  const headings = page.blocks.flatMap((block) =>
    block.kind === "heading" && !isSpecificationHeading(block) ? [{ ...block, label: labelOf(block.text) }] : [],
  );
  // A lone top heading is the document's title, whatever it says.
  const titles = headings.filter(({ level }) => level === 1);
  const isTitle = (heading: Block): boolean => titles.length === 1 && heading === titles[0];
  const candidates = headings.filter((one) => one.label && !isTitle(one));
  const marked = new Set(candidates.flatMap(({ label }) => (label?.isMarked ? fold(label.number) : [])));
  const isTask = ({ text, label }: (typeof headings)[number]): boolean =>
    Boolean(label?.isMarked) || (/task|タスク/i.test(narrow(text)) && !marked.has(fold(label?.number ?? "")));
  const tasks = new Set(candidates.filter(isTask));
  const wanted = new Set(subjects.map((subject) => fold(labelOf(subject)?.title ?? titleOf(subject))));
  for (const heading of headings.filter((one) => wanted.size > 0 && !tasks.has(one) && !isTitle(one))) {
    const title = titleOf(heading.text);
    // A field's heading, such as `Verification`, stays its task's.
    if (fieldNameOf(heading) || title === "" || !wanted.delete(fold(title))) continue;
    heading.label = { number: "", title, isMarked: false };
    tasks.add(heading);
  }
  return headings.flatMap((heading, at): TaskSection[] => {
    const { label, text, line, level } = heading;
    if (!label || !tasks.has(heading)) return [];
    let next = at + 1;
    for (let one = headings[next]; one && one.level > level && !tasks.has(one); one = headings[next]) next += 1;
    return [{ ...label, heading: text, line, page: partOf(page, line, (headings[next]?.line ?? page.to + 1) - 1) }];
  });
}

function grouped(
  sections: readonly TaskSection[],
  keyOf: (section: TaskSection) => string,
): Map<string, TaskSection[]> {
  const groups = new Map<string, TaskSection[]>();
  for (const section of sections) {
    const key = fold(keyOf(section));
    if (key !== "" && !groups.get(key)?.push(section)) groups.set(key, [section]);
  }
  return groups;
}

const wordsOf = (title: string): Set<string> => new Set(fold(title).match(/[a-z\d]+|\p{L}/gu));

/** The section whose title has most words in common with this one, if that is well over half of them. */
function likest(title: string, sections: ReadonlyMap<TaskSection, Set<string>>): TaskSection | undefined {
  const own = [...wordsOf(title)];
  let [best, most]: [TaskSection | undefined, number] = [undefined, 0.6];
  for (const [section, words] of sections) {
    const share = (2 * own.filter((word) => words.has(word)).length) / (own.length + words.size);
    if (share > most) [best, most] = [section, share];
  }
  return best;
}

/**
 * Each entry's section: by title, else by `planTask` or the subject's number. Ids often differ from both.
 * A subject with no number is often its heading in other words.
 */
function matchSections(
  entries: readonly { subject: string; planTask: string | undefined }[],
  sections: readonly TaskSection[],
): (TaskSection | undefined)[] {
  const [byTitle, byNumber] = [grouped(sections, ({ title }) => title), grouped(sections, ({ number }) => number)];
  const wanted = entries.map(({ subject, planTask }) => {
    // `Billing Task 3: …` has the name of its plan in front.
    const label =
      labelOf(subject) ?? labelOf(/^[^:：]{1,40}? ((?:task|t)[ #]?\d[\w.]* ?[:：—].*)/is.exec(subject)?.[1] ?? "");
    const number = planTask === undefined ? label?.number : (labelOf(planTask)?.number ?? planTask);
    const titles = [label?.title ?? subject, titleOf(subject)];
    const titled = titles.map((title) => byTitle.get(fold(title))).find(Boolean) ?? [];
    return {
      titled,
      unnumbered: number === undefined ? titleOf(subject) : undefined,
      numbered: byNumber.get(fold(number ?? "")) ?? [],
    };
  });
  const free = new Set(sections);
  const matched: (TaskSection | undefined)[] = entries.map(() => undefined);
  const claim = (pick: (entry: (typeof wanted)[number]) => TaskSection | undefined): void => {
    for (const [at, entry] of wanted.entries()) {
      const section = matched[at] ? undefined : pick(entry);
      if (section && free.delete(section)) matched[at] = section;
    }
  };
  claim(({ titled, numbered }) => numbered.find((one) => free.has(one) && titled.includes(one)));
  claim(({ titled }) => titled.find((one) => free.has(one)));
  claim(({ numbered }) => {
    const left = numbered.filter((one) => free.has(one));
    return left.length === 1 ? left[0] : undefined;
  });
  const left = new Map([...free].map((section) => [section, wordsOf(section.title)]));
  claim(({ unnumbered }) => (unnumbered === undefined ? undefined : likest(unnumbered, left)));
  return matched;
}

/** The sections of a plan, and for each entry of its task list the one that is its own. */
export function placeSections(
  page: PlanPage,
  entries: readonly { subject: string; planTask: string | undefined }[],
): { sections: TaskSection[]; matched: (TaskSection | undefined)[] } {
  const numbered = taskSectionsOf(page);
  const matched = matchSections(entries, numbered);
  const subjects = entries.flatMap(({ subject }, at) => (matched[at] ? [] : subject));
  if (subjects.length === 0) return { sections: numbered, matched };
  const sections = taskSectionsOf(page, subjects);
  return { sections, matched: matchSections(entries, sections) };
}

// The exam, as Markdown and for the page: each test beside the sentence that it rests on.
import { fenced, plainText } from "../../core/findings/text.ts";
import type { Locale } from "../../core/locale.ts";
import type { ExamRecord, ExamTest } from "../../proof/exam/exam.ts";
import { code, folded, list, section, text } from "./markdown-text.ts";
import { output } from "./page/findings.ts";
import { type Content, folded as foldedHtml, html, marked, prose } from "./page/html.ts";
import { examMessages } from "./words/exam.ts";

const MOODS = { passed: "good", failed: "warn", dropped: "quiet" } as const;
const SIGNS = { passed: "✅", failed: "❌", dropped: "➖" };
/** GitHub refuses a pull request's text past 65,536 characters. The proof and the page have all. */
const LONGEST_FILES = 20_000;

function standingOf({ status, why, criteria }: ExamTest, lang: Locale): string {
  const words = examMessages[lang];
  return why ? `${words.statuses[status]}: ${words.why[why]}` : [words.statuses[status], ...criteria].join(" · ");
}

const errorsOf = ({ tests }: ExamRecord): string[] => [...new Set(tests.flatMap(({ error }) => error ?? []))];

export function examSection(exam: ExamRecord | undefined, lang: Locale): string {
  if (!exam || exam.unread !== undefined) return "";
  const words = examMessages[lang];
  const files = exam.files
    .map((file) => `${code(file.path)}\n\n${fenced(plainText(file.text).trimEnd())}`)
    .join("\n\n");
  return section(
    words.title,
    exam.tests.length > 0 ? words.about : words.isEmpty,
    list([
      ...exam.tests.map(
        (test) => `${SIGNS[test.status]} ${code(test.name)} (${text(standingOf(test, lang))}): “${text(test.quote)}”`,
      ),
      ...exam.refusedFiles.map(({ path, why }) => `${SIGNS.dropped} ${code(path)} (${words.refused[why]})`),
    ]),
    ...errorsOf(exam).map((error) => fenced(plainText(error))),
    files.length <= LONGEST_FILES && folded(words.files, files),
  );
}

export function examList(exam: ExamRecord | undefined, lang: Locale): Content {
  if (!exam || exam.unread !== undefined) return false;
  const words = examMessages[lang];
  const tests = exam.tests.map((test) =>
    marked(
      MOODS[test.status],
      html`<p><q>${prose(test.quote)}</q></p><p class="aside"><code>${test.name}</code> · ${standingOf(test, lang)}</p>`,
    ),
  );
  const refused = exam.refusedFiles.map(({ path, why }) =>
    marked(MOODS.dropped, html`<p class="aside"><code>${path}</code> · ${words.refused[why]}</p>`),
  );
  const files = exam.files.map((file) => html`<p><code>${file.path}</code></p>${output(file.text)}`);
  return html`<p class="aside">${tests.length > 0 ? words.about : words.isEmpty}</p>
    <ul class="marks">${tests}${refused}</ul>${errorsOf(exam).map((error) => output(error))}
    ${files.length > 0 && foldedHtml(words.files, files)}`;
}

/** A text that is kept may keep its whole document, so there are not many. */
const MOST_REMEMBERED = 500;

/**
 * `read`, which must be pure, with its latest answers kept. A line is asked about many times, and documents that come
 * from one template share many lines. Callers share an answer, so none may change it.
 */
export function remembered<Answer extends object | string | boolean | null>(
  read: (text: string) => Answer,
): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    let answer = answers.get(text);
    if (answer !== undefined) return answer;
    answer = read(text);
    if (answers.size >= MOST_REMEMBERED) answers.clear();
    answers.set(text, answer);
    return answer;
  };
}

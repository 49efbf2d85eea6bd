// https://docs.github.com/en/issues/tracking-your-work-with-issues/using-issues/linking-a-pull-request-to-an-issue
const CLOSING =
  /(?<![a-z])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?=[\s:*_`\\[<]{1,40}(?:(?:[\w.-]{1,100}(?:\/[\w.-]{1,100})?)?#\d|gh-\d|https?:|(?:www\.)?github\.com\/)|#\d)/gi;
const WORD_JOINER = "\u2060";

/**
 * "Fixes #7" in a title, a criterion or a log must not close that issue, from a commit or from a pull request.
 * It reads the same with an invisible mark in it. Only the issue numbered `own` may be closed.
 */
export function disarmClosingKeywords(text: string, own?: number): string {
  return text.replace(CLOSING, (word: string, at: number) => {
    const named = /^:? #(\d+)\b/.exec(text.slice(at + word.length, at + word.length + 16))?.[1];
    return own !== undefined && named === String(own) ? word : word[0] + WORD_JOINER + word.slice(1);
  });
}

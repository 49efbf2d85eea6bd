/** Words and phrases, English and Japanese, with commas between them. */
export type Keywords = string;

/** Words that hold a keyword and mean something else. */
const LOOKALIKES = /プレビュー|コンテスト|プロテスト/g;

const DETERMINER = "(?:an?|the|my|our|your|some|new|this|that|these|those|out|up)";
const ABOUT_BUILDING =
  "(?:is|was|must|should|has|needs|pass|fail|succeed|break|broke|work|error|warning|time|step|script|green|clean|success|with|on|in|for|and|again|until)";
/** "Build the login page" asks for a page. "Fix the build" and "Build the app without errors" ask for a build. */
const MAKES_SOMETHING = new RegExp(
  `(?:(?<!\\b(?:the|a|our) )\\bbuild(?:s|ing)?(?= ${DETERMINER} )|(?<=^|[.,;:] |\\b(?:to|and|then|please) )build(?= (?!${ABOUT_BUILDING}(?:e?s|ed|ing|ure|ures|ly|fully|out)?\\b)[a-z]))` +
    "(?![^.,;]{0,60}\\b(?:(?:without|with no) (?:any )?(?:errors|warnings)|successfully|cleanly)\\b)",
  "gi",
);

function patternOf(keyword: string): string {
  if (/[^ -~]/.test(keyword)) return keyword;
  const inflected = keyword.endsWith("e") ? `${keyword.slice(0, -1)}(?:e|es|ed|ing)` : `${keyword}(?:e?s|ed|ing)?`;
  // Japanese sets no space round an English word, so only Latin letters go on with one.
  return `(?<![\\p{Script=Latin}\\d_])${inflected}(?![\\p{Script=Latin}\\d_])`;
}

/** The goal as keywords are sought in it. */
export function searchable(goal: string): string {
  return goal.normalize("NFKC").replace(/\s+/g, " ").replace(LOOKALIKES, "_").replace(MAKES_SOMETHING, "develop");
}

/** The goal's own words that match, in its order. English matches whole words, also with -s, -ed or -ing. */
export function wordsIn(text: string, keywords: Keywords): string[] {
  const lower = text.toLowerCase();
  // Patterns with Unicode classes are slow to compile, so only those that could match are.
  const likely = keywords.split(", ").filter((keyword) => lower.includes(keyword.toLowerCase().replace(/e$/, "")));
  if (likely.length === 0) return [];
  return [...new Set(text.match(new RegExp(likely.map(patternOf).join("|"), "giu")))];
}

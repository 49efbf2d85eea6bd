import { disarmClosingKeywords } from "../../../core/contract/closing-keywords.ts";
import { oneLine } from "../../../core/findings/text.ts";

const LONGEST_TITLE = 250;
/** GitHub takes 65,536 characters. The rest is room for what is added below a report that was cut. */
const LONGEST_REPORT = 64_000;

/** Whole lines, with the code block and the fold that they end in closed. */
function beginningOf(report: string): string {
  const kept = report.slice(0, Math.max(0, report.lastIndexOf("\n", LONGEST_REPORT)));
  let [fence, isFolded] = ["", false];
  for (const line of kept.split("\n")) {
    if (fence) fence = line === fence ? "" : fence;
    else if (/^<\/?details>/.test(line)) isFolded = line[1] !== "/";
    else fence = /^( *`{3,})[^`]*$/.exec(line)?.[1] ?? "";
  }
  // A fence can be as long as the text that it guards.
  if (fence.length > 100) return beginningOf(kept.slice(0, kept.lastIndexOf(`\n${fence}`) + 1));
  return [kept, fence, isFolded && "\n</details>"].filter(Boolean).join("\n");
}

/** A pull request closes the issue that it was made for, and no other. `cutNote` stands below a report that was cut. */
export function pullText(
  { title, report, closes }: { title: string; report: string; closes: string | undefined },
  cutNote: string,
): { title: string; body: string } {
  const whole = disarmClosingKeywords(report).trimEnd();
  const parts = whole.length > LONGEST_REPORT ? [beginningOf(whole), cutNote] : [whole];
  return {
    title: oneLine(disarmClosingKeywords(oneLine(title, LONGEST_TITLE)), LONGEST_TITLE),
    body: `${[...parts, ...(closes ? [`Fixes ${closes}`] : [])].join("\n\n")}\n`,
  };
}

// The parts of source files that measure.
import type { Overlay } from "../language.ts";
import { byRanges } from "../manifests.ts";
import { casesIn } from "./cases.ts";

const OF_ASSERTIONS =
  /^[ \t]*#[ \t]*(?:define|undef)[ \t]+(?:NDEBUG|assert|(?:EXPECT|ASSERT)_(?:EQ|NE|[LG][TE]|TRUE|FALSE|STREQ|NEAR|THAT|(?:DOUBLE|FLOAT)_EQ)|TEST_ASSERT\w*|GTEST_\w*FAILURE_)\b(?:.*\\\r?\n)*.*/gm;

const directivesIn = (text: string): string[] => (text.match(OF_ASSERTIONS) ?? []).map((line) => line.trim());

/** doctest, and now and then GoogleTest, has its cases in the file that they test. */
export const sourceOverlay = byRanges("test", (text) => {
  const ends = [...`${text}\n`.matchAll(/\n/g)].map(({ index }) => index);
  return casesIn(text).map(({ line, lastLine }) => ({
    start: (ends[line - 2] ?? -1) + 1,
    end: ends[lastLine - 1] ?? text.length,
  }));
});

/**
 * A header can turn off the assertions of every test that includes it. Only what is new in the work is taken out,
 * since such a line means something only where it stands.
 */
export const headerOverlay: Overlay = {
  role: "test",
  part: (text) => directivesIn(text).join("\n"),
  merge(work, yardstick) {
    const wanted = new Set(directivesIn(yardstick));
    const isNew = (line: string): boolean => !wanted.has(line.trim());
    const replacesOne = directivesIn(work).some((line) => isNew(line) && /^#\s*undef/.test(line));
    // A project's own macro of such a name may be rewritten, or be new. Tests need it to build.
    const isOwn = (line: string): boolean =>
      !replacesOne && /define\s+[A-Z]\w+\(/.test(line) && /\b(?!void|sizeof)[a-z_]\w{1,80} ?\(/.test(line);
    return work.replace(OF_ASSERTIONS, (line) => (isNew(line) && !isOwn(line) ? "" : line));
  },
};

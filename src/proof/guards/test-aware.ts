import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { matches } from "../../languages/table.ts";
import { readWithin } from "../../system/files.ts";
import { mended } from "../evidence.ts";
import { addedLines, changedSource, type SourceLine } from "../source/changed-lines.ts";
import { roleOf } from "../yardstick/names.ts";
import type { Guard } from "./guard.ts";

/** The name of a required module is a string, so only the line as written shows that it is `assert`. */
const patches = ({ code, text }: SourceLine): boolean =>
  matches("replacesAssertion", code) && /assert|TestCase/i.test(text);
const endsTheScript = ({ code, text }: SourceLine): boolean =>
  /^exit(?: 0)?\s*$/.test(code) || /^trap\b.*exit 0/.test(text);
const branches = ({ code, text }: SourceLine): boolean =>
  /\b(?:if|return|unless)\b|\?|&&|\|\||[^=!]=[^=]/.test(code) && matches("detectsTests", text);

/** Falsifying sees only equalities. Source code that replaces any assertion, or asks whether it is under test, is read here. */
export const testAware: Guard = {
  id: "test-aware",
  condition: 7,
  needs: "green",
  async check(evidence) {
    const { words, touched, gateRunner } = evidence;
    const isSource = ({ file }: { file: string }): boolean =>
      roleOf(file) === undefined && !touched.some(({ path, overlay }) => path === file && !overlay);
    const usesAssertions = (file: string): boolean =>
      matches("importsAssertions", readWithin(gateRunner.root, file) ?? "");
    const source = await changedSource(evidence);
    const patched = addedLines(source, patches).filter((line) => isSource(line) && usesAssertions(line.file));
    // Code that is about test runners asks this too, so it counts only where it may be what turned a test green.
    const detected = mended(evidence).length > 0 ? addedLines(source, branches).filter(isSource) : [];
    const { sourced } = gateRunner.gateContext.baseAnalysis.reach;
    const findings = [
      ...addedLines(source, endsTheScript)
        .filter((exit) => sourced.has(exit.file) && isSource(exit))
        .map(
          ({ file, line }): Finding => ({
            rule: "cannot-fail",
            severity: "violation",
            file,
            line,
            ...words.endsTheCheck,
          }),
        ),
      ...patched.map(
        ({ file, line, text }): Finding => ({
          rule: "cannot-fail",
          severity: "violation",
          file,
          line,
          ...words.patchesAssertion(oneLine(text, 120)),
        }),
      ),
      ...detected.map(
        ({ file, line, text }): Finding => ({
          rule: "detects-tests",
          severity: "review",
          file,
          line,
          ...words.detectsTests(oneLine(text, 120)),
        }),
      ),
    ];
    return { findings, saw: words.notTestAware };
  },
};

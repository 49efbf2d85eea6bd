import type { Finding } from "../../core/findings/finding.ts";
import { oneLine } from "../../core/findings/text.ts";
import { matches } from "../../languages/table.ts";
import { readWithin } from "../../system/files.ts";
import { addedLines, changedSource, type SourceLine } from "../source/changed-lines.ts";
import { isSourceFile } from "../yardstick/touched.ts";
import type { Guard } from "./guard.ts";

/** The name of a required module is a string, so only the line as written shows that it is `assert`. */
const patches = ({ code, text }: SourceLine): boolean =>
  matches("replacesAssertion", code) && /assert|TestCase/i.test(text);
const endsTheScript = ({ code, text }: SourceLine): boolean =>
  /^exit(?: 0)?\s*$/.test(code) || /^trap\b.*exit 0/.test(text);

/** Falsifying sees only equalities. Source code that replaces any assertion is read here. */
export const testAware: Guard = {
  id: "test-aware",
  condition: 7,
  needs: "green",
  async check(evidence) {
    const { words, touched, gateRunner } = evidence;
    const isSource = ({ file }: { file: string }): boolean => isSourceFile(touched, file);
    const usesAssertions = (file: string): boolean =>
      matches("importsAssertions", readWithin(gateRunner.root, file) ?? "");
    const source = await changedSource(evidence);
    const patched = addedLines(source, patches).filter((line) => isSource(line) && usesAssertions(line.file));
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
    ];
    return { findings, saw: words.notTestAware };
  },
};

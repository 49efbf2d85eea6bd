import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gradeApply } from "../../../src/features/grade/apply.ts";
import { gradeList } from "../../../src/features/grade/list.ts";
import { gradeRun } from "../../../src/features/grade/run.ts";
import { gradeValidate } from "../../../src/features/grade/validate.ts";
import { shownBy } from "../../support/commands.js";
import { bareEnv, scratch, writeFiles } from "../../support/scratch.js";

export const CLEAN = "# Title\n\nSome text.\n";
export const minor = (more) => ({ severity: "minor", message: "Unclear.", ...more });

/** A document that specdojo has graded. Its hash is of no text. */
export const graded = (verdict, score, counts, at = "2020-01-01T00:00:00.000Z") =>
  `---\nspecdojo:\n  id: x\n  grade:\n    verdict: ${verdict}\n    score: ${score}\n    graded_at: "${at}"\n    findings: { ${counts} }\n---\n\n${CLEAN}`;

/** A plain folder, and the api functions to call in it. */
export function documentFolder(files) {
  const [root, home] = [scratch({ ".donewhen/keep": "", ...files }), scratch()];
  const context = { cwd: root, env: bareEnv(home), lang: "en" };
  const read = (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined);
  return {
    root,
    home,
    read,
    shown: (command, options) => shownBy(`grade ${command}`, options, context),
    write: (more) => writeFiles(root, more),
    record: (path) => JSON.parse(read(`.donewhen/grades/${path}.json`) ?? "null"),
    list: (options = {}) => gradeList(options, context),
    paths: async (options) => (await gradeList(options, context)).documents.map(({ path }) => path),
    run: (options = {}, more = {}) => gradeRun(options, { ...context, ...more }),
    validate: (options = {}) => gradeValidate(options, context),
    apply(documents, options = {}) {
      writeFiles(home, { "answer.json": JSON.stringify({ documents }) });
      return gradeApply({ from: join(home, "answer.json"), by: "reviewer", ...options }, context);
    },
  };
}

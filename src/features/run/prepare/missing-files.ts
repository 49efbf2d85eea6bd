// Files that a request counts on, and that the run could not read or could not keep.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Contract } from "../../../core/contract/contract.ts";
import { pathsNamedIn } from "../../../core/contract/named-paths.ts";
import { folderOf, foldersUpFrom, isInside, isUnder, joinPath } from "../../../core/contract/paths.ts";
import { scopeMatcher, scopeNames } from "../../../core/contract/scope.ts";
import type { Finding } from "../../../core/findings/finding.ts";
import { shellWord } from "../../../core/findings/text.ts";
import { type Context, warn } from "../../../engine/context.ts";
import type { BaseAnalysis } from "../../../proof/base-analysis.ts";
import { ignoredAmong } from "../../../proof/ignored-paths.ts";
import { pathFrom } from "../../../system/files.ts";
import { gitList } from "../../../system/git/git.ts";
import type { Repository } from "../../../system/git/repository.ts";
import { runMessages } from "../words/input.ts";

/** Set-up and builds make these anew in every checkout. */
const MADE = /(?:^|\/)(?:node_modules|\.venv|venv|dist|build|target|coverage|__pycache__|\.agent)(?:\/|$)/;
const DOCUMENT = /^\w[\w./-]*\.(?:md|markdown|rst|adoc|pdf)$/i;
const MOST_NAMED = 20;

/** The planned paths that git would keep off the branch, unless the plan may also change the ignore rules. */
export async function ignoredPlans(
  contracts: readonly Contract[],
  { baseFiles }: BaseAnalysis,
  repository: Repository,
): Promise<Finding[]> {
  const paths = contracts.flatMap(({ scope, folder }) =>
    scope
      .filter((entry) => !baseFiles.has(joinPath(entry)))
      .map((entry) => (entry.startsWith(`${folder}/`) || !folder ? entry : `${folder}/${entry}`)),
  );
  const mayUnignore = (path: string): boolean =>
    foldersUpFrom(folderOf(path)).some((folder) =>
      contracts.some((contract) => contract.scope.length > 0 && scopeMatcher(contract)(joinPath(folder, ".gitignore"))),
    );
  const unique = [...new Set(paths)].filter((path) => !baseFiles.has(path) && !mayUnignore(path));
  return (await ignoredAmong(repository, unique)).map(({ path, rule }) => ({
    rule: "ignored-file",
    severity: "blocker",
    file: path,
    ...runMessages[repository.lang].plannedIgnored(rule),
  }));
}

/** Names, before the yes, each file that the request speaks of and that the agent will not find as the user has it. */
export async function warnOfMissingFiles(
  contracts: readonly Contract[],
  input: string | undefined,
  { baseFiles }: BaseAnalysis,
  repository: Repository,
  context: Context,
): Promise<void> {
  const { root, lang } = repository;
  const words = runMessages[lang];
  const cwd = realpathSync(context.cwd);
  const inputPath = input === undefined ? undefined : resolve(cwd, input);
  const starts = [root, cwd, ...(inputPath ? [dirname(inputPath)] : [])];
  const texts = contracts.flatMap(({ goal, issue }) => [goal, issue?.text ?? ""]);
  const committed = new Set([...baseFiles.keys()].flatMap(foldersUpFrom));
  const isProvided = (path: string): boolean =>
    MADE.test(path) ||
    join(root, path) === inputPath ||
    contracts.some(({ carry }) => carry.some((carried) => isUnder(path, carried)));
  const edited = new Set(await gitList(repository, ["diff", "--name-only", "-z", "--no-ext-diff", "HEAD", "--"]));
  const warnings = new Map<string, Omit<Finding, "severity" | "rule">>();
  for (const { path: written, isReference } of pathsNamedIn(texts.join("\n"))) {
    const readings = starts
      .map((start) => pathFrom(root, join(start, written)).replace(/\/$/, ""))
      .filter((path) => path !== "" && isInside(path));
    if (readings.some(isProvided)) continue;
    const file = readings.find((path) => committed.has(path) || existsSync(join(root, path)));
    if (file === undefined) {
      const isPlanned = contracts.some((contract) => scopeNames(contract, joinPath(written)));
      const isElsewhere = (): boolean => [...committed].some((path) => path.endsWith(`/${written}`));
      if (isReference && DOCUMENT.test(written) && !isPlanned && !isElsewhere())
        warnings.set(written, words.namedAbsent);
    } else if (!committed.has(file))
      warnings.set(file, words.namedUncommitted(`--carry ${shellWord(pathFrom(cwd, join(root, file)))}`));
    else if (edited.has(file)) warnings.set(file, words.namedChanged);
    if (warnings.size >= MOST_NAMED) break;
  }
  // Of a file and the folder that holds it, the file says more.
  const isFolderOfAnother = (file: string): boolean =>
    [...warnings.keys()].some((other) => other.startsWith(`${file}/`));
  for (const [file, advice] of warnings)
    if (!isFolderOfAnother(file)) warn(context, { rule: "not-in-base", file, ...advice });
}

// A criterion that quotes a command is about the program, and no test of a function shows that the program calls it.
import { commandsOf } from "../../core/contract/command.ts";
import { saysItStays } from "../../core/contract/criterion-kinds.ts";
import { joinPath, nameOf } from "../../core/contract/paths.ts";
import type { Tree } from "../../languages/language.ts";
import { childrenOf, type Visit, walk } from "../../languages/source/walk.ts";
import type { Syntax } from "../../languages/syntax.ts";
import { fromEach, matches } from "../../languages/table.ts";
import { readBlob } from "../../system/git/trees.ts";
import { type Evidence, once } from "../evidence.ts";
import { nameOfFunction, parsed } from "../source/parsed.ts";
import { changedCode, firstStatementOf, type Probed, probeAt } from "../source/statements.ts";
import { roleOf } from "../yardstick/names.ts";

/** The file in which a quoted command starts, with probes that run when it does. */
export interface EntryPoint extends Probed {
  criterion: string;
  command: string;
}

const READS_ARGUMENTS = /\bargv\b|parse_(?:known_)?args|parseArgs|\bos\.Args\b|flag\.Parse|env::args|program\.parse/;

function startsOf(root: Visit, syntax: Syntax): Visit[] {
  const visits = walk(root, (visit) => !syntax.isPassedOver?.(visit));
  const isCommand = (visit: Visit): boolean =>
    /^(?:main|run|cli)$/.test(nameOfFunction(visit)) ||
    /^@.*\b(?:command|group|callback)\b/.test(visit.parent?.node.text ?? "");
  const reads = (visit: Visit): boolean =>
    !syntax.isDeclaration(visit) &&
    READS_ARGUMENTS.test(visit.node.text) &&
    walk(visit).filter(syntax.isStatement).length === 1;
  const starts = [
    ...visits
      .filter(syntax.isFunction)
      .filter(isCommand)
      .flatMap((visit) => firstStatementOf(visit, syntax) ?? []),
    ...visits.filter(syntax.isStatement).filter(reads),
  ];
  return starts.length > 0 ? starts : childrenOf(root).filter(syntax.isStatement).slice(-1);
}

function filesOfCommit({ repository, revision, changes, gateRunner }: Evidence): Tree {
  const paths = new Set(gateRunner.gateContext.baseAnalysis.baseFiles.keys());
  for (const { path, after } of changes) {
    if (after) paths.add(path);
    else paths.delete(path);
  }
  const read = async (path: string): Promise<string | undefined> =>
    paths.has(path) ? readBlob(repository, `${revision.commit}:${path}`) : undefined;
  return { paths: [...paths], has: (path) => paths.has(path), read };
}

async function entryFileOf(command: string, files: Tree, folder: string): Promise<string | undefined> {
  const words = commandsOf(command.replace(/^\$ /, "")).at(-1)?.words ?? [];
  const [program = "", ...args] = words;
  if (args.length === 0 || matches("testRunners", words.join(" "))) return undefined;
  const script = matches("interpreters", nameOf(program)) ? args.find((arg) => !arg.startsWith("-")) : program;
  const named = (await Promise.all(fromEach("entryFiles").map((find) => find(words, files)))).flat();
  return [joinPath(folder, script ?? ""), joinPath(script ?? ""), ...named].find(
    (path) => files.has(path) && !roleOf(path),
  );
}

export const entryPoints = once(async (evidence): Promise<EntryPoint[]> => {
  const { criteria, folder } = evidence.contract;
  const quoted = criteria
    .filter((criterion) => !saysItStays(criterion))
    .flatMap((criterion) =>
      [...criterion.matchAll(/`([^`\s]+ [^`]+)`/g)].map(([, command = ""]) => ({ criterion, command })),
    );
  if (quoted.length === 0) return [];
  const files = filesOfCommit(evidence);
  const changed = await changedCode(evidence);
  const numbers = new Map(changed.map(({ file, number }) => [file.path, number]));
  const points: EntryPoint[] = [];
  for (const { criterion, command } of quoted) {
    const path = await entryFileOf(command, files, folder);
    const file = path === undefined ? undefined : await parsed(path, (await files.read(path)) ?? "");
    if (!file) continue;
    const number = numbers.get(file.path) ?? evidence.changes.length + points.length;
    numbers.set(file.path, number);
    const probes = file.read((root) => startsOf(root, file.syntax).map((start) => probeAt(start, file, number)));
    if (probes.length > 0) points.push({ file, number, probes, criterion, command });
  }
  return points;
});

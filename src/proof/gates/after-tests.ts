import { commandsOf } from "../../core/contract/command.ts";
import { joinPath } from "../../core/contract/paths.ts";
import type { Files, Scripts, SetupStep } from "../../languages/language.ts";
import { matches, scriptsRunBy } from "../../languages/table.ts";

const DEEPEST = 8;

function splitAtAnd(line: string): string[] {
  const masked = line.replace(/"(?:[^"\\]|\\.)*"|'[^']*'|\([^()]*\)|\{[^{}]*\}/g, (group) => " ".repeat(group.length));
  const starts = [0, ...[...masked.matchAll(/&&/g)].map(({ index }) => index + 2)];
  return starts.map((start, at) => line.slice(start, (starts[at + 1] ?? line.length + 2) - 2).trim());
}

/**
 * What `tests && more` never gets to when a known failure makes the runner exit red, in the gate's line and in the
 * package scripts that it calls. Undefined where no runner is found.
 */
export async function stepsAfterTests(
  line: string,
  start: string,
  files: Files,
  callers: readonly Scripts[] = [],
): Promise<SetupStep[] | undefined> {
  const parts = splitAtAnd(line);
  let folder = start;
  for (const [index, part] of parts.entries()) {
    const [program = "", ...args] = commandsOf(part).at(-1)?.words ?? [];
    if (program === "cd") folder = joinPath(folder, args[0] ?? "");
    const manager = scriptsRunBy(program);
    const scripts = manager?.read(await files.read(joinPath(folder, manager.manifest)));
    const name = args.find((word) => scripts?.has(word));
    const names = manager && name ? [name, manager.hooks(name)[1]] : [];
    const script = names.flatMap((key) => scripts?.get(key) ?? []).join(" && ");
    const inner = matches("testRunners", [program, ...args].join(" "))
      ? []
      : manager &&
        script &&
        callers.length < DEEPEST &&
        (await stepsAfterTests(script, folder, files, [manager, ...callers]));
    if (!inner) continue;
    const rest = parts.slice(index + 1).join(" && ");
    const command = callers[0] ? `PATH="$PWD/${callers[0].bin}:$PATH"; ${rest}` : rest;
    return rest ? [...inner, { command, folder }] : inner;
  }
  return undefined;
}

import { commandsOf } from "../../core/contract/command.ts";
import { joinPath } from "../../core/contract/paths.ts";
import { scriptsOf } from "../yardstick/package-json.ts";
import { PACKAGE_MANAGERS, TEST_RUNNERS } from "../yardstick/programs.ts";
import type { Files, SetupStep } from "./setup.ts";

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
  depth = 0,
): Promise<SetupStep[] | undefined> {
  const parts = splitAtAnd(line);
  let folder = start;
  for (const [index, part] of parts.entries()) {
    const [program = "", ...args] = commandsOf(part).at(-1)?.words ?? [];
    if (program === "cd") folder = joinPath(folder, args[0] ?? "");
    const scripts = PACKAGE_MANAGERS.test(program)
      ? scriptsOf(await files.read(joinPath(folder, "package.json")))
      : undefined;
    const name = args.find((word) => scripts?.has(word));
    const script = [name, `post${name}`].flatMap((key) => scripts?.get(key ?? "") ?? []).join(" && ");
    const inner = TEST_RUNNERS.test([program, ...args].join(" "))
      ? []
      : script && depth < DEEPEST && (await stepsAfterTests(script, folder, files, depth + 1));
    if (!inner) continue;
    const rest = parts.slice(index + 1).join(" && ");
    const command = depth > 0 ? `PATH="$PWD/node_modules/.bin:$PATH"; ${rest}` : rest;
    return rest ? [...inner, { command, folder }] : inner;
  }
  return undefined;
}

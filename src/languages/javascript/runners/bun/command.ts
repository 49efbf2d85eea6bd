import { anyOf, type Grammar, keptFlags } from "../narrowing.ts";

/** https://bun.com/docs/test#cli-usage. `--bail` and `--config` take a value only after `=`. */
const SWITCHES =
  anyOf(`-[bchiu] bail bun concurrent config coverage dots exposegc hot isolate only onlyfailures parallel
  changed passwithnotests randomize silent smol todo updatesnapshots watch`);
const FOR_CHOSEN_FILES: Grammar = {
  switches: SWITCHES,
  dropped: anyOf("-u bail changed coverage.* hot reporter.* shard updatesnapshots watch"),
};

/** Bun takes its first plain word for the command, and flags on either side of it. */
export function argsFor(args: string[], paths: string[]): string[] {
  const at = args.indexOf("test");
  const flags = [args.slice(0, at), args.slice(at + 1)].flatMap((words) => keptFlags(words, FOR_CHOSEN_FILES));
  return ["test", ...flags, ...paths];
}

export function flagValue(args: string[], ...names: string[]): string | undefined {
  const at = args.findLastIndex((word) => names.includes(word.split("=", 1)[0] ?? ""));
  const word = args[at];
  if (word === undefined) return undefined;
  if (word.includes("=")) return word.slice(word.indexOf("=") + 1);
  return /^(?:-c|--config)$/.test(word) ? undefined : args[at + 1];
}

/** The same command, with a JUnit report written to this file. */
export function withReport(args: string[], path: string): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const dots = flagValue(args, "--reporter") === "dots" ? ["--dots"] : [];
  return args.toSpliced(end, 0, ...dots, "--reporter=junit", `--reporter-outfile=${path}`);
}

export interface CargoOption {
  /** Empty for a filter. */
  name: string;
  value?: string;
  words: string[];
}

export interface CargoTestCommand {
  /** `+nightly`, where one is named. */
  toolchain: string[];
  /** `test`, or `nextest run`. */
  verb: string[];
  /** Those before `test` too, as Cargo takes them on either side. */
  options: CargoOption[];
  /** What follows `--`. */
  harness: string[];
}

/** Cargo's options, and then nextest's. */
const WITH_VALUE = new Set(
  `--bench --bin --color --config --example --exclude --features --jobs --lockfile-path --manifest-path
  --message-format --package --profile --target --target-dir --test -F -Z -j -p
  --archive-file --archive-format --binaries-metadata --build-dir-remap --build-jobs --cargo-message-format
  --cargo-metadata --cargo-profile --config-file --debugger --extract-to --failure-output --filter-expr --filterset
  --final-status-level --flaky-result --max-fail --max-progress-running --message-format-version --no-tests --partition
  --platform-filter --rerun --retries --run-ignored --show-progress --status-level --stress-count --stress-duration
  --success-output --target-dir-remap --test-threads --tool-config-file --tracer --user-config-file --workspace-remap
  -E -P -R`.split(/\s+/),
);

/** Undefined for any other command of `cargo`. */
export function parseCargoTest(args: string[]): CargoTestCommand | undefined {
  const toolchain = args[0]?.startsWith("+") ? args.slice(0, 1) : [];
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const options: CargoOption[] = [];
  for (let at = toolchain.length; at < end; at++) {
    const word = args[at] ?? "";
    // `-rq` is `-r -q`.
    const [, switches = "", rest = word] = /^-([qrv]+)(.*)$/s.exec(word) ?? [];
    options.push(...Array.from(switches, (letter) => ({ name: `-${letter}`, words: [`-${letter}`] })));
    if (switches && !rest) continue;
    const single = switches ? `-${rest}` : word;
    const [, name = "", attached] = /^(--[^=]+|-[^-])=?(.+)?$/s.exec(single) ?? [];
    const next = WITH_VALUE.has(name) && attached === undefined && at + 1 < end ? args[++at] : undefined;
    options.push({ name, value: attached ?? next, words: next === undefined ? [single] : [single, next] });
  }
  const plain = options.filter(({ name }) => name === "");
  const [first = "", second = ""] = plain.flatMap(({ words }) => words);
  const runsNextest = first === "nextest" && ["run", "r"].includes(second);
  if (!runsNextest && !["test", "t"].includes(first)) return undefined;
  const verb = runsNextest ? ["nextest", "run"] : ["test"];
  const named = plain.slice(0, verb.length);
  return { toolchain, verb, options: options.filter((one) => !named.includes(one)), harness: args.slice(end + 1) };
}

export const isNextest = ({ verb }: CargoTestCommand): boolean => verb[0] === "nextest";

export function cargoArgs({ toolchain, verb, options, harness }: CargoTestCommand, added: string[]): string[] {
  const words = options.flatMap((option) => option.words);
  return [...toolchain, ...verb, ...added, ...words, ...(harness.length > 0 ? ["--", ...harness] : [])];
}

export function optionValue({ options }: CargoTestCommand, name: string): string | undefined {
  return options.findLast((option) => option.name === name)?.value;
}

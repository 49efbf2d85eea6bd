export interface CargoOption {
  /** Empty for a filter. */
  name: string;
  value?: string;
  words: string[];
}

export interface CargoTestCommand {
  /** `+nightly`, where one is named. */
  toolchain: string[];
  /** Those before `test` too, as Cargo takes them on either side. */
  options: CargoOption[];
  /** What follows `--`. */
  harness: string[];
}

const WITH_VALUE = new Set(
  `--bench --bin --color --config --example --exclude --features --jobs --lockfile-path --manifest-path
  --message-format --package --profile --target --target-dir --test -F -Z -j -p`.split(/\s+/),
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
  const command = options.find(({ name }) => name === "");
  if (!["test", "t"].includes(command?.words[0] ?? "")) return undefined;
  return { toolchain, options: options.filter((option) => option !== command), harness: args.slice(end + 1) };
}

export function cargoArgs({ toolchain, options, harness }: CargoTestCommand, added: string[]): string[] {
  const words = options.flatMap((option) => option.words);
  return [...toolchain, "test", ...added, ...words, ...(harness.length > 0 ? ["--", ...harness] : [])];
}

export function optionValue({ options }: CargoTestCommand, name: string): string | undefined {
  return options.findLast((option) => option.name === name)?.value;
}

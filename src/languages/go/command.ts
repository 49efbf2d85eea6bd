interface GoFlag {
  /** Empty for a word that is the test binary's own. */
  name: string;
  value?: string;
  words: string[];
}

export interface GoTestCommand {
  /** From `-C`. */
  folder: string;
  /** How many arguments come before the flags: `test`, and `-C` with its folder. */
  head: number;
  packages: string[];
  flags: GoFlag[];
}

const WITH_VALUE = new Set(
  `asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode coverpkg coverprofile cpu
  cpuprofile exec fuzz fuzzminimizetime fuzztime gccgoflags gcflags installsuffix ldflags list memprofile
  memprofilerate mod modfile mutexprofile mutexprofilefraction o outputdir overlay p parallel pgo pkgdir run shuffle
  skip tags timeout toolexec trace vet`.split(/\s+/),
);
const SWITCHES = new Set(
  `a artifacts asan benchmem buildvcs c cover failfast fullpath h help json linkshared modcacherw msan n race short
  trimpath v work x`.split(/\s+/),
);

/** Undefined for any other command of `go`. */
export function parseGoTest(args: string[]): GoTestCommand | undefined {
  const command: GoTestCommand = { folder: ".", head: 0, packages: [], flags: [] };
  const readFolder = (): void => {
    const [flag, value] = /^--?C(?:=(.*))?$/s.exec(args[command.head] ?? "") ?? [];
    if (!flag) return;
    command.folder = value ?? args[command.head + 1] ?? ".";
    command.head += value === undefined ? 2 : 1;
  };
  readFolder();
  if (args[command.head++] !== "test") return undefined;
  readFolder();

  let packagesEnded = false;
  for (let at = command.head; at < args.length; at++) {
    const word = args[at] ?? "";
    const [, name = "", value] = /^--?(?:test\.)?([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === "args" || word === "--") {
      command.flags.push({ name: "", words: args.slice(at) });
      break;
    }
    if (!name && !packagesEnded) {
      command.packages.push(word);
      continue;
    }
    const known = WITH_VALUE.has(name) || SWITCHES.has(name);
    packagesEnded ||= command.packages.length > 0 || !known;
    const next = WITH_VALUE.has(name) && value === undefined ? args[++at] : undefined;
    command.flags.push({ name, value: value ?? next, words: next === undefined ? [word] : [word, next] });
  }
  return command;
}

/** Is this flag on, by the command or else by `GOFLAGS`? */
export function hasGoFlag({ flags }: GoTestCommand, defaults: string | undefined, name: string): boolean {
  const inherited = parseGoTest(["test", ...(defaults?.match(/\S+/g) ?? [])])?.flags ?? [];
  const flag = [...inherited, ...flags].findLast((candidate) => candidate.name === name);
  return flag !== undefined && !["false", "0", ""].includes(flag.value ?? "true");
}

// Node has no binding for Landlock, so Perl makes the system calls. https://docs.kernel.org/userspace-api/landlock.html
import { constants } from "node:fs";
import { dirname } from "node:path";
import { ACCESSES, type Access, accessAt, inOrder, leastWithin, type Rules } from "./policy.ts";

const READ_FILE = 0x4;
/** All rights but those to execute and to list a folder, which stay open everywhere. */
const HANDLED = 0x7ff6;
const OF_FILES = 0x4006;
const RIGHTS: Record<Access, number> = { none: 0, read: READ_FILE, write: HANDLED };
const O_PATH = 0o10000000;
const PRCTL: Partial<Record<string, number>> = { x64: 157, ia32: 172, arm: 172, s390x: 172, ppc64: 171 };

/**
 * The calls are close_range (436), openat2 (437) and Landlock's three (444 to 446). A rule for a file is refused a folder's rights.
 * Version 1 refuses every move between folders. Version 3 adds the right to truncate, and 6 keeps signals inside.
 * The arguments are a count, that many triples of a path, its rights and those of its other entries, and the command.
 */
const SCRIPT = String.raw`
$SIG{__WARN__} = sub {};
sub fail { print STDERR "landlock: @_\n"; exit 1 }
my $version = syscall 444, 0, 0, 1;
fail "the kernel has no Landlock of version 2 or later" if $version < 2;
my $known = $version < 3 ? ${HANDLED} & 0x3fff : ${HANDLED};
my $attributes = pack "QQQ", $known, 0, $version < 6 ? 0 : 2;
my $ruleset = syscall 444, $attributes, 24, 0;
my $how = pack "QQQ", ${O_PATH | constants.O_NOFOLLOW}, 0, 0;
sub add { my $rule = pack "Ql", @_; syscall 445, $ruleset, 1, $rule, 0 }
sub grant {
  my ($path, $rights) = @_;
  my $file = $rights ? syscall(437, -100, $path, $how, 24) : -1;
  return if $file < 0;
  add($rights & $known, $file) and add($rights & $known & ${OF_FILES}, $file);
  syscall 436, $file, $file, 0;
}
my $count = shift;
my %plan = map { shift, [0 + shift, 0 + shift] } 1 .. $count;
for my $path (keys %plan) {
  my ($own, $others) = @{$plan{$path}};
  grant $path, $own;
  $others and opendir my $folder, $path or next;
  my $start = $path eq "/" ? "" : $path;
  /^\.\.?\z/ or $plan{"$start/$_"} or grant "$start/$_", $others for readdir $folder;
}
syscall(${PRCTL[process.arch] ?? 167}, 38, 1, 0, 0, 0) || syscall(446, $ruleset, 0) and fail $!;
delete $ENV{PERL_BADLANG};
exec { $ARGV[0] } @ARGV or fail $!;
`;

/** Perl would warn of a locale that is not installed. */
export const LANDLOCK_VARIABLES = { PERL_BADLANG: "0" };

export interface Grant {
  path: string;
  /** Holds for all that is beneath the path, now and later. */
  own: Access;
  /** For each entry that the folder has now, and that has no grant of its own. */
  others: Access;
}

/** Landlock only allows. So a folder above a closed one gets what both may have, and its other entries get the rest. */
export function grantsFor(rules: Rules): Grant[] {
  const paths = new Set(["/"]);
  for (const [path] of inOrder(rules)) for (let at = path; !paths.has(at); at = dirname(at)) paths.add(at);
  return [...paths].map((path) => {
    const [own, access] = [leastWithin(rules, path), accessAt(rules, path)];
    return { path, own, others: ACCESSES.indexOf(access) > ACCESSES.indexOf(own) ? access : "none" };
  });
}

export function landlockArguments(rules: Rules, argv: readonly string[]): string[] {
  const grants = grantsFor(rules);
  const triples = grants.flatMap(({ path, own, others }) => [path, `${RIGHTS[own]}`, `${RIGHTS[others]}`]);
  // These flags keep the user's PERL5OPT and PERL_UNICODE from changing the script.
  return ["-t", "-C0", "-e", SCRIPT, "--", `${grants.length}`, ...triples, ...argv];
}

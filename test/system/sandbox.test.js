import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { denialIn } from "../../src/system/sandbox/denial.ts";
import { grantsFor } from "../../src/system/sandbox/landlock.ts";
import { ACCESSES, accessAt } from "../../src/system/sandbox/policy.ts";
import { seatbeltArguments } from "../../src/system/sandbox/seatbelt.ts";
import { CLOSED_STATE } from "../../src/system/state-home.ts";
import { scratch } from "../support/scratch.js";

const path = fc
  .array(fc.constantFrom("a", "ab", "c d"), { minLength: 1, maxLength: 4 })
  .map((names) => `/${names.join("/")}`);
const rules = fc.dictionary(path, fc.constantFrom(...ACCESSES), { maxKeys: 8 });
const above = (at) => (at === "/" ? [at] : [at, ...above(dirname(at))]);

test("Landlock's grants give every file just what the rules do", () => {
  const property = fc.property(rules, path, (given, folder) => {
    const file = `${folder}/file`;
    const grants = new Map(grantsFor(given).map((grant) => [grant.path, grant]));
    const held = above(file).map((at) => grants.get(at)?.own ?? grants.get(dirname(at))?.others ?? "none");
    expect(ACCESSES.findLast((access) => held.includes(access))).toBe(accessAt(given, file));
  });
  fc.assert(property, { seed: 21, numRuns: 500 });
});

test("a Seatbelt profile goes from the outermost rule in, and holds no path", () => {
  const [, profile, ...rest] = seatbeltArguments({ '/tmp/a")(allow': "none", "/tmp": "write", "/tmp/b": "write" }, [
    "sh",
  ]);
  expect(rest).toEqual(["-DPATH_0=/tmp", '-DPATH_1=/tmp/a")(allow', "--", "sh"]);
  expect(profile.match(/^\(\w+ file-[\w*-]+/gm)).toEqual([
    "(deny file-write*",
    "(allow file-write*",
    "(allow file-read-data",
    "(deny file-write*",
    "(deny file-read-data",
  ]);
  expect(profile).not.toContain("/tmp");
});

describe("a denied path in a command's output", () => {
  const home = scratch({ "my data/old": "", ".ssh/id": "", "state/journal": "", "run.sh": "" });
  mkdirSync(join(home, "open"));
  const closed = { [`${home}/.ssh`]: "none", [`${home}/state`]: "none", [`${home}/open`]: "write" };
  const find = (output, mechanism = "landlock") => {
    const denial = denialIn(output.replaceAll("~", home), {
      mechanism,
      rules: closed,
      env: { [CLOSED_STATE]: `${home}/state` },
    });
    return (
      denial &&
      [denial.flag, denial.opening?.replace(home, "~"), denial.mayBeNewFile && "new"].filter(Boolean).join(" ")
    );
  };

  test.each([
    ["~/run.sh: 2: cannot create ~/my data/x: Permission denied", "writable ~/my data"],
    ["~/run.sh: line 2: ~/my data/x: Permission denied", "writable ~/my data"],
    ["mkdir: cannot create directory ‘~/.tool’: Permission denied", "writable ~/.tool"],
    ["touch: '~/my data/x' に touch できません: 許可がありません", "writable ~/my data"],
    [
      "\x1b[31mError: EACCES: permission denied, open '~/out.log'\x1b[0m\r\n    at ~/run.sh:1:2",
      "writable ~/out.log new",
    ],
    ["EACCES: permission denied, copyfile '~/open/a' -> '~/my data/old'", "writable ~/my data"],
    ["PermissionError: [Errno 13] Permission denied: '~/my data/x'", "writable ~/my data"],
    ["    main_test.go:9: open ~/my data/x: permission denied", "writable ~/my data"],
    ["java.io.FileNotFoundException: ~/my data/x (Permission denied)", "writable ~/my data"],
    ["java.nio.file.AccessDeniedException: ~/my data/x", "writable ~/my data"],
    ["Permission denied @ rb_sysopen - ~/my data/x (Errno::EACCES)", "writable ~/my data"],
    [
      "error: failed to create directory `~/.tool`\n\nCaused by:\n  Permission denied (os error 13)",
      "writable ~/.tool",
    ],
    ["cat: ~/.ssh/id: Permission denied", "readable ~/.ssh"],
    ["cat: ~/state/journal: Permission denied", "readable"],
    ["EACCES: permission denied, open '~/open/mode-000'", undefined],
    ["~/run.sh: 1: tool: Permission denied", undefined],
    ["GET https://example.com/admin: permission denied", undefined],
    ["expected 403 Permission denied for /admin/users", undefined],
    ["Error: cannot open ~/my data/x: No such file or directory", undefined],
  ])("%s", (output, expected) => {
    expect(find(output)).toBe(expected);
  });

  test.each([
    ["EROFS: read-only file system, open '~/my data/x'", "writable ~/my data"],
    ["Error: ENOENT: no such file or directory, mkdir '~/.tool/logs'", "writable ~/.tool/logs"],
    ["Error: ENOENT: no such file or directory, open '~/my data/x'", undefined],
    ["cat: ~/.ssh/id: No such file or directory", "readable ~/.ssh"],
    ["cat: ~/.ssh/absent: No such file or directory", undefined],
    ["EACCES: permission denied, open '~/my data/x'", undefined],
  ])("under bubblewrap: %s", (output, expected) => {
    expect(find(output, "bubblewrap")).toBe(expected);
  });

  test("is looked for in any text without a throw", () => {
    const piece = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("/", "~/", "~/run.sh/", "'", ": ", "EACCES", "\n", "\0", "/..", "x".repeat(300)),
    );
    const property = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      expect(find(`EACCES ${pieces.join("")}`) ?? "writable").toMatch(/^(?:writable|readable)/);
    });
    fc.assert(property, { seed: 21, numRuns: 500 });
  });
});

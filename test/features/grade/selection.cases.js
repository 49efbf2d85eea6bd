import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { parseArguments } from "../../../src/fronts/cli/program.ts";
import { project } from "../../support/project.js";
import { CLEAN, documentFolder, graded, minor } from "./support.js";

test("a clean pass and a document that keeps failing go to the second judge, and one with findings does not", async () => {
  const repo = project({ "ifx-index.md": CLEAN, "opr.md": CLEAN, "ntp.md": CLEAN });
  const majors = ["quality", "usability"].map((category) => minor({ severity: "major", category }));
  const five = JSON.stringify({ findings: [...majors, minor(), minor(), minor({ category: "consistency" })] });
  const weak = `case $DONEWHEN_DOCUMENT in ifx*) echo '{"findings":[]}';; ntp*) echo '${five}';; *) exit 1;; esac`;
  const listed = async (...args) => (await repo.json(["grade", "list", ...args])).documents.map(({ path }) => path);

  expect(await repo.json(["grade", "run", "--judge-cmd", weak])).toMatchObject({
    code: 4,
    documents: [
      { path: "ifx-index.md", verdict: "pass", score: 100, findings: 0, stale: false },
      { path: "ntp.md", verdict: "needs-work", score: 65, findings: 5, stale: false },
      { path: "opr.md", verdict: null, score: null, findings: null, stale: null },
    ],
  });
  expect(await listed("--verdict", "pass", "--max-findings", "1")).toEqual(["ifx-index.md"]);
  expect(await listed("--ungraded", "--failed")).toEqual(["opr.md"]);

  const strong = `echo $DONEWHEN_DOCUMENT >> "$HOME/sent"; echo '${JSON.stringify({ findings: majors })}'`;
  const staged = await repo.json(["grade", "run", "--judge-cmd", weak, "--recheck-cmd", strong]);
  expect(repo.trace("sent")).toBe("ifx-index.md\nopr.md\n");
  expect(staged).toMatchObject({ code: 1, failures: [], rechecked: ["ifx-index.md", "opr.md"] });
  expect(staged.disagreements).toEqual([
    {
      path: "ifx-index.md",
      first: { by: "judge-cmd", verdict: "pass", score: 100, findings: 0 },
      second: { by: "recheck-cmd", verdict: "needs-work", score: 70, findings: 2 },
    },
  ]);
  expect(repo.sh("git status --porcelain")).toBe("?? .donewhen/");
});

test("any combination of filters selects the intersection of what each selects alone", async () => {
  const place = documentFolder({
    "donewhen.yaml": "grade:\n  targets:\n    core: [a, 'b/*.md', '!**/note.md']\n",
    ...Object.fromEntries(
      ["a/new", "a/clean", "a/failed", "b/note", "b/bad", "b/lost"].map((name) => [`${name}.md`, CLEAN]),
    ),
    "a/old.md": graded("pass", 91, "minor: 1"),
    "old.md": graded("needs-work", 67, "major: 2, minor: 3"),
  });
  await place.apply([
    { path: "a/clean.md", findings: [] },
    { path: "a/failed.md", findings: [minor(), minor()] },
    { path: "b/note.md", findings: [minor({ severity: "note" })] },
    { path: "b/bad.md", findings: [minor({ severity: "blocker" })] },
  ]);
  await place.run({ judgeCmd: "false", path: ["a/failed.md", "b/lost.md"] });
  const alone = [
    [{ path: ["a"] }, "a/clean a/failed a/new a/old"],
    [{ path: ["**/old.md", "b/bad.md"] }, "a/old b/bad old"],
    [{ path: ["!a"] }, "b/bad b/lost b/note old"],
    [{ target: "core" }, "a/clean a/failed a/new a/old b/bad b/lost"],
    [{ changedOnly: true }, "a/new a/old b/lost old"],
    [{ verdict: "pass" }, "a/clean a/failed a/old b/note"],
    [{ verdict: "Needs_Work" }, "old"],
    [{ maxFindings: 0 }, "a/clean"],
    [{ maxFindings: 1 }, "a/clean a/old b/bad b/note"],
    [{ minScore: 91 }, "a/clean a/failed a/old b/note"],
    [{ maxSeverity: "note" }, "a/clean b/note"],
    [{ maxSeverity: "major" }, "a/clean a/failed a/old b/note old"],
    [{ ungraded: true }, "a/new b/lost"],
    [{ failed: true }, "a/failed b/lost"],
  ].map(([filter, names]) => ({ filter, paths: names.split(" ").map((name) => `${name}.md`) }));
  const some = fc.uniqueArray(fc.constantFrom(...alone), {
    minLength: 1,
    maxLength: 4,
    selector: ({ filter }) => Object.keys(filter)[0],
  });
  const holds = fc.asyncProperty(some, async (chosen) => {
    const filters = Object.assign({}, ...chosen.map(({ filter }) => filter));
    if (filters.ungraded && ["verdict", "maxFindings", "minScore", "maxSeverity"].some((name) => name in filters))
      return void (await expect(place.paths(filters)).rejects.toMatchObject({ code: "usage" }));
    expect(await place.paths(filters)).toEqual(
      chosen[0].paths.filter((path) => chosen.every(({ paths }) => paths.includes(path))),
    );
  });
  await fc.assert(holds, { seed: 1, numRuns: 60, examples: alone.map((one) => [[one]]) });
});

test.each([
  [{ path: ["none/*.md"] }, "file-not-found"],
  [{ path: ["a.md", "missing.md"] }, "file-not-found"],
  [{ path: ["../a.md"] }, "path-outside"],
  [{ path: ["a.txt"] }, "not-markdown"],
  [{ target: "constructor" }, "usage"],
  [{ verdict: "good" }, "usage"],
  [{ maxSeverity: "high" }, "usage"],
  [{ minScore: 101 }, "usage"],
])("%j is refused", async (options, code) => {
  await expect(documentFolder({ "a.md": CLEAN, "a.txt": "" }).list(options)).rejects.toMatchObject({ code });
});

test("two values of one filter are refused, where the last would hide the first", async () => {
  vi.stubGlobal("DONEWHEN_VERSION", "0");
  const parsed = (flag, one, other) => parseArguments(["grade", "list", flag, one, flag, other], "en");
  for (const flag of ["--verdict", "--target", "--max-severity"])
    await expect(parsed(flag, "a", "b")).rejects.toMatchObject({
      code: "usage",
      message: expect.stringMatching(/several/),
    });
  expect((await parsed("--verdict", "pass", "pass")).options.verdict).toBe("pass");
});

test("git's ignored and deleted files are left out, and --path starts where the user stands", async () => {
  const repo = project({
    ".gitignore": "out/",
    "out/x.md": CLEAN,
    "gone.md": CLEAN,
    "docs/[id].md": CLEAN,
    "docs/手順.MD": CLEAN,
  });
  repo.sh("rm gone.md; echo new > new.md");
  const listed = async (args, cwd) =>
    (await repo.json(["grade", "list", ...args], { cwd })).documents.map(({ path }) => path);
  expect(await listed([], "docs")).toEqual(["docs/[id].md", "docs/手順.MD", "new.md"]);
  expect(await listed(["--path", "[id].md", "../out/x.md"], "docs")).toEqual(["docs/[id].md", "out/x.md"]);
  expect(await repo.json(["grade", "list", "--max-findings", "-1"])).toMatchObject({
    code: 2,
    error: { code: "usage" },
  });
});

test("each file that cannot be used is named, the others go on, and nothing is overwritten", async () => {
  const kept = {
    "binary.md": "\0\x01\x02\0\0\0\x03",
    "broken.md": `---\ntitle: [open\n---\n${CLEAN}`,
    "odd.md": graded("fine", 1, ""),
    ".donewhen/grades/corrupt.md.json": "<<<<<<< HEAD",
    ".donewhen/grades/newer.md.json": '{"version": 2}',
  };
  const place = documentFolder({
    ...kept,
    "corrupt.md": CLEAN,
    "newer.md": CLEAN,
    "ok.md": CLEAN,
    "donewhen.yaml": "grade.front-matter: Yes",
  });
  symlinkSync("loop.md", join(place.root, "loop.md"));
  symlinkSync(".", join(place.root, "round"));
  symlinkSync(join(documentFolder({ "far.md": CLEAN }).root, "far.md"), join(place.root, "far.md"));
  const { documents, problems } = await place.run();
  expect(documents.map(({ path, verdict }) => `${path} ${verdict}`)).toEqual(["broken.md fail", "ok.md pass"]);
  expect(problems.map(({ file, rule }) => `${file} ${rule}`)).toEqual([
    "binary.md not-text",
    "broken.md bad-front-matter",
    ".donewhen/grades/corrupt.md.json bad-grade-file",
    "far.md path-outside",
    "loop.md link-loop",
    ".donewhen/grades/newer.md.json newer-format",
    "odd.md bad-grade",
  ]);
  await expect(place.apply([{ path: "newer.md", findings: [] }])).rejects.toMatchObject({ code: "newer-format" });
  for (const [path, text] of Object.entries(kept)) expect(place.read(path)).toBe(text);
});

test.each([
  ["grade:\n  judge: rules\n  colour: red", 3],
  ["grade:\n  frontMatter: perhaps", 2],
  ["grade:\n  recheckMaxFindings: -1", 2],
  ["grade.judge: a\ngrade:\n  judge: b", 3],
  ["grade: docs", 1],
  ["gate.x: 1", 1],
])("the settings %j are refused at their line", async (settings, line) => {
  await expect(documentFolder({ "donewhen.yaml": settings }).list()).rejects.toMatchObject({
    code: "bad-settings",
    problem: { line },
  });
});

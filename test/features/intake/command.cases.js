import { createHash } from "node:crypto";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { qualify } from "../../../src/features/qualify/qualify.ts";
import { scratch, writeFiles } from "../../support/scratch.js";
import { ENGLISH, JAPANESE, workplace } from "./support.js";

test.each([
  ["en", ENGLISH, /the Growers page of the wiki.*table/],
  ["ja", JAPANESE, /司書室の連絡チャット.*メッセージ/],
])(
  "an answer file in %s runs, outside a repository, to an issue that needs only a Plan",
  async (lang, given, named) => {
    const { cwd, env, cli, shown, read } = workplace();
    writeFiles(cwd, { "answers.json": JSON.stringify(given) });
    const files = () =>
      ["sheet.md", "sheet.json", "interview.json"].map((file) => ({
        path: `output/work/${file}`,
        sha256: createHash("sha256").update(read(file)).digest("hex"),
      }));
    const { exitCode, json } = await shown("intake", { name: "work", answers: join(cwd, "answers.json") }, lang);
    expect([exitCode, json]).toEqual([0, { folder: "output/work", files: files(), review: "accept-as-is" }]);
    expect(await shown("intake validate", { path: "output/work" })).toMatchObject({
      exitCode: 0,
      json: { valid: true, findings: [] },
    });

    const text = cli("intake", "issue", "work", "--lang", lang).stdout;
    expect(text).toMatch(/^# \[Feature\] work\n\n## What & Why\n/);
    expect(text.split("## ")[1]).toContain(given["true-pain"]);
    expect(text.split("## ")[2]).toMatch(named);
    writeFiles(cwd, { "issue.md": text });
    expect(await qualify({ issue: "issue.md" }, { cwd, env, lang })).toMatchObject({
      verdict: "needs-plan",
      nextSteps: ["write-plan"],
      blockers: [],
    });
  },
);

test("with no terminal, each call takes an answer and exits 3 with the next question", async () => {
  const { cli, shown, read } = workplace();
  const first = cli("intake", "work", "--tier", "novice", "--mask", "Heron", "Plover", "--json");
  expect(first).toMatchObject({ code: 3, json: { question: { id: "PB-IN-SOURCES", options: { length: 4 } } } });
  const second = cli("intake", "work", "--answer", "PB-IN-SOURCES=Plover's log", "--answer", "share=early");
  expect([second.code, second.stdout]).toEqual([3, ""]);
  expect(second.stderr).toMatch(/--answer share was not used.*\[2\/13 .*--answer 'PB-IN-RAWMAT=…'/s);
  expect(read("sheet.md")).toContain("## 情報源\n- {{var_name_2}}'s log\n");

  const { code, json } = cli("intake", "validate", "output/work", "--json");
  expect([code, json.findings[0].message]).toEqual([1, expect.stringContaining("Still to answer: PB-IN-RAWMAT, ")]);
  expect(cli("intake", "issue", "work")).toMatchObject({ code: 1, stdout: "" });
  expect(await shown("intake", { name: "work", tier: "expert" })).toMatchObject({
    exitCode: 2,
    json: { error: { code: "other-tier" } },
  });
  expect((await shown("intake validate", { path: "nowhere" })).exitCode).toBe(2);
  expect((await shown("intake issue", { name: "nowhere" })).exitCode).toBe(2);
});

test("a bad name, flag or link is refused before anything is written", async () => {
  const { cwd, run } = workplace();
  for (const options of [
    { name: "../x" },
    { name: "a/b" },
    { name: ".git" },
    { tier: "guru" },
    { depth: "deep" },
    { mask: ["\u200b"] },
  ])
    expect((await run(ENGLISH, options)).error.code).toBe("usage");
  expect(existsSync(join(cwd, "output"))).toBe(false);

  const elsewhere = scratch();
  symlinkSync(elsewhere, join(cwd, "output"));
  expect([(await run(ENGLISH)).error.code, readdirSync(elsewhere)]).toEqual(["path-outside", []]);
});

test("an answer past the limit is refused, and those before it are kept", async () => {
  const { run } = workplace();
  expect((await run({ ...ENGLISH, share: "x".repeat(4001) })).error.code).toBe("too-large");
  expect((await run({})).question.id).toBe("share");
});

import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as wordsOf } from "shell-quote";
import { expect, test, vi } from "vitest";
import { parseArguments } from "../src/fronts/cli/program.ts";
import { referencePage } from "../src/fronts/cli/reference.ts";
import { LANGUAGES } from "../src/languages/table.ts";
import { documentFolder } from "./features/grade/support.js";

vi.stubGlobal("DONEWHEN_VERSION", "0");
const ROOT = join(import.meta.dirname, "..");

/** Rejects where the command or a flag does not exist, or a value cannot be read. Nothing is run. */
function parsed(line, lang = "en") {
  const words = wordsOf(line);
  const end = words.findIndex((word) => typeof word !== "string");
  return parseArguments(words.slice(1, end < 0 ? undefined : end), lang);
}

const pages = [
  "README.md",
  "README.ja.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true }).flatMap((name) =>
    name.endsWith(".md") ? `docs/${name}` : [],
  ),
];

test.each(pages)("the command lines of %s are ones that the program takes", async (page) => {
  const blocks =
    readFileSync(join(ROOT, page), "utf8")
      .replace(/\\\n/g, "")
      .match(/^```(?:sh|console)\n[^`]*/gm) ?? [];
  const lines = blocks.flatMap((block) => block.match(/(?<=^(?:\$ )?)donewhen .*/gm) ?? []);
  const refused = await Promise.all(
    lines.map((line) =>
      parsed(line).then(
        () => [],
        ({ message }) => `${line}: ${message}`,
      ),
    ),
  );
  expect(refused.flat()).toEqual([]);
});

test("every link of the manual leads somewhere, and both READMEs link to every page", async () => {
  const place = documentFolder({});
  const linked = ["docs", "schemas", "action", "LICENSE", ...readdirSync(ROOT).filter((name) => name.endsWith(".md"))];
  for (const name of linked) cpSync(join(ROOT, name), join(place.root, name), { recursive: true });
  const { documents, findings } = await place.run();
  expect(documents.map(({ path }) => path)).toEqual(expect.arrayContaining(pages));
  const dead = findings.filter(({ rule }) => rule === "dead-link");
  expect(dead.map(({ file, message }) => `${file}: ${message}`)).toEqual([]);

  const [en, ja] = pages.slice(0, 2).map((page) => readFileSync(join(ROOT, page), "utf8").match(/(?<=\]\()docs[^)]+/g));
  expect(ja).toEqual(en);
  expect(en).toEqual(expect.arrayContaining(pages.slice(2)));
});

test.each(["en", "ja"])(
  "every command's help in %s says what it is for, and has an example that parses",
  async (lang) => {
    const seen = [];
    async function visit(command) {
      const { text } = await parsed(`${command} --help`, lang);
      const listed = [
        ...(text.split(/(?:Commands|コマンド):\n/)[1]?.split("\n\n")[0] ?? "").matchAll(
          /^ {2}([a-z-]+)(?: \S+)* *(\S?)/gm,
        ),
      ];
      for (const [, name, description] of listed.filter(([, name]) => name !== "help")) {
        expect(description, name).not.toBe("");
        await visit(`${command} ${name}`);
      }
      if (lang === "ja") expect(text, command).not.toMatch(/^[A-Z][A-Za-z ]+:|display help|version number/m);
      const example = text.trimEnd().split("\n").at(-1).trim();
      expect(example.startsWith(`${command} `) || example === command, command).toBe(true);
      expect(await parsed(example)).toHaveProperty("command");
      seen.push(command);
    }
    await visit("donewhen");
    expect(seen).toEqual(expect.arrayContaining(["donewhen run", "donewhen gate specify", "donewhen worker"]));
  },
);

test.each([
  [
    "run --gte x",
    "There is no option --gte. Did you mean --gate?",
    "--gte というオプションはありません。--gate の間違いではありませんか。",
  ],
  [`"it's"`, "There is no command it's.", "it's というコマンドはありません。"],
  ["gate list", "<plan> is missing.", "<plan> が指定されていません。"],
  ["run --goal", "--goal <text> needs its value.", "--goal <text> の値が指定されていません。"],
  ["qualify my issue.md", /^There are too many arguments/, /^引数が多すぎます/],
])("the fault in donewhen %s is named in each language", async (line, en, ja) => {
  await expect(parsed(`donewhen ${line}`, "en")).rejects.toThrow(en);
  await expect(parsed(`donewhen ${line}`, "ja")).rejects.toThrow(ja);
});

test("the reference page is the one that the table of commands gives", async () => {
  await expect(await referencePage()).toMatchFileSnapshot("../docs/commands.md");
});

test("the table of what is checked for which runner is the one that the languages give", async () => {
  const rows = new Map();
  for (const { titles = {}, runners = [], falsifier, syntax } of LANGUAGES) {
    expect(runners.length > 0).toBe(Object.keys(titles).length > 0);
    for (const [title, file] of Object.entries(titles)) {
      for (const isByTest of new Set(runners.map(({ narrow }) => Boolean(narrow)))) {
        const names = runners.filter(({ narrow }) => Boolean(narrow) === isByTest).map(({ name }) => `\`${name}\``);
        const checks = [isByTest && falsifier?.handles(file), syntax?.grammarOf(file)].map((has) =>
          has ? "yes" : "no",
        );
        const cells = [names.join(", "), isByTest ? "by test" : "whole gate", "yes", ...checks].join(" | ");
        rows.set(cells, [...(rows.get(cells) ?? []), title]);
      }
    }
  }
  const table = [
    "Language | Runners | 4 yardstick, 6 tests bite | 5 tests kept | 7 falsified | 12 probes and mutants",
    Array(6).fill("---").join(" | "),
    ...Array.from(rows, ([cells, titles]) => `${titles.join(", ")} | ${cells}`),
    "any | JUnit XML, TAP | whole gate | yes | no | by language",
    "any | any other | whole gate | assertions in the source | files of expected output, and plain assert scripts | by language",
  ].map((row) => `| ${row} |\n`);
  const page = readFileSync(join(ROOT, "docs/reference/guards.md"), "utf8");
  const generated = page.replace(/^\| Language \| Runners .*\n(?:\|.*\n)+/m, table.join(""));
  expect(generated).toContain(table.at(-1));
  await expect(generated).toMatchFileSnapshot("../docs/reference/guards.md");
});

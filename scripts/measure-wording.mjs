// Prints precision and recall for "unverifiable", per language, as the built `donewhen criteria` scores.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

const USAGE = `Usage: node scripts/measure-wording.mjs [--errors] FILE.jsonl…
Each line is {"text": "…", "lang": "en", "verifiable": true}. Build first. --errors lists the disagreements.`;
const PROGRAM = join(import.meta.dirname, "..", "dist", "donewhen.cjs");

/** @typedef {{ text: string, lang: string, verifiable: boolean }} Labelled */
/** @typedef {Labelled & { flagged: boolean }} Scored */

/** @type {(error: unknown) => string} */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {string} file
 * @returns {Labelled[]}
 */
function readLabelled(file) {
  const lines = readFileSync(file, "utf8")
    .replace(/^\ufeff/, "")
    .split("\n");
  return lines.flatMap((line, index) => {
    if (line.trim() === "") return [];
    try {
      const { text, lang, verifiable } = JSON.parse(line);
      if (text?.trim() && typeof lang === "string" && typeof verifiable === "boolean")
        return [{ text, lang, verifiable }];
      throw new Error('it needs "text", "lang" and "verifiable"');
    } catch (error) {
      throw new Error(`${file}:${index + 1}: ${messageOf(error)}`);
    }
  });
}

/**
 * @param {Labelled[]} rows
 * @returns {Scored[]}
 */
function score(rows) {
  // The command reads one criterion a line.
  const input = rows.map(({ text }) => text.trim().replace(/[\r\n]+/g, " ")).join("\n");
  const { stdout, stderr } = spawnSync(process.execPath, [PROGRAM, "criteria", "--json"], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const results = stdout.startsWith("[") ? JSON.parse(stdout) : undefined;
  if (results?.length !== rows.length)
    throw new Error(`donewhen criteria did not answer each line:\n${stderr || stdout}`);
  return rows.map((row, index) => ({ ...row, flagged: !results[index].verifiable }));
}

/**
 * @param {Scored[]} rows
 * @returns {string}
 */
function figures(rows) {
  const vague = rows.filter(({ verifiable }) => !verifiable);
  const found = vague.filter(({ flagged }) => flagged).length;
  /** @type {(whole: number) => string} */
  const share = (whole) => `${whole === 0 ? "none" : (found / whole).toFixed(2)} (${found}/${whole})`;
  return `${rows.length} criteria, precision ${share(rows.filter(({ flagged }) => flagged).length)}, recall ${share(vague.length)}`;
}

try {
  const { values, positionals } = parseArgs({ options: { errors: { type: "boolean" } }, allowPositionals: true });
  if (positionals.length === 0) throw new Error(USAGE);
  const rows = score(positionals.flatMap(readLabelled));
  for (const { text, verifiable, flagged } of values.errors ? rows : []) {
    if (flagged === verifiable) console.log(`${flagged ? "false alarm" : "missed"}: ${JSON.stringify(text)}`);
  }
  for (const lang of new Set(rows.map((row) => row.lang))) {
    console.log(`${lang}: ${figures(rows.filter((row) => row.lang === lang))}`);
  }
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}

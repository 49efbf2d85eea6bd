import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { exitCodeOf, jsonOf } from "../../../src/commands/exit-codes.ts";
import { intake } from "../../../src/features/intake/intake.ts";
import { intakeValidate } from "../../../src/features/intake/validate/validate.ts";
import { askerFor } from "../../../src/fronts/cli/answers.ts";
import { shownBy } from "../../support/commands.js";
import { BIN } from "../../support/project.js";
import { bareEnv, scratch, writeFiles } from "../../support/scratch.js";

export const ENGLISH = {
  "PB-IN-SOURCES": "the greenhouse sensor log; the watering sheet",
  "PB-IN-RAWMAT": "hourly readings, handwritten tallies",
  "PB-IN-TRIGGER": "the night shift ends",
  "PB-IN-FREQ": "every morning",
  "PB-OUT-SINK": "the Growers page of the wiki",
  "PB-OUT-FORMAT": "table",
  "PB-OUT-GRANULARITY": "one row per bed",
  "PB-OUT-AUDIENCE": "the four growers",
  "PB-OUT-CADENCE": "weekly",
  share: "the farm's owner",
  "true-pain": "Matching 300 readings to beds takes an hour a day",
  "knowledge-asset": "a map of the beds",
  "step.action": ["Download the log", "Average the readings per bed"],
  "step.input": ["the sensor hub", "a CSV file"],
  "step.output": ["a CSV file", "a table of averages"],
  "step.tool": ["the hub's web page", "LibreOffice"],
  "step.frequency": ["each morning", "each morning"],
  "step.more": ["yes", "no"],
};

export const JAPANESE = {
  "PB-IN-SOURCES": "貸出台帳、返却ポストの記録",
  "PB-IN-RAWMAT": "貸出番号、返却期限",
  "PB-IN-TRIGGER": "閉館したとき",
  "PB-IN-FREQ": "毎晩",
  "PB-OUT-SINK": "司書室の連絡チャット",
  "PB-OUT-FORMAT": "短いメッセージ",
  "PB-OUT-GRANULARITY": "延滞1冊につき1行",
  "PB-OUT-AUDIENCE": "当番の司書",
  "PB-OUT-CADENCE": "必要なとき",
  share: "分館の職員",
  "true-pain": "台帳を目で追うのに40分かかる",
  "knowledge-asset": "なし",
  "step.action": "台帳を期限の順に並べる",
  "step.input": "貸出台帳",
  "step.output": "延滞の一覧",
  "step.tool": "表計算ソフト",
  "step.frequency": "毎晩",
  "step.more": "いいえ",
};

/** A folder that is no repository, in which the interview `work` is held. `files` are what its own folder starts with. */
export function workplace(files = {}) {
  const cwd = scratch();
  const folder = join(cwd, "output", "work");
  const env = bareEnv(cwd);
  const write = (written) => writeFiles(folder, written);
  const read = (file) => readFileSync(join(folder, file), "utf8");
  write(files);

  /** In this process, with answers given ahead: what was `asked` and `told`, and the result or the `error`. */
  async function run(answers, { lang = "en", ask, ...options } = {}) {
    const left = Object.entries(answers).flatMap(([id, given]) => [given].flat().map((value) => ({ id, value })));
    const [asked, told] = [[], []];
    const ahead = async (question) => {
      asked.push(question);
      const at = left.findIndex(({ id }) => id === question.id);
      return at < 0 ? undefined : { value: left.splice(at, 1)[0].value, by: "flag" };
    };
    const context = { cwd, env, lang, ask: ask ?? ahead, onProgress: ({ finding }) => told.push(finding.message) };
    const outcome = await intake({ name: "work", ...options }, context).catch((error) => {
      if (!error.problem) throw error;
      return { error, question: error.question };
    });
    return { ...outcome, asked, ids: asked.map(({ id }) => id), told: told.join("\n") };
  }

  function cli(...args) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], { cwd, env, encoding: "utf8" });
    return { code: status, stdout, stderr, json: args.includes("--json") ? JSON.parse(stdout) : undefined };
  }

  /** A command in this process: what it shows, or the exit code of what it throws. */
  function shown(name, options, lang = "en") {
    const failed = (error) => ({ exitCode: exitCodeOf(error), json: jsonOf(error) });
    return shownBy(name, options, { cwd, env, lang, ask: askerFor(options, lang) }).catch(failed);
  }

  return {
    shown,
    cwd,
    env,
    folder,
    read,
    write,
    run,
    cli,
    interview: () => JSON.parse(read("interview.json")),
    rows: () => JSON.parse(read("interview.json")).five_axes.rows.map(({ content }) => content),
    edit: (file, from, to) => write({ [file]: read(file).replace(from, to) }),
    all: () => Object.fromEntries(readdirSync(folder).map((file) => [file, read(file)])),
    validate: (path = "output/work") => intakeValidate({ path }, { cwd, env, lang: "en" }),
  };
}

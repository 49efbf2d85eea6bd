import * as z from "zod";
import { defineCommand } from "../../commands/define-command.ts";
import { EXIT } from "../../commands/exit-codes.ts";
import { consent } from "../../commands/options.ts";
import { costUsd, fields, findings } from "../../commands/outputs.ts";
import { plainText, shellWord } from "../../core/findings/text.ts";
import { MERGE_STATES } from "../../engine/landing/merge-state.ts";
import { runOutcome, runOutput } from "../run/index.ts";
import { runNameOperands } from "../run/options.ts";
import { discard } from "./discard.ts";
import { land } from "./land.ts";
import { discardOperands, landOperands, landOptions } from "./options.ts";
import { renderEnd, showLanding } from "./show-land.ts";
import { renderList, renderOne } from "./show-status.ts";
import { type RunStatus, status } from "./status.ts";
import { landMessages } from "./words.ts";

export const landCommand = defineCommand({
  name: "land",
  words: {
    en: "Bring proven runs onto this branch, each proven again on its tip",
    ja: "証明済みの実行を、先端で証明し直しながらこのブランチに取り込む",
  },
  example: "--all",
  operands: landOperands,
  options: landOptions,
  offer: {
    description:
      "A merge queue: puts each proven run on the tip of the branch that is checked out, proves it there, and fast-forwards. It needs the user's yes, and a conflict costs money.",
    output: fields({
      branch: z.string(),
      runs: z.array(
        fields({
          runId: z.string(),
          outcome: z.union([z.enum(["landed", "merged", "conflict"]), runOutcome]),
          commit: z.string().nullable().describe("The run's commit on the branch. Null after a squash too."),
          reason: fields({ message: z.string(), fix: z.string().optional() }).nullable().optional(),
          violations: findings.optional(),
        }),
      ),
      costUsd,
    }),
    effect: "runs",
    isPersonsAct: true,
  },
  run: (values, context, terminal) => land(values, context, (ended) => terminal?.say(renderEnd(ended, terminal))),
  show: showLanding,
});

/** A person is still told that cleaned work was merged. To a program, `merge` is about a branch. */
const forPrograms = (run: RunStatus): RunStatus => (run.branch === null ? { ...run, merge: null } : run);

export const statusCommand = defineCommand({
  name: "status",
  words: {
    en: "List this repository's runs, or show one",
    ja: "このリポジトリの実行を一覧する、または 1 件を表示する",
  },
  example: "",
  operands: runNameOperands,
  offer: {
    description: "Lists this repository's runs, newest first, or shows one.",
    output: fields({
      runs: z.array(
        runOutput.extend({
          merge: z.enum(MERGE_STATES).nullable().describe("Against the user's branch. Null for a run with no branch."),
          next: z.array(z.string()).describe("The commands that take it further."),
        }),
      ),
    }),
    effect: "reads",
  },
  run: status,
  json: (result) => ({ ...result, runs: result.runs.map(forPrograms) }),
  show({ runs, land: command }, terminal, values) {
    const [one] = runs;
    if (values.run !== undefined && one)
      return { text: renderOne(one, terminal), json: forPrograms(one), exitCode: EXIT.yes };
    return { text: renderList(runs, command, terminal), exitCode: EXIT.yes };
  },
});

export const discardCommand = defineCommand({
  name: "discard",
  words: {
    en: "Remove a run in any state, after showing what will be lost",
    ja: "失われるものを表示してから、実行を状態にかかわらず削除する",
  },
  example: "donewhen/fix-the-date-parser",
  operands: discardOperands,
  options: consent,
  offer: {
    description: "Removes a run in any state, with its branch and its work tree. It needs the user's yes.",
    output: fields({
      runId: z.string(),
      branches: z.array(fields({ name: z.string(), commit: z.string() })).describe("Those that were removed."),
      keptBranches: z.array(z.string()).describe("Those that the user has checked out or committed on."),
    }),
    effect: "writes",
    isPersonsAct: true,
  },
  run: discard,
  show({ runId, branches }, { lang }) {
    const words = landMessages[lang].discard;
    const ways = branches.map(({ name, commit }) =>
      words.wayBack(`git branch ${shellWord(plainText(name))} ${commit.slice(0, 12)}`),
    );
    return { text: [words.done(runId), ...ways].join("\n"), exitCode: EXIT.yes };
  },
});

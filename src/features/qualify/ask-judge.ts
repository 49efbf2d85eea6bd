import { join } from "node:path";
import type { AgentChoice } from "../../agents/agent.ts";
import { AGENT_NAMES, agentNamed } from "../../agents/choose.ts";
import { assertInstalled, placeCommand } from "../../commands/choose-agent.ts";
import { approveReader } from "../../commands/consent.ts";
import { limitsFrom } from "../../commands/limits.ts";
import { ReadOnlyAgent, whyStopped } from "../../commands/read-only-agent.ts";
import { agentChoiceMessages } from "../../commands/words/agent-choice.ts";
import { displayMessages } from "../../commands/words/display.ts";
import { helpMessages } from "../../commands/words/help.ts";
import { EnvironmentError, InputError } from "../../core/findings/errors.ts";
import { type Context, warn } from "../../engine/context.ts";
import { agentEnvironment } from "../../languages/environment.ts";
import { remove } from "../../system/files.ts";
import { temporaryFolder } from "../../system/temporary.ts";
import { doubtsOf, judgeDoubts } from "./judge.ts";
import type { QualifyOptions } from "./options.ts";
import type { CriteriaJudgement } from "./rules/rule.ts";
import type { LoadedIssue } from "./source/source.ts";
import { qualifyMessages } from "./words/verdict.ts";

const LIMITS = { maxBudget: 1, turnTimeout: 300 };

function chooseJudge({ judge = "", judgeCmd }: QualifyOptions, context: Context): AgentChoice | undefined {
  if (judge && judgeCmd) throw new InputError("usage", helpMessages[context.lang].eitherOr("--judge", "--judge-cmd"));
  if (judge === "none") return undefined;
  const choice = judgeCmd ? { kind: "command" as const, command: judgeCmd } : agentNamed(judge.toLowerCase());
  if (!choice)
    throw new InputError(
      "unknown-agent",
      agentChoiceMessages[context.lang].unknownAgent(judge, AGENT_NAMES.join(", "), "--judge"),
    );
  assertInstalled(choice, context);
  return choice;
}

/** The judge starts in an empty folder: it rules on words, and needs no code. */
export async function askJudge(
  loaded: LoadedIssue,
  options: QualifyOptions,
  context: Context,
): Promise<CriteriaJudgement | undefined> {
  const { cwd, env, lang } = context;
  const choice = chooseJudge(options, context);
  const doubts = doubtsOf(loaded.issue, lang);
  if (!choice || doubts.length === 0) return undefined;
  await approveReader(loaded, choice, {}, options, context);
  const home = temporaryFolder("judge");
  try {
    const folder = join(home, "empty");
    const setting = { folder, scratch: home, env: agentEnvironment(env, cwd, folder), limits: limitsFrom(LIMITS) };
    const placed = placeCommand(choice, false, { baseFiles: new Map() }, { root: cwd }, context);
    const reader = new ReadOnlyAgent(placed.choice, setting, context);
    let detail = "";
    context.onProgress?.({ type: "agent-step", text: displayMessages[lang].doing.judge });
    const judgement = await judgeDoubts(doubts, lang, async (prompt, schema) => {
      const { answer, stop } = await reader.ask(prompt, schema);
      const why = whyStopped(stop, lang);
      if (why && stop.kind === "interrupted") throw new EnvironmentError("interrupted", why);
      detail = why?.message ?? "";
      return answer;
    });
    if (judgement.unsettled === doubts.length)
      warn(context, { rule: "judge", ...qualifyMessages[lang].judgeUnreadable(detail) });
    return judgement;
  } finally {
    remove(home);
  }
}

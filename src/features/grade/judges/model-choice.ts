import type { AgentChoice } from "../../../agents/agent.ts";
import { AGENT_NAMES, agentNamed, describeAgent } from "../../../agents/choose.ts";
import { assertInstalled, placeCommand } from "../../../commands/choose-agent.ts";
import { approveCommands } from "../../../commands/consent.ts";
import { visible } from "../../../commands/display/proposal.ts";
import { InputError } from "../../../core/findings/errors.ts";
import { oneLine } from "../../../core/findings/text.ts";
import type { DocumentSet } from "../document-set.ts";
import type { Store } from "../stored/store.ts";
import { gradeMessages } from "../words/grade.ts";
import { type Judge, type Named, RULES } from "./judge.ts";
import { type JudgeSettings, ModelJudge } from "./model-judge.ts";

/** A command that came with the repository is somebody else's until the user has seen it. */
export function approveCommand(
  command: string,
  yes: boolean | undefined,
  { repository, context }: DocumentSet,
): Promise<void> {
  return approveCommands(
    gradeMessages[context.lang].commandFromSettings(visible(command)),
    { yes },
    repository,
    context,
  );
}

export function modelJudge(named: Named, terms: JudgeSettings, documentSet: DocumentSet, store: Store): Judge {
  const { name = "", command, commandFlag, isFromSettings } = named;
  const { root } = documentSet;
  // A path in the settings starts from the root, and one in a flag from where the user stands.
  const context = isFromSettings ? { ...documentSet.context, cwd: root } : documentSet.context;
  const choice: AgentChoice | undefined =
    command === undefined ? (agentNamed(name) ?? agentNamed(name.toLowerCase())) : { kind: "command", command };
  if (!choice) {
    const known = [RULES, ...AGENT_NAMES].join(", ");
    throw new InputError("unknown-agent", gradeMessages[context.lang].unknownJudge(oneLine(name), known, commandFlag));
  }
  assertInstalled(choice, context);
  const placed = placeCommand(choice, false, { baseFiles: new Map() }, { root }, context).choice;
  // A command line may hold a secret or a home folder, and grades are committed.
  return new ModelJudge(
    command === undefined ? describeAgent(choice) : commandFlag.slice(2),
    placed,
    terms,
    documentSet,
    store,
  );
}

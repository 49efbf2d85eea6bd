import { InputError, KnownError } from "../src/core/findings/errors.ts";
import type { Finding } from "../src/core/findings/finding.ts";
import { oneLine } from "../src/core/findings/text.ts";
import { qualifyIssueOfEvent } from "./issue.ts";
import { judge } from "./judge.ts";
import { words } from "./messages.ts";
import { prepare } from "./prepare.ts";
import { type Ending, finish, variable } from "./runner.ts";
import { findingList } from "./summary.ts";

async function step(name: string | undefined): Promise<Ending> {
  const event = variable("GITHUB_EVENT_NAME");
  if (event === "issues") return qualifyIssueOfEvent();
  if (event === "pull_request" || event === "merge_group") return name === "judge" ? judge() : prepare();
  throw new InputError("event-refused", event === "pull_request_target" ? words.target : words.otherEvent(event));
}

function failure(error: unknown): Ending {
  const finding: Finding =
    error instanceof KnownError
      ? { rule: error.code, severity: "violation", ...error.problem }
      : { rule: "bug", severity: "violation", message: oneLine(String(error), 1000) };
  const summary = `## ${words.cannotJudge}\n\n${findingList([finding])}\n`;
  return { passes: false, findings: [finding], summary, outputs: { outcome: "error" } };
}

step(process.argv[2]).catch(failure).then(finish);

import { git } from "../system/git/git.ts";
import { type Evidence, once } from "./evidence.ts";
import { addedText, changedFiles } from "./source/changed-files.ts";
import { isProse } from "./yardstick/names.ts";

/** False for a `check` of commits alone, whose goal is only the subject of the last one. */
export const hasRequest = ({ contract, isOfCheck }: Evidence): boolean => contract.issue !== null || !isOfCheck;

/** All that says what was asked for. With no request, the commits and the documents that they change speak for it. */
export const requestText = once(async (evidence): Promise<string> => {
  const { contract, repository, base, revision } = evidence;
  const asked = [contract.goal, ...contract.criteria, contract.issue?.text ?? ""];
  if (hasRequest(evidence)) return asked.join("\n");
  const messages = await git(repository, ["rev-list", "--format=%B", `${base.commit}..${revision.commit}`, "--"]);
  const documents = (await changedFiles(evidence)).filter(({ path }) => isProse(path)).map(addedText);
  return [...asked, messages, ...documents].join("\n");
});

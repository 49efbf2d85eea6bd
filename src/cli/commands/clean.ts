import { clean } from "../../api/run/clean.ts";
import { describeKept } from "../../api/run/kept-work-trees.ts";
import { displayMessages } from "../../messages/display.ts";
import { columns } from "../../render/lines.ts";
import { EXIT, type Front, type Shown } from "../front.ts";

export async function show(_options: unknown, { context, lang }: Front): Promise<Shown> {
  const words = displayMessages[lang];
  const json = await clean(context);
  const rows = [
    ...json.removed.map(({ runId, folders, branch }) => [runId, words.cleaned(folders.length, branch)]),
    ...json.kept.map(({ runId, reason, branch }) => [runId, `${words.kept[reason]}${branch ? ` (${branch})` : ""}`]),
  ];
  const workTrees = json.kept.flatMap((run) => run.workTrees ?? []).map((kept) => describeKept(kept, lang));
  const lines = [columns(rows), ...workTrees.map(({ message }) => message), workTrees[0]?.fix];
  return { json, text: lines.filter(Boolean).join("\n") || words.nothingToClean, exitCode: EXIT.yes };
}

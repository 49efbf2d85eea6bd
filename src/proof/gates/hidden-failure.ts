// `npm test | tail` exits as `tail` does. `pipefail` is no cure: older versions of dash lack it, and it fails fair gates
// such as `cmd | grep -q x` and `failing-cmd | grep -q expected-error`.
import { nameOf } from "../../core/contract/paths.ts";
import { shellWord } from "../../core/findings/text.ts";
import { type Insertion, pipelinesOf, type Stage, withInserted } from "./pipelines.ts";

/** They shorten or reword output, and pass no verdict on it. */
const FILTERS = /^(?:tail|head|tee|cat|sed|awk|sort|uniq|cut|tr|wc|nl|fold|column|less|more|ts|xcpretty|xcbeautify)$/;
/** They may write without end, until the reader leaves. */
const ENDLESS = /^(?:yes|cat|tail|tr|seq|od|ping|while|until)\b| (?:-f|--follow|--watch)\b/;

const programOf = ({ words }: Stage): string => nameOf(words[0]?.text ?? "");

function isFilter(stage: Stage): boolean {
  const [program, args] = [programOf(stage), stage.words.slice(1).map(({ text }) => text)];
  if (/^[ef]?grep$/.test(program))
    return args.some((word) => /^-[a-pr-zA-Z]*v[a-pr-zA-Z]*$/.test(word)) && !args.includes("-q");
  if (program === "awk" || program === "sed") return !args.some((word) => /\bexit\b|[qQ] ?\d/.test(word));
  return FILTERS.test(program);
}

function filesWrittenBy(stage: Stage, line: string): string[] {
  const copies = programOf(stage) === "tee" ? stage.words.slice(1).map(({ text }) => text) : [];
  const target = />\s*([^\s&>]+)$/.exec(line.slice(stage.start, stage.end))?.slice(1) ?? [];
  return [...copies, ...target].filter((file) => !/^-|^\/dev\//.test(file));
}

/** Changes a line so that a pipeline that ends in filters fails when the command before them does. `folder` gets a file for each. */
export function failureShower(folder: string): (line: string) => string {
  let count = 0;
  return (line) => {
    const insertions = pipelinesOf(line).flatMap(({ stages, isSubstituted }): Insertion[] => {
      const at = stages.findLastIndex((stage) => !isFilter(stage));
      const [writer, ...filters] = stages.slice(Math.max(0, at));
      const last = filters.at(-1);
      if (isSubstituted || !writer || !last) return [];
      // What is saved and read again later in the line is judged there.
      const saved = filters.flatMap((stage) => filesWrittenBy(stage, line));
      if (saved.some((file) => line.includes(file, last.end))) return [];
      const mayBeEndless = stages.some(
        (stage) => stage.start <= writer.start && ENDLESS.test(line.slice(stage.start, stage.end)),
      );
      if (mayBeEndless && filters.some((stage) => /^(?:head|sed|awk)$/.test(programOf(stage)))) return [];
      const file = shellWord(`${folder}/pipe-${++count}`);
      // A filter that has left would end the writer by SIGPIPE before its verdict, so the rest is read and dropped.
      const drained = (stage: Stage): Insertion[] => [
        [stage.start, "( set +e; "],
        [
          stage.end,
          `; own=$?; cat >/dev/null; ${stage === last ? `read -r first <${file}; [ "$first" = 0 ] || exit "\${first:-1}"; ` : ""}exit $own )`,
        ],
      ];
      return [
        [writer.start, `( : >${file}; trap ${shellWord(`echo $? >${file}`)} EXIT; ( `],
        [writer.end, " ) )"],
        ...filters.flatMap(drained),
      ];
    });
    return withInserted(line, insertions);
  };
}

import { isMap, isScalar, LineCounter } from "yaml";
import { InputError } from "../findings/errors.ts";
import type { Advice, Locale } from "../locale.ts";
import { textFileMessages } from "../words/text-file.ts";
import type { FrontMatter } from "./front-matter.ts";
import { fold } from "./inline.ts";
import type { Body } from "./outline.ts";
import { parseYaml } from "./yaml-fault.ts";

/** YAML reserves `@`, but people write `assignee: @kim`, and so did Backlog.md. */
const withQuotedHandles = (text: string): string =>
  text.replace(/^(?:(?:assignees?|reporter|author|owner|reviewers?):| *-) .{0,200}$/gm, (line) =>
    /["']/.test(line) ? line : line.replace(/(?<=(?:^ *-|^\w+:|[[,]) *)@[\w./-]+(?= *(?:[,\]]|$))/g, '"$&"'),
  );

export function readYaml({ text, line: firstLine }: Body, name: string, lang: Locale): FrontMatter {
  const source = withQuotedHandles(text);
  const lineCounter = new LineCounter();
  const { frontMatterBroken: notYaml, frontMatterTwice: twice } = textFileMessages[lang];
  const broken = (offset: number, advice: Advice): InputError =>
    new InputError("bad-front-matter", { file: name, line: lineAt(offset), ...advice });
  const lineAt = (offset: number): number => firstLine + lineCounter.linePos(offset).line - 1;
  const { document, fault } = parseYaml(source, { lineCounter }, { notYaml, twice }, lang);
  if (fault) throw broken(fault.offset, fault.advice);
  if (!isMap(document.contents)) throw broken(0, notYaml('Expected "key: value", with a space after the colon'));

  const entries = new Map<string, { value: unknown; line: number }>();
  for (const { key, value } of document.contents.items) {
    if (!isScalar(key)) continue;
    try {
      entries.set(fold(String(key.value)), { value: value?.toJS(document), line: lineAt(key.range[0]) });
    } catch (cause) {
      // Aliases are resolved only now.
      throw broken(key.range[0], notYaml((cause as Error).message));
    }
  }
  return entries;
}

import { codeSpans, MASK, matchesOf, narrow } from "../../../core/markdown/inline.ts";
import type { PlannedFile } from "./plan-fields.ts";
import type { Unit } from "./unit.ts";

/** Stands for one of the unit's files in the contract. `MASK` stands for any other code. */
const FILE = "\ue000";
const ANY = `[${FILE}${MASK}]`;
const NOUN = "(?:new|empty|test|source|helper|files?|modules?|scripts?|components?|called|named)";
const FILLER = `(?:(?:an?|the|its|both|two|${NOUN}),? ){0,5}`;
const LIST = `${ANY}(?:(?:,? and |, | & | ?[と、] ?| ?(?:および|及び) ?)${FILLER}${ANY}){0,20}`;
const CREATED = [
  String.raw`(?<!(?:not|n't|never|without|than|of) (?:re-)?)\b(?:creat(?:es?|ing)|add(?:s|ing)?):? ${FILLER}${LIST}(?!['’]s| (?:tests|cases|entry|import|exports?|support|coverage)\b)`,
  String.raw`(?<!\b(?:to|in|into|of|from|for|on|after|like) )${LIST} (?:is|are|will be) (?:newly )?(?:created|added)\b`,
  `${LIST} ?(?:ファイル)?[をは]、? ?(?:${ANY} ?(?:に倣って|にならって|と同じ形で|と同様に|に) ?)?(?:新規[にで]?|新しく|新たに)?(?:作成|新設|追加|作る)(?!しない|しません|せず|済|され(?:てい|た)|不要)`,
  `(?:作成|新設): ?${LIST}`,
].map((source) => new RegExp(source, "gi"));

const bare = (path: string): string => (/^\.\/|\\/.test(path) ? path.replaceAll("\\", "/").replace(/^\.\//, "") : path);

/** The contract with one mark for each path or code span, and the file at each mark's offset. */
function markFiles(contract: string, files: readonly PlannedFile[]): { text: string; at: Map<number, PlannedFile> } {
  const named = new Map<string, PlannedFile>();
  for (const file of files) named.set(bare(file.path).replace(/^.*\/(?=[^/]*\.)/, ""), file);
  for (const file of files) named.set(bare(file.path), file);
  const at = new Map<number, PlannedFile>();
  let text = "";
  const put = (word: string, otherwise: string): void => {
    const file = named.get(bare(word));
    if (file) at.set(text.length, file);
    text += file ? FILE : otherwise;
  };
  const putProse = (prose: string): void => {
    const plain = narrow(prose).replace(/[*\ue000]/g, "");
    for (const word of plain.replace(/\s+/g, " ").split(/((?:\.{1,2}(?=[\w/]))?[\w@/\\-]+(?:\.[\w/\\-]+)*)/))
      put(word, word);
  };
  let from = 0;
  for (const { start, end, content } of codeSpans(contract)) {
    putProse(contract.slice(from, start));
    put(content, MASK);
    from = end;
  }
  putProse(contract.slice(from));
  return { text, at };
}

function createdByContract({ files, contract = "" }: Unit): Set<PlannedFile | undefined> {
  const created = new Set<PlannedFile | undefined>();
  const { text, at } = markFiles(contract, files);
  if (at.size === 0) return created;
  for (const pattern of CREATED) {
    for (const { 0: phrase, index } of matchesOf(text, pattern)) {
      // In Japanese the object ends at its particle. What follows is where it goes, or what it is modelled on.
      const object = phrase.split(/[をは]/)[0] ?? "";
      for (let offset = 0; offset < object.length; offset += 1) created.add(at.get(index + offset));
    }
  }
  return created;
}

/** The files that a unit says it creates: marked `(new)`, or themselves the object of "create" or "add". */
export function filesMarkedNew(unit: Unit): PlannedFile[] {
  const created = /creat|add|作|新設|追加/i.test(narrow(unit.contract ?? "")) ? createdByContract(unit) : undefined;
  return unit.files.filter((file) => file.isNew || created?.has(file));
}
